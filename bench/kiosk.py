"""Measures a kiosk's world as visitors pass through it: its population, its save, and the window's frames.

    python -m bench.kiosk [--visitors 500] [--every 100] [--folder DIR] [--no-frames]

The visits run in world time, as fast as they can. A copy of the world is kept at each count, and the real
window then plays a visit in each copy at 1280x720. With --folder, copies that are there already are used.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from bench.kiosk_crowd import Crowd
from game.client.display import Display
from game.client.frames import Frames
from game.client.kiosk.attract import Attract
from game.client.kiosk.lock import Lock
from game.client.scenes.play import Play
from game.client.shell import Shell
from game.host import paths
from game.host.launching.launcher import LocalLauncher
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, rescue, reserve
from game.master.forge.forge import TAGS
from game.master.proving import ProvingGround
from game.minds.worth import is_wild

FRAME_SECONDS = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=500)
    parser.add_argument("--every", type=int, default=100)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--no-frames", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = asked.folder or Path(scratch)
        counts = range(0, asked.visitors + 1, asked.every)
        if not (folder / f"{counts[-1]}.json").exists():
            pass_through(folder, counts)
        for count in counts:
            figures = json.loads((folder / f"{count}.json").read_bytes())
            if not asked.no_frames:
                figures |= time_frames(folder / f"{count}.zip", Path(scratch) / f"played {count}")
            print(json.dumps(figures), flush=True)


def pass_through(folder: Path, counts: range) -> None:
    shutil.rmtree(folder / "world", ignore_errors=True)
    with (
        Realm(Options(folder / "world", seed=1, model="none")) as realm,
        closing(ProvingGround(realm.tools)) as ground,
    ):
        crowd, used = Crowd(realm, ground), time.process_time()
        for count in range(counts[-1] + 1):
            if count:
                crowd.visit(count)
            if count in counts:
                realm.keeper.export(copy := folder / f"{count}.zip").result()
                cpu = {"cpu_s_a_visit": round((time.process_time() - used) / counts.step, 2)}
                (folder / f"{count}.json").write_text(
                    json.dumps({"visitors": count} | census(realm, copy) | cpu)
                )
                used = time.process_time()


def census(realm: Realm, copy: Path) -> dict[str, Any]:
    world = realm.world
    sizes = {name: len(image) for name, image in backups.unpack(copy).items()}
    files = (
        file for file in realm.folder.rglob("*") if file.is_file() and file != reserve.file_of(realm.folder)
    )
    sizes["folder"] = sum(file.stat().st_size for file in files)
    return {
        "world_hours": round(world.clock.time / 3600, 1),
        "people": sum(soul.nature is not None for soul in world.souls()),
        "wild": sum(map(is_wild, world.souls())),
        "souls": len(world.souls()),
        "entities": len(world.entities),
        "wished_tools": len(realm.tools.list_tools(TAGS)),
        **{f"{name.partition('.')[0]}_kb": size // 1024 for name, size in sizes.items()},
    }


def time_frames(copy: Path, world: Path) -> dict[str, float]:
    rescue.restore(world, copy, keep=False)
    shell = Shell(LocalLauncher(Options(world, model="none", port=0)), paths.ASSETS, world / "window.json")
    frames = Frames(shell, Display((1280, 720), paths.ASSETS / "icon.png", unseen=True))
    Lock(shell.pin_file).choose("0000")

    def until(scene: type, zone: str) -> None:
        while not (isinstance(shell.scene, scene) and frames.fingers.zone(zone)):
            frames.step()
            frames.show()

    try:
        frames.lobby.start_as_kiosk("")
        shell.fills_screen = False
        for name in ("play", "guise/done"):
            until(Attract, name)
            if (zone := frames.fingers.zone(name)) and zone.tap:
                zone.tap(zone.rect.center)
        until(Play, "menu")
        work, gaps, end = [], [], time.perf_counter() + FRAME_SECONDS
        while (began := time.perf_counter()) < end:
            frames.step()
            work.append(time.perf_counter() - began)
            frames.show()
            gaps.append(time.perf_counter() - began)
    finally:
        frames.close()
    work, gaps = work[60:], gaps[60:]  # the first second draws each sprite for the first time
    return {
        "own_work_ms_mean": round(statistics.mean(work) * 1000, 1),
        "frame_ms_p99": round(statistics.quantiles(gaps, n=100)[-1] * 1000, 1),
    }


if __name__ == "__main__":
    main()
