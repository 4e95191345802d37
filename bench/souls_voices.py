"""Twenty minutes by the well among 25 souls, with a model, and every talk that it writes.

python -m bench.souls_voices FOLDER [--model SPEC] [--seconds N]

The world runs in real time while the model works, and at full speed between. The run stops after N seconds
of wall time, and goes on from there when it is given the same folder.
"""

import json
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, TextIO

from game.cli.simulate import POPULATES, STEP, live
from game.engine.commits import Commit
from game.engine.memories import opinion
from game.host.options import Options
from game.host.realm import Realm
from game.master.voices.talks import Talk

MINUTES, SOULS = 20, 25


class Notes:
    """Writes a row for each talk: at once if it is dropped, and else when its speakers part."""

    def __init__(self, realm: Realm, file: TextIO) -> None:
        self._world, self._file = realm.world, file
        self.row: dict[str, Any] = {}
        self._pair = "", ""
        realm.master.voices.on_talk.append(self._begin)
        realm.engine.on_commit.append(self._part)

    def _begin(self, talk: Talk, problem: str) -> None:
        row = {key: value for key, value in vars(talk).items() if key not in ("brief", "memory")}
        row |= {"time": self._world.clock.now, "problem": problem, "swayed": ""}
        if problem:
            print(json.dumps(row), file=self._file, flush=True)
        else:
            self.row, self._pair = row, (talk.brief.one.id, talk.brief.other.id)

    def _part(self, commit: Commit) -> None:
        one, other = self._pair
        if self.row and commit.use and (commit.use.tool, commit.use.user) == ("part", one):
            listener = commit.changes.get("entities", {}).get(other), self._world.entities[other]
            swayed = " to ".join(f"{opinion(soul, one):+.2f}" for soul in listener if soul)
            print(json.dumps(self.row | {"swayed": f"Liking: {swayed}"}), file=self._file, flush=True)
            self.row = {}


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="builtin:HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--seconds", type=float, default=3600)
    asked = parser.parse_args()
    stop, log = time.monotonic() + asked.seconds, asked.folder / "talks.jsonl"
    with Realm(Options(asked.folder / "world", seed=1, model=asked.model)) as realm, log.open("a") as talks:
        world, master = realm.world, realm.master
        realm.minds.arrive(realm.engine.join("watcher"))
        while sum(not soul.player for soul in world.souls()) < SOULS:
            realm.engine.execute(POPULATES, {})
        notes = Notes(realm, talks)
        while master.waking.loading:
            time.sleep(STEP)
        while world.clock.time < MINUTES * 60 and (
            master.voices.busy or notes.row or time.monotonic() < stop
        ):
            live(realm, STEP)
            if master.voices.busy or master.wishes.busy:
                time.sleep(STEP)
        hours = world.clock.time / 3600
        print(
            *(line.text for line in world.chronicle.values() if line.kind.startswith(("project", "wish"))),
            sep="\n",
        )
    rows = [json.loads(row) for row in log.read_text().splitlines()]
    for row in rows:
        print(
            f"\n[{row['time']:.0f} s] {row['problem']}",
            row["question"],
            *row["lines"],
            row["ending"],
            row["swayed"],
            sep="\n  ",
        )
    heard, tokens = sum(not row["problem"] for row in rows), sum(row["tokens"] for row in rows)
    print(f"\n{heard} talks of {len(rows)} in {hours * 60:.1f} minutes;", end=" ")
    print(f"{tokens / hours / SOULS:.0f} tokens a soul an hour")


if __name__ == "__main__":
    main()
