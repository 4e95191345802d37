"""Giving each soul with no player its turn. Nothing here depends on wall time, so a seed decides it all."""

import heapq
import random

from game.engine import controls
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.records import Entity
from game.minds.choice import options
from game.minds.lore import Lore

PAUSE = (2.0, 5.0)  # seconds between turns
WORTH_DOING = 1.0
ROAMS = 4  # tiles from home


class Minds:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._lore = Lore(engine.world)
        self._turns: list[tuple[float, str]] = []
        self._homes: dict[str, tuple[str, int, int]] = {}
        for soul in self._world.souls():
            self._wake(soul)
        engine.on_commit += [self._lore.notice, self._notice]

    def step(self, most: int | None = None) -> None:
        """Take the turns that are due, or the first `most` of them."""
        now, taken = self._world.clock.time, 0
        while self._turns and self._turns[0][0] <= now and taken != most:
            _, soul_id = heapq.heappop(self._turns)
            taken += 1
            if (soul := self._world.entities.get(soul_id)) is None:
                del self._homes[soul_id]
                continue
            dice = self._dice(soul)
            heapq.heappush(self._turns, (now + dice.uniform(*PAUSE), soul_id))
            try:
                self._act(soul, dice)
            except Failure:  # one of its tools no longer passes vetting
                continue

    def _notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if old is None and new and new.kind == "soul":
                self._wake(new)

    def _wake(self, soul: Entity) -> None:
        if not soul.player:
            self._homes[soul.id] = soul.place, soul.x, soul.y
            heapq.heappush(
                self._turns, (self._world.clock.time + self._dice(soul).uniform(0.6, PAUSE[0]), soul.id)
            )

    def _dice(self, soul: Entity) -> random.Random:
        return random.Random(f"{self._world.clock.seed} {soul.id} {self._world.clock.time}")

    def _act(self, soul: Entity, dice: random.Random) -> None:
        rolled = [
            (option.worth * dice.random(), option) for option in options(self._engine, self._lore, soul)
        ]
        worth, best = max(rolled, key=lambda pair: pair[0], default=(0.0, None))
        if best is None or worth < WORTH_DOING:
            place, x, y = self._homes[soul.id]
            x, y = (x, y) if place == soul.place else (soul.x, soul.y)
            self._walk(soul, x + dice.randint(-ROAMS, ROAMS), y + dice.randint(-ROAMS, ROAMS))
        elif best.go_to:
            target = best.go_to
            self._walk(soul, target.x + (1 if soul.x > target.x else -1), target.y)
        else:
            self._engine.use(soul.id, best.artifact.id, best.args)

    def _walk(self, soul: Entity, x: int, y: int) -> None:
        for artifact in self._world.held(soul.id):
            if (binding := artifact.binding) and binding.slot == "ground":
                names = controls.open_parameters(
                    self._engine.toolbox.find(binding.tool, binding.version), binding
                )
                self._engine.use(soul.id, artifact.id, {name: [x, y] for name in names})
                return
