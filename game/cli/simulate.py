"""`simulate`: a world with no players, as fast as it can go."""

import json
import sys
import time
from argparse import Namespace
from collections import Counter

from game.cli.arguments import options
from game.engine.commits import Commit, Outcome, Use
from game.engine.records import Line
from game.host.errors import HostError
from game.host.options import put_behind_the_others
from game.host.realm import Realm

STEP = 0.25  # world seconds between the minds' turns
POPULATES = "add_villager"


def run(asked: Namespace) -> None:
    chosen = options(asked)
    with Realm(chosen) as realm:
        world, engine = realm.world, realm.engine
        for _ in range(asked.souls - len(world.souls())):
            if not (added := engine.execute(POPULATES, {})).success:
                raise HostError(f"--souls runs the world's {POPULATES} tool, which failed: {added.message}")
        tally = Tally(realm)
        seconds, started = asked.minutes * 60, time.perf_counter()
        live(realm, seconds)
        wall_seconds = time.perf_counter() - started
        report = {
            "souls": len(world.souls()),
            "world_seconds": seconds,
            "wall_seconds": round(wall_seconds, 3),
            "uses": tally.tools.total(),
            "failed_uses": tally.failures,
            "tools_used": dict(tally.tools.most_common()),
            "conversations": tally.records["conversation"],
            "projects_finished": tally.records["project_finished"],
            "records": dict(tally.records.most_common()),
            "model_calls": realm.tools.model.calls if realm.tools.model else 0,
            "digest": world.digest(),
        }
        lines = [world.chronicle[key] for key in sorted(world.chronicle, key=int)]
    if chosen.is_unnamed_and_new:
        put_behind_the_others(realm.folder)
        print(
            f'This new world is saved. To play it: wishforge play --world "{realm.folder}"', file=sys.stderr
        )
    if asked.json:
        print(json.dumps(report))
    else:
        print(*map(_dated, lines), sep="\n")
        print(f"{report['souls']} souls made {report['uses']} uses in {wall_seconds:.1f} s.")


def live(realm: Realm, seconds: float) -> None:
    began = realm.world.clock.time
    for step in range(1, int(seconds / STEP) + 1):
        realm.engine.advance(began + step * STEP)
        realm.minds.step()
        realm.master.step()
        realm.keeper.step()
    realm.engine.advance(began + seconds)


def _dated(line: Line) -> str:
    minutes, seconds = divmod(int(line.time), 60)
    return f"{minutes:4}:{seconds:02}  {line.text}"


class Tally:
    def __init__(self, realm: Realm) -> None:
        self.tools: Counter[str] = Counter()
        self.records: Counter[str] = Counter()
        self.failures = 0
        realm.engine.on_outcome.append(self._count_use)
        realm.engine.on_commit.append(self._count_records)

    def _count_use(self, use: Use, outcome: Outcome) -> None:
        if outcome.success:
            self.tools[use.tool] += 1
        self.failures += outcome.failed

    def _count_records(self, commit: Commit) -> None:
        for event in commit.events:
            if event.kind == "record":
                self.records[event.effect] += 1
