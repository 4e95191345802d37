"""What saving and backing up cost a large world whose thread is never idle.

python -m bench.saves_stalls
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.engine.saves import FILE
from game.host import backups, keeper
from game.host.options import Options
from game.host.realm import Realm


def play(realm: Realm, seconds: float, *, saving: bool) -> str:
    """Turns follow each other with no rest. A turn is one mind's, and 2 ms of the world's time."""
    turns, steps, waits = [], [], []
    end = (probed := time.perf_counter()) + seconds
    while (began := time.perf_counter()) < end:
        realm.engine.advance(realm.world.clock.time + 0.002)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--souls", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=12)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        options = Options(Path(scratch), seed=1, model="none")
        with Realm(options) as realm:
            for _ in range(asked.souls):
                realm.engine.execute("add_villager", {})
            play(realm, 3, saving=True)
            print("not saving:", play(realm, asked.seconds, saving=False))
            realm.save().result()
            print("saving:", play(realm, asked.seconds, saving=True))
            keeper.BACK_UP_EVERY = asked.seconds / 2
            print("saving and backing up:", play(realm, asked.seconds, saving=True))
            print(f"{len(backups.listed(realm.folder))} backups made; {len(realm.world.entities)} entities")
        began = time.perf_counter()
        with Realm(options) as realm:
            print(f"opening, with every check: {time.perf_counter() - began:.2f} s")
            sizes = [
                path.stat().st_size / 1e6
                for path in (realm.folder / FILE, backups.listed(realm.folder)[0].path)
            ]
            print("world {:.1f} MB, backup {:.1f} MB".format(*sizes))


if __name__ == "__main__":
    main()
