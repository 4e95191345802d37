"""kill -9 a hosted world at random moments, while a scripted model grants wishes.

python -m bench.saves_kills
"""

import argparse
import importlib
import itertools
import os
import statistics
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        os.environ.update({f"XDG_{kind}_HOME": scratch for kind in ("DATA", "CONFIG", "STATE", "CACHE")})
        os.environ["HF_HUB_OFFLINE"] = "1"  # search is by keywords
        killing = importlib.import_module("tests.killing")  # the tests keep the scripted model, and no types
        with killing.generous_master():
            killer = killing.Killer(Path(scratch), asked.seed)
            kills = [killer.kill(at) for at in itertools.islice(itertools.cycle(killer.MOMENTS), asked.kills)]
    behind = [kill.behind for kill in kills if kill.moment == "playing"]
    faults = [f"{kill.moment}: {fault}" for kill in kills for fault in kill.faults]
    worst = max(kill.behind for kill in kills)
    print(f"{len(kills)} kills, and the world opened after each: {dict(Counter(k.moment for k in kills))}")
    print(f"behind: {statistics.median(behind):.2f} s at the median in play, {worst:.2f} s at worst")
    print(f"wished artifacts that the player was told of: {sum(kill.told for kill in kills)}")
    print(f"faults: {len(faults)}", *faults, sep="\n")
    return int(bool(faults) or worst > 2)


if __name__ == "__main__":
    sys.exit(main())
