"""Measures the window: its start, its menus, and its frames while it hosts a world and walks into new land.

    python -m bench.window [--souls 100] [--seconds 20] [--size 1280x720] [--model MODEL]

With a model, a wish is being forged throughout the walk. Set SDL_VIDEODRIVER=dummy to run with no display.
"""

import argparse
import itertools
import json
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.host import paths

if TYPE_CHECKING:
    from game.client.frames import Frames
    from game.client.scenes.play import Play

WISH = "a drum that makes everyone around me dance"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--souls", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--model", default="none")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        world = Path(scratch) / "world"
        populate = f"simulate --minutes 0.5 --souls {asked.souls} --seed 1 --model none --json".split()
        command = [sys.executable, str(paths.SHIPPED / "main.py"), *populate, "--world", str(world)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        # A process of its own, so that the start is timed with Python's start and every import.
        child = multiprocessing.get_context("spawn").Process(target=measure, args=(asked, world, time.time()))
        child.start()
        child.join()
    sys.exit(child.exitcode)


def measure(asked: argparse.Namespace, world: Path, launched: float) -> None:
    from game.client.display import Display
    from game.client.frames import Frames
    from game.client.scenes.play import Play
    from game.client.shell import Shell
    from game.host.launcher import LocalLauncher
    from game.host.options import Options

    launcher = LocalLauncher(Options(world, model=asked.model, port=0))
    width, height = map(int, asked.size.split("x"))
    display = Display((width, height), paths.ASSETS / "icon.png", unseen=True)
    frames = Frames(Shell(launcher, paths.ASSETS, world.parent / "window.json"), display)
    try:
        frames.step()
        figures: dict[str, Any] = {"title_shown_s": time.time() - launched}
        run_for(frames, 1)
        used = time.process_time()
        run_for(frames, 3)
        figures["title_cpu_percent"] = (time.process_time() - used) / 3 * 100
        tapped = time.time()
        frames.enter(partial(launcher.host, None))
        run_until(frames, lambda: isinstance(frames.shell.scene, Play))
        figures["continue_to_playing_s"] = time.time() - tapped
        play = frames.shell.scene
        assert isinstance(play, Play)
        if asked.model != "none":
            start_wish(frames, play)
        figures |= walk(frames, play, asked.seconds)
    finally:
        frames.close()
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}, indent=2))


def run_until(frames: "Frames", done: Callable[[], object]) -> None:
    while not done():
        frames.step()
        frames.show()
        if frames.trouble:
            sys.exit(frames.trouble)


def run_for(frames: "Frames", seconds: float) -> None:
    end = time.monotonic() + seconds
    run_until(frames, lambda: time.monotonic() > end)


def start_wish(frames: "Frames", play: "Play") -> None:
    from game.client.controls.parameters import parameter_named

    visit = play.visit
    well = visit.in_slot("wish")[0]
    visit.perform(well, {str(parameter_named(well, "wish")): WISH})
    run_until(frames, lambda: visit.forging and visit.forging.stage != "waiting")


def walk(frames: "Frames", play: "Play", seconds: float) -> dict[str, float]:
    """Head west by taps on the ground, from among the souls out into land that is made on the way."""
    view, work, cpu, stamps, forging = play.visit.view, [], [], [time.perf_counter()], 0
    assert view.me
    start, most_souls, next_tap = view.me.x, 0, 0.0
    while (began := time.perf_counter()) < stamps[0] + seconds:
        if began > next_tap and view.me:
            x, y = view.me.tile
            ahead = [(x - 9, y + aside) for aside in (0, -2, 2, -4, 4, -6, 6)]
            play.acting.walk_to(next(filter(view.is_open, ahead), (x, y - 9)))
            next_tap = began + 1.5
        used = time.thread_time()
        frames.step()
        work.append(time.perf_counter() - began)
        cpu.append(time.thread_time() - used)
        frames.show()
        stamps.append(time.perf_counter())
        most_souls = max(
            most_souls, sum(each.figure.entity.kind == "soul" for each in play.stage.cast.placed.values())
        )
        forging += bool(play.visit.forging and play.visit.forging.stage in ("writing", "trying"))
    gaps = [later - earlier for earlier, later in itertools.pairwise(stamps)]
    return {
        "tiles_walked": start - view.me.x,
        "most_souls_drawn": most_souls,
        "share_of_frames_forging": forging / len(work),
        "frames_a_second": len(work) / (stamps[-1] - stamps[0]),
        "own_cpu_ms_mean": statistics.mean(cpu) * 1000,
        "own_work_ms_mean": statistics.mean(work) * 1000,
        "own_work_ms_p99": statistics.quantiles(work, n=100)[-1] * 1000,
        "frame_ms_p99": statistics.quantiles(gaps, n=100)[-1] * 1000,
    }


if __name__ == "__main__":
    main()
