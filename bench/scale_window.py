"""What bench.scale times in the window, by taps. It has no display, and hosts its world."""

import importlib
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame

from bench.scale_watch import Watch
from game.host import paths
from game.host.launching.launcher import LocalLauncher
from game.host.options import Options

FRAMES = 60


@contextmanager
def _window(watch: Watch, world: Path | None) -> Iterator[Any]:
    """In the world, or with none at the title."""
    pygame.display.init()
    pygame.font.init()
    launcher = LocalLauncher(Options(world, model="none", port=0))
    tapping = importlib.import_module("tests.client.player")  # the tests keep the fingers, and no types
    with watch("window", "continue, until playing" if world else "the title"):
        player = tapping.Player(launcher, paths.worlds().with_name("settings.json"), (1280, 720))
        if world:
            player.enter()
    try:
        yield player
    finally:
        with watch("window", "quit"):
            player.frames.close()


def _open(watch: Watch, player: Any, what: str, taps: list[str], shown: str) -> None:
    """From the last of some taps until a zone whose name starts so is on screen; and then its frames."""
    player.shell.close_sheets()
    player.step()
    player.tap(*taps[:-1])
    player.locate(taps[-1])
    with watch("window", f"open {what}"):
        player.tap(taps[-1])
        player.until(lambda: any(name.startswith(shown) for name in player.zones), 60)
    _frames(watch, player, what)


def _frames(watch: Watch, player: Any, what: str) -> None:
    walls, cpus = [], []
    for _ in range(FRAMES):
        began, used = time.perf_counter(), time.thread_time()
        player.step()
        walls.append(time.perf_counter() - began)
        cpus.append(time.thread_time() - used)
        time.sleep(0.002)
    watch.note("window", f"a frame of {what}", statistics.mean(walls), statistics.mean(cpus))


def history(watch: Watch, world: Path) -> None:
    with _window(watch, world) as player:
        player.shell.close_sheets()
        _frames(watch, player, "play")
        _open(watch, player, "the composer", ["wish"], "")
        player.shell.close_sheets()
        player.play.oversee()
        _open(watch, player, "the chronicle", ["power/Chronicle"], "option/Save as JSON")
        _open(watch, player, "the bonds", ["power/Bonds"], "bonds/")


def codex(watch: Watch, world: Path) -> None:
    with _window(watch, world) as player:
        _open(watch, player, "the codex", ["menu", "option/The codex"], "source")


def bag(watch: Watch, world: Path) -> None:
    with _window(watch, world) as player:
        _frames(watch, player, "play")
        _open(watch, player, "the bag", ["bag"], "close")
        _open(watch, player, "the composer", ["wish"], "word/")


def title(watch: Watch) -> None:
    with _window(watch, None) as player:
        _open(watch, player, "the saved worlds", ["option/Saved worlds"], "option/World")
