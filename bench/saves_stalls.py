"""What saving and backing up cost a large world whose thread is never idle.

python -m bench.saves_stalls
"""

import argparse
import sys
import time
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.engine.saves import FILE
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups
from game.server.pulse import LONGEST_STRETCH


def play(realm: Realm, seconds: float, *, saving: bool) -> str:
    """Turns follow each other with no rest. A turn is one mind's, and up to 2 ms of the world's time."""
    turns, steps, waits = [], [], []
    end = (probed := time.perf_counter()) + seconds
    while (began := time.perf_counter()) < end:
        realm.engine.advance(realm.world.clock.time + 0.002, time.monotonic() + LONGEST_STRETCH)
        realm.minds.step(1)
        acted = time.perf_counter()
        if saving:
            realm.keeper.step()
        turns.append(time.perf_counter() - began)
        steps.append(time.perf_counter() - acted)
        if saving and began - probed > 1.3:
            probed = began
            realm.save().add_done_callback(lambda _, at=began: waits.append(time.perf_counter() - at))  # type: ignore[misc]
    median, high, worst = np.percentile(turns, [50, 99, 100]) * 1000
    report = f"{len(turns)} turns: median {median:.2f} ms, 99th {high:.1f} ms, worst {worst:.0f} ms"
    if saving:
        report += f"; longest in the keeper {max(steps) * 1000:.1f} ms; slowest write {max(waits):.2f} s"
    return report


def longest_hold_up(work: Future[None]) -> float:
    """In milliseconds, of a thread that only reads the clock until the work is done."""
    longest, last = 0.0, time.perf_counter()
    while not work.done():
        longest, last = max(longest, (now := time.perf_counter()) - last), now
    work.result()
    return longest * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--souls", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=8)
    asked = parser.parse_args()
    sys.setswitchinterval(0.001)  # as every host does
    with TemporaryDirectory() as scratch:
        options = Options(Path(scratch), seed=1, model="none")
        with Realm(options) as realm:
            for _ in range(asked.souls):
                realm.engine.execute("add_villager", {})
            play(realm, 3, saving=True)
            print("not saving:", play(realm, asked.seconds, saving=False))
            realm.save().result()
            print("saving:", play(realm, asked.seconds, saving=True))
            copy = backups.kept(realm.folder, "copy")
            held = max(longest_hold_up(realm.keeper.export(copy)) for _ in range(3))
            print(f"longest hold-up in three backups of {len(realm.world.entities)} entities: {held:.0f} ms")
        began = time.perf_counter()
        with Realm(Options(options.world, model="none")) as realm:
            print(f"opening, with every check: {time.perf_counter() - began:.2f} s")
            sizes = [
                path.stat().st_size / 1e6
                for path in (realm.folder / FILE, backups.listed(realm.folder)[0].path)
            ]
            print("world {:.1f} MB, backup {:.1f} MB".format(*sizes))


if __name__ == "__main__":
    main()
