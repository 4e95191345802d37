import re

import msgspec
import numpy as np
import pygame
import pytest

from game.client.settings import Settings
from game.client.sound.sounds import FOR_TOOLS, RECIPES, wave_of
from game.client.sound.speaker import Speaker
from game.client.sound.synth import RATE
from game.engine.api.acting import Acting
from game.protocol import Event, PlaceView
from tests.client import samples


@pytest.fixture
def heard(player, monkeypatch):
    heard, play = {}, player.shell.speaker.play

    def listen(name, loudness=1.0, side=0.0):
        heard[name] = loudness, side
        play(name, loudness, side)

    monkeypatch.setattr(player.shell.speaker, "play", listen)
    return heard


def test_tools_are_told_of_just_the_sounds_that_there_are():
    assert set(re.findall(r'"(\w+)"', Acting.sound.__doc__)) == set(FOR_TOOLS)


def test_no_sound_clips_or_clicks_and_each_reaches_a_small_speaker():
    for name in RECIPES:
        wave = wave_of(name)
        assert 0.02 < np.abs(wave).max() <= 0.71, name
        if name not in ("rain", "wind", "water"):
            assert max(abs(wave[0]), abs(wave[-1])) < 0.002, name
        power = np.abs(np.fft.rfft(wave)) ** 2
        assert power[np.fft.rfftfreq(len(wave), 1 / RATE) > 200].sum() > 0.1 * power.sum(), name


def test_a_sound_reaches_the_device_in_stereo(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out"))
    speaker = Speaker(Settings(volume=1.0))

    def peaks():
        samples = np.fromfile(tmp_path / "out", np.int16)
        return np.abs(samples[: len(samples) // 2 * 2].reshape(-1, 2)).max(axis=0, initial=0)

    for _ in range(500):
        if not pygame.mixer.get_init() or not pygame.mixer.get_busy():
            speaker.play("bell", side=-1.0)
        speaker.update()
        pygame.time.wait(20)
        if peaks()[0] > 8000:
            break
    speaker.close()
    left, right = peaks()
    assert left > 8000 and left > 2 * right > 0


@pytest.mark.parametrize(("driver", "volume"), [("no such driver", 1.0), ("alsa", 1.0), ("dummy", 0.0)])
def test_with_no_device_or_no_volume_all_is_silent_and_nothing_fails(monkeypatch, capfd, driver, volume):
    monkeypatch.setenv("AUDIODEV", "no such card")
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    pygame.mixer.quit()
    speaker = Speaker(Settings(volume=volume))
    speaker.play("boom")
    speaker.hold("rain", 1.0)
    speaker.update()
    speaker.hush()
    assert not pygame.mixer.get_init() and not speaker.holds("rain")
    assert capfd.readouterr().err == ""
    speaker.close()


def test_what_happens_is_heard_from_its_side_and_not_from_afar(world, player, heard):
    hurt = msgspec.structs.replace(samples.ME, stats=samples.ME.stats | {"vigour": 60.0})
    events = [
        Event("sound", at=(30, 0), effect="boom"),
        Event("sound", "cy", effect="drum"),
        Event("sound", "bo", effect="a kazoo"),
    ]
    world.change(entities=[hurt], events=events)
    player.until(lambda: "hit" in heard)
    assert "boom" not in heard
    assert heard["drum"][1] < 0 < heard["chime"][1]
    assert heard["drum"][0] < heard["chime"][0]


def test_rain_is_heard_until_ambience_is_switched_off(world, player):
    world.change(place=PlaceView("lea", "The Lea", falling="💧"))
    player.until(lambda: player.shell.speaker.holds("rain"))
    player.shell.settings.ambience = False
    player.until(lambda: not player.shell.speaker.holds("rain"))
