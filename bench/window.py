"""Measures the window, started as a player starts it: its first frames, its menus, and a walk into new land.

    python -m bench.window [--souls 100] [--seconds 20] [--size 1280x720] [--model MODEL] [--night]

The window hosts the world. With a model, a wish is being forged throughout the walk, and only the walk is
measured. Set SDL_VIDEODRIVER=dummy to run with no display.
"""

import argparse
import itertools
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.client.frames import Frames
    from game.client.scenes.play import Play

WISH = "a drum that makes everyone around me dance"
STARTS = 3
NIGHT_MINUTES = 7.1  # the shipped world's first night has begun by then
Figures = dict[str, float]
Script = Iterator[None]
"""Each step of it waits for one frame."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--souls", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--model", default="none")
    parser.add_argument("--night", action="store_true")
    parser.add_argument("--walk-only", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), scratch))
        world = ["--world", str(Path(scratch) / "world")]
        simulate = [sys.executable, str(Path(__file__).parents[1] / "main.py"), "simulate", *world]
        for minutes, souls in [(NIGHT_MINUTES, 1)] * asked.night + [(0.5, asked.souls)]:
            populate = f"--minutes {minutes} --souls {souls} --model none --json".split()
            subprocess.run([*simulate, *populate, "--seed", "1"], check=True, stdout=subprocess.DEVNULL)
        figures: Figures = {}
        if asked.model == "none" and not asked.walk_only:
            for script, arguments in (("title", []), ("arrive", world)):
                runs = [launch(asked, script, arguments) for _ in range(STARTS)]
                figures |= {name: statistics.median(run[name] for run in runs) for name in runs[0]}
            figures |= launch(asked, "rest", world)
        figures |= launch(asked, "walk", world)
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}, indent=2))


def launch(asked: argparse.Namespace, script: str, arguments: list[str]) -> Figures:
    """A process of its own, so that a start is timed with Python's start and every import."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=play, args=(asked, script, arguments, time.time(), theirs))
    child.start()
    theirs.close()
    figures: Figures = ours.recv()
    child.join()
    return figures


def play(
    asked: argparse.Namespace, script: str, arguments: list[str], launched: float, pipe: Connection
) -> None:
    from game import cli, client  # noqa: F401 (the client comes before pygame, to keep it quiet)

    # isort: split
    import pygame

    flip = pygame.display.flip

    def first_flip() -> None:
        flip()
        pygame.display.flip = flip
        Watcher(asked, script, launched, pipe)

    pygame.display.flip = first_flip
    sys.exit(cli.main(["play", "--size", asked.size, "--model", asked.model, *arguments]))


class Watcher:
    """Times each frame of the real loop, and takes one step of a script between frames."""

    frames: "Frames"

    def __init__(self, asked: argparse.Namespace, script: str, launched: float, pipe: Connection) -> None:
        self.asked, self.launched, self.opened = asked, launched, time.time()
        self.figures: Figures = {}
        self.work = self.cpu = self.shown = 0.0
        from game.client.frames import Frames

        step, show, steps = Frames.step, Frames.show, getattr(self, script)()

        def timed_step(frames: Frames) -> None:
            self.frames, began, used = frames, time.perf_counter(), time.thread_time()
            step(frames)
            self.work, self.cpu = time.perf_counter() - began, time.thread_time() - used

        def scripted_show(frames: Frames) -> None:
            self.shown = time.time()
            show(frames)
            if frames.trouble:
                sys.exit(frames.trouble)
            if next(steps, True):
                pipe.send(self.figures)
                frames.shell.quit()

        Frames.step, Frames.show = timed_step, scripted_show  # type: ignore[method-assign, assignment]

    @property
    def play(self) -> "Play":
        from game.client.scenes.play import Play

        assert isinstance(self.frames.shell.scene, Play)
        return self.frames.shell.scene

    def title(self) -> Script:
        self.figures["first_frame_s"] = self.opened - self.launched
        self.figures["title_buttons_s"] = self.shown - self.launched
        yield from self._idle("title")

    def arrive(self) -> Script:
        from game.client.scenes.play import Play

        yield from _until(lambda: isinstance(self.frames.shell.scene, Play))
        self.figures["launch_to_playing_s"] = self.shown - self.launched

    def rest(self) -> Script:
        import pygame

        yield from self.arrive()
        self.figures.clear()
        self.play.open_menu()
        yield from self._idle("menu")
        # A bare X server has nothing to minimise a window with, and pygame reports a hidden one alike.
        pygame.Window.from_display_module().hide()
        yield from self._idle("minimised")

    def walk(self) -> Script:
        """Head west by taps on the ground, from among the souls out into land that is made on the way."""
        yield from self.arrive()
        if self.asked.model != "none":
            yield from self._wish(WISH)
        play, view, stamps = self.play, self.play.visit.view, [time.perf_counter()]
        assert view.me
        start, next_tap, frames = view.me.x, 0.0, list[tuple[float, float, int, bool]]()
        while stamps[-1] < stamps[0] + self.asked.seconds:
            if stamps[-1] > next_tap:
                x, y = view.me.tile
                ahead = [(x - 9, y + aside) for aside in (0, -2, 2, -4, 4, -6, 6)]
                play.acting.walk_to(next(filter(view.is_open, ahead), (x, y - 9)))
                next_tap = stamps[-1] + 1.5
                self.frames.shell.close_sheets()
            yield
            stamps.append(time.perf_counter())
            souls = sum(each.figure.entity.kind == "soul" for each in play.stage.cast.placed.values())
            forging = play.visit.forging is not None and play.visit.forging.stage in ("writing", "trying")
            frames.append((self.work * 1000, self.cpu * 1000, souls, forging))
        work, cpu, drawn, forged = zip(*frames, strict=True)
        gaps = [(later - earlier) * 1000 for earlier, later in itertools.pairwise(stamps)]
        self.figures = {
            "tiles_walked": start - view.me.x,
            "most_souls_drawn": max(drawn),
            "darkness": play.stage.sky.dusk,
            "share_of_frames_forging": statistics.mean(forged),
            "frames_a_second": len(work) / (stamps[-1] - stamps[0]),
            "own_cpu_ms_mean": statistics.mean(cpu),
            "own_work_ms_mean": statistics.mean(work),
            "own_work_ms_p99": _p99(work),
            "frame_ms_p99": _p99(gaps),
            "frame_ms_longest": max(gaps),
        }

    def _wish(self, text: str) -> Script:
        from game.client.controls.parameters import parameter_named

        visit = self.play.visit
        well, answers = visit.in_slot("wish")[0], list[Any]()
        visit.perform(well, {str(parameter_named(well, "wish")): text}, answers.append)
        yield from _until(lambda: answers)
        if not answers[0].success:
            sys.exit(f"The well refused the wish: {answers[0].message}")
        yield from _until(lambda: visit.forging and visit.forging.stage != "waiting")
        print(f"The forge began after {time.time() - self.launched:.0f} s.", file=sys.stderr)

    def _idle(self, name: str) -> Script:
        """The share of a core that is used: by the window's thread, and by the whole process."""
        yield from _wait(1.5)
        began, thread, process = time.monotonic(), time.thread_time(), time.process_time()
        yield from _wait(2)
        percent = 100 / (time.monotonic() - began)
        self.figures[f"{name}_window_cpu_percent"] = (time.thread_time() - thread) * percent
        self.figures[f"{name}_process_cpu_percent"] = (time.process_time() - process) * percent


def _until(done: Callable[[], object]) -> Script:
    while not done():
        yield


def _wait(seconds: float) -> Script:
    end = time.monotonic() + seconds
    return _until(lambda: time.monotonic() > end)


def _p99(values: Any) -> float:
    return float(statistics.quantiles(values, n=100)[-1])


if __name__ == "__main__":
    main()
