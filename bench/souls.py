"""The village with no model: its life on five seeds, eight hours of it, and crowds.

python -m bench.souls life | hours | crowds
"""

import resource
import sys
import time
from collections import Counter

from game.cli.simulate import POPULATES, Tally, live
from game.engine.commits import Outcome, Use
from game.host.options import Options
from game.host.realm import Realm, scratch_realm

TOLD = "conversation project_finished project_abandoned friendship feud peace theft gift plea"


def life() -> None:
    for seed in range(1, 6):
        with scratch_realm(Options(seed=seed, model="none")) as realm:
            tally, chosen = Tally(realm), chosen_tools(realm)
            live(realm, 30 * 60)
            lines = [line.text for line in realm.world.chronicle.values()]
        told = ", ".join(f"{tally.records[kind]} {kind}" for kind in TOLD.split())
        print(
            f"seed {seed}: {told}; {len(tally.tools)} tools, {len(chosen)} of them chosen by minds;", end=" "
        )
        print(f"{tally.failures} errors; {len(set(lines))} different lines of {len(lines)}")


def hours() -> None:
    with scratch_realm(Options(seed=1, model="none")) as realm:
        world = realm.world
        tally = Tally(realm)
        for hour in range(1, 9):
            tally.records.clear()
            live(realm, 3600)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            told = ", ".join(f"{tally.records[kind]} {kind}" for kind in TOLD.split())
            sizes = f"{len(world.souls())} souls, {len(world.entities)} entities, {peak} MB at most"
            print(f"hour {hour}: {sizes}; {told}; {tally.failures} errors", flush=True)


def crowds(seconds: int = 60) -> None:
    for souls in (100, 1000):
        with scratch_realm(Options(seed=1, model="none")) as realm:
            while len(realm.world.souls()) < souls:
                realm.engine.execute(POPULATES, {})
            tally, chosen, started = Tally(realm), chosen_tools(realm), time.perf_counter()
            live(realm, seconds)
            wall = time.perf_counter() - started
        pace = f"a use every {souls * seconds / tally.tools.total():.1f} s"
        own = f"{souls * seconds / chosen.total():.1f} s without laws and timers"
        print(f"{souls} souls: {wall:.2f} s, {seconds / wall:.1f} times real time; {pace} ({own})")


def chosen_tools(realm: Realm) -> Counter[str]:
    """A count that goes on: of the uses that are neither a law's nor a timer's."""
    counts: Counter[str] = Counter()

    def count(use: Use, outcome: Outcome) -> None:
        artifact = realm.world.entities.get(use.artifact)
        if outcome.success and artifact and artifact.binding and not artifact.binding.trigger:
            counts[use.tool] += 1

    realm.engine.on_outcome.append(count)
    return counts


if __name__ == "__main__":
    {"life": life, "hours": hours, "crowds": crowds}[sys.argv[1]]()
