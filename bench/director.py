"""Ten minutes of a scripted player under the director: its chronicle, and what its acts came to.

python -m bench.director FOLDER [--model SPEC] [--seed N] [--seconds N] [--instruct TEXT...]

The world runs in real time while the model works, and at full speed between. Villagers' talk is left out, as
it only ever gives way to the director. The run stops after N seconds of wall time, and goes on from there
when it is given the same folder. With --instruct, it only gives those instructions, and prints the answers.
"""

import json
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from bench.world_body import STEP
from bench.world_player import Player
from game.engine.admission import usable
from game.engine.commits import Outcome, Use
from game.engine.records import Entity
from game.host.options import Options
from game.host.realm import Realm
from game.master.director.turns import Attempt

MINUTES = 10


class Enough(Exception):
    """The run is over, or its stretch of wall time is."""


class Directed(Player):
    """It follows the story, and fights what comes at it."""

    def __init__(self, realm: Realm, stop: float) -> None:
        super().__init__(realm)
        realm.minds.arrive(self.id)
        self._stop, self._acted, self._fighting = stop, False, False

    def artifact(self, name: str) -> Entity | None:
        """It knows a button by its picture, when the director has renamed it."""
        looks = {each.look.emoji for each in self.world.named(name)}
        renamed = (
            e for e in usable(self.world, self.me) if e.stats.get("tempered") and e.look.emoji in looks
        )
        return super().artifact(name) or next(renamed, None)

    def wait(self, seconds: float) -> None:
        master = self.realm.master
        for _ in range(max(1, round(seconds / STEP))):
            super().wait(STEP)
            master.wishes.step()
            master.director.step(master.waking.model, wished=master.wishes.pressing)
            if master.director.busy or master.wishes.busy:
                time.sleep(STEP)
            elif self.world.clock.time >= MINUTES * 60 or (self._acted and time.monotonic() > self._stop):
                raise Enough
            self._acted = master.director.busy
        if not self._fighting and (foes := self.foes(2)):
            self._fighting = True
            try:
                self.fight(foes[0].id, 30)
            finally:
                self._fighting = False


class Notes:
    """A row for each act that the model chose, each use of a tool that it wrote, and each tool error."""

    def __init__(self, realm: Realm, file: TextIO) -> None:
        self._realm, self._world, self._file = realm, realm.world, file
        realm.master.director.turns.on_attempt.append(self._attempt)
        realm.engine.on_outcome.append(self._use)

    def _attempt(self, attempt: Attempt) -> None:
        choice, forged = attempt.choice, attempt.forged
        self._write(
            act=choice.form.act.name if choice else "",
            done=attempt.done,
            seconds=round(self._world.clock.time - attempt.brief.time),
            offered=attempt.offered,
            facts=attempt.brief.digest.facts,
            result=attempt.result,
            how=forged.tool.how if forged else "",
            source=forged.tool.source if forged else "",
        )

    def _use(self, use: Use, outcome: Outcome) -> None:
        user = self._world.entities.get(use.user)
        if outcome.failed:
            self._write(error=f"{use.tool}: {outcome.message}")
        elif outcome.success and user and not user.player and self._is_forged(use.artifact):
            self._write(used=f"{user.name} used {self._world.entities[use.artifact].name}: {outcome.message}")

    def _is_forged(self, key: str) -> bool:
        artifact = self._world.entities.get(key)
        binding = artifact and artifact.binding
        return bool(binding and binding.proof and binding.proof.how != "ready-made" and not binding.trigger)

    def _write(self, **row: Any) -> None:
        print(json.dumps({"time": round(self._world.clock.time)} | row), file=self._file, flush=True)


def instruct(realm: Realm, texts: list[str]) -> None:
    director, host = realm.master.director, realm.engine.join("host")
    realm.minds.arrive(host)
    director.turns.on_attempt.append(lambda attempt: print(f"  {attempt.result}", flush=True))
    director.step(realm.master.waking.model, wished=False)
    for text in texts:
        print(text)
        began = time.monotonic()
        director.instruct(host, text)
        director.step(realm.master.waking.model, wished=False)
        while director.busy:
            time.sleep(STEP)
            director.step(realm.master.waking.model, wished=False)
        print(f"  {time.monotonic() - began:.0f} s")


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="builtin:HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=3600)
    parser.add_argument("--instruct", nargs="+")
    asked = parser.parse_args()
    stop, log = time.monotonic() + asked.seconds, asked.folder / "acts.jsonl"
    with Realm(Options(asked.folder / "world", seed=asked.seed, model=asked.model)) as realm:
        world = realm.world
        while realm.master.waking.loading:
            time.sleep(STEP)
        if asked.instruct:
            return instruct(realm, asked.instruct)
        with log.open("a") as file, suppress(Enough):
            Notes(realm, file)
            Directed(realm, stop).play(until=float("inf"))
        lines = [world.chronicle[key] for key in sorted(world.chronicle, key=int)]
        for line in (line for line in lines if line.kind == "director"):
            print(f"{int(line.time) // 60:2}:{int(line.time) % 60:02}  {line.text}")
        minutes, souls = world.clock.time / 60, len(world.souls())
    rows = [json.loads(row) for row in log.read_text().splitlines()]
    tried = [row for row in rows if "act" in row]
    done = [row for row in tried if row["done"]]
    print(
        *(f"{row['time']} s: {row[key]}" for row in rows for key in ("used", "error") if key in row), sep="\n"
    )
    print(*(f"not done, {row['act']}: {row['result']}" for row in tried if not row["done"]), sep="\n")
    print(f"{len(done)} acts of {len({row['act'] for row in done})} kinds in {minutes:.1f} minutes,", end=" ")
    print(f"from {len(tried)} calls; tools forged: {[row['how'] for row in done if row['how']]};", end=" ")
    print(f"{sum('used' in row for row in rows)} uses of them by bots; {souls} souls at the end")
    return None


if __name__ == "__main__":
    main()
