import os
import subprocess
import sys

import pygame
import pytest

from game.client.launcher import LaunchError
from game.client.scenes.play import Play
from game.client.settings import Settings, load_settings
from game.client.window import run
from tests.client.player import ASSETS


def test_a_screenshot_shows_the_world_and_closes_it(world, tmp_path):
    run(world, assets=ASSETS, settings_file=tmp_path / "s", size=(800, 480), screenshot=tmp_path / "shot.png")
    shot = pygame.image.load(tmp_path / "shot.png")
    lawn = pygame.transform.average_color(shot, (500, 100, 60, 60))
    assert shot.size == (800, 480)
    assert lawn[1] > 150 > lawn[0]
    assert world.launches == [("host", None), ("stop",)]


def test_a_screenshot_of_a_world_that_refuses_is_an_error(world, tmp_path):
    world.refusal = "Not today."
    with pytest.raises(LaunchError, match="Not today"):
        run(
            world, assets=ASSETS, settings_file=tmp_path / "s", join="there", screenshot=tmp_path / "shot.png"
        )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_error_names_serve_and_nothing_is_printed():
    script = "from game.client.window import *; run(None, assets=Path('assets'), settings_file=Path())"
    env = {name: value for name, value in os.environ.items() if name in ("PATH", "LD_LIBRARY_PATH")}
    done = subprocess.run(
        [sys.executable, "-c", script], env=env, cwd=ASSETS.parent, capture_output=True, text=True
    )
    assert "LaunchError: There is no display" in done.stderr
    assert "the serve command" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("taps", "launch"),
    [
        (["option/New world", "option/Emberwick", "guise/done"], ("create",)),
        (["option/Saved worlds", "option/Lea"], ("host", "Lea")),
        (
            [
                "option/Join a world",
                "option/Type an address…",
                "key/a",
                "key/b",
                "key/erase",
                "key/:",
                "key/9",
                "done",
                "guise/done",
            ],
            ("join", "a:9"),
        ),
    ],
)
def test_the_title_leads_into_a_world_and_the_menu_out_of_it(world, visitor, taps, launch):
    visitor.tap(*taps)
    visitor.until(lambda: isinstance(visitor.shell.scene, Play))
    visitor.tap("menu", "option/Leave this world")
    visitor.until(lambda: world.launches == [launch, ("stop",)])
    assert "option/Continue" in visitor.zones


def test_a_setting_changed_by_finger_is_saved(visitor, tmp_path):
    visitor.tap("option/Settings", "setting/reduced_motion", "setting/show_stick", "close")
    assert load_settings(tmp_path / "settings.json") == Settings(reduced_motion=True, show_stick=False)
    assert "stick" not in visitor.enter().zones


def test_the_title_does_not_wait_for_the_slow_imports():
    script = "import sys, game.cli.play, game.client.window, game.client.frames; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ASSETS.parent, capture_output=True, text=True)
    imported = set(done.stdout.split())
    assert "game.client.frames" in imported
    assert not imported & {"pygame_gui", "aiohttp", "socketio"}


def test_a_damaged_settings_file_gives_the_usual_settings(tmp_path):
    (tmp_path / "settings.json").write_bytes(b'{"full_screen": "\xff')
    assert load_settings(tmp_path / "settings.json") == Settings()
