"""The build in dist/ in a real window, under Xvfb."""

import shutil
import signal
import subprocess
from contextlib import closing

import pygame
import pytest
from PIL import ImageGrab

from game.cli.messenger import FLAG
from game.client.kiosk.lock import Lock
from game.client.sheets.card import Card
from game.host.launching.launcher import LocalLauncher
from game.host.options import Options
from game.host.realm import Realm
from tests.client.test_hosted import BODY, about_the_coin
from tests.playing import until
from tests.scripted_model import ScriptedModel
from tests.shipping.conftest import players, spare_port
from tests.shipping.rehearsal import Understudy, perform, xdotool

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
    ),
]


@pytest.fixture(scope="module")
def xvfb():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def display(xvfb, machine):
    machine.settings |= {"DISPLAY": xvfb, "SDL_VIDEODRIVER": "x11", "SDL_MOUSE_TOUCH_EVENTS": "1"}
    return xvfb


def answer(request):
    if shape := request.get("response_format"):
        return about_the_coin(shape["json_schema"]["schema"])
    return f"```python\ndef lucky_coin(world: World, user: Entity{BODY}"


def from_the_title_to_a_wished_artifact(player):
    player.tap("option/New world", "option/Emberwick", "guise/done", "wish")
    while "composer/wish" not in player.zones:
        player.tap_any("word/")
    player.tap("composer/wish")
    player.until(lambda: isinstance(player.sheet, Card), seconds=90)
    player.tap_any("card/")
    player.until(lambda: player.sheet is None)


def test_a_wish_is_made_and_taken_by_taps_alone(machine, display, monkeypatch, tmp_path):
    with ScriptedModel(answer) as model:
        monkeypatch.setenv("OPENAI_API_BASE", model.url)
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        source = Understudy(LocalLauncher(Options(model="openai:scripted", port=0)), tmp_path / "window.json")
        with closing(source.frames):
            from_the_title_to_a_wished_artifact(source)
        pygame.display.quit()
        game = machine.start("--model", "openai:scripted", "--port", 0, OPENAI_API_BASE=model.url)
        try:
            perform(source.taps, display, tmp_path / "screen.png")
            until(lambda: kept_on_disk(machine))
        finally:
            game.terminate()
    assert game.communicate(timeout=60) == ("", "") and game.returncode == 0
    (save,) = machine.home.rglob("world.sqlite")
    with Realm(Options(save.parent, model="none")) as realm:
        (coin,) = (each for each in realm.world.entities.values() if each.kept)
        assert coin.binding.tool == "lucky_coin" and realm.world.entities[coin.holder].player


def kept_on_disk(machine):
    return any(b'"kept":true' in file.read_bytes() for file in machine.home.rglob("world.sqlite*"))


def test_a_crash_in_native_code_leaves_a_log_and_a_box_that_names_it(machine, display):
    port = spare_port()
    game = machine.start("--seed", 1, "--port", port, "--model", "none")
    try:
        until(lambda: players(port), seconds=90)
    finally:
        game.send_signal(signal.SIGSEGV)
    assert "wishforge.log" in game.communicate(timeout=30)[1]
    assert "Segmentation fault" in machine.log() and "frames.py" in machine.log()
    left, _, right, bottom = until(lambda: box_on(display))

    def dismissed():
        xdotool(display, "mousemove", (left + right) // 2, bottom - 25, "click", 1, "sleep", 0.2)  # OK
        return not machine.processes()

    until(dismissed)


def box_on(display):
    drawn = ImageGrab.grab(xdisplay=display).getbbox()
    return drawn if drawn and drawn[0] > 0 else None  # the game's window began at the edge


def test_a_kiosk_comes_back_from_a_crash_and_a_kill_leaves_no_process(machine, display):
    port = spare_port()
    Lock(machine.home / ".config" / "wishforge" / "kiosk-pin.json").choose("1234")
    kiosk = machine.start("--kiosk", "--port", port, "--model", "none")
    try:
        until(lambda: players(port), seconds=90)
        (window,) = (child for child in kiosk.children() if child.children())
        window.send_signal(signal.SIGSEGV)
        until(lambda: not window.is_running())
        until(lambda: players(port), seconds=90)
        assert "Segmentation fault" in machine.log()
        assert not any(FLAG in each.cmdline() for each in machine.processes())  # no box for a visitor
    finally:
        kiosk.kill()
        kiosk.communicate(timeout=60)
