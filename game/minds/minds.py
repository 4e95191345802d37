"""Giving each soul with no player its turn. Nothing here depends on wall time, so a seed decides it all."""

import heapq
import math
import random
from collections import defaultdict
from contextlib import suppress

from game.engine import controls
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.records import Entity
from game.minds.choice import Option, is_wild, options
from game.minds.lore import Lore

PAUSE = (2.0, 5.0)  # seconds between turns
WATCHFUL_PAUSE = (1.0, 2.0)  # of a wild soul
EAGER_PAUSE = (0.4, 0.6)  # of a wild soul that has a target
WORTH_DOING = 1.0
ROAMS = 4  # tiles from home
PURSUES = 13  # tiles from home
SULKS = 20.0  # seconds for which an artifact that has refused a soul is left alone


class Minds:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._lore = Lore(engine.world)
        self._turns: list[tuple[float, str]] = []
        self._homes: dict[str, tuple[str, int, int]] = {}
        self._refused: dict[str, tuple[str, float]] = {}  # by soul: an artifact, and until when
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
                self._refused.pop(soul_id, None)
                continue
            dice, eager = self._dice(soul), False
            with suppress(Failure):  # one of its tools no longer passes vetting
                eager = bool(soul.place) and self._act(soul, dice)
            pause = EAGER_PAUSE if eager else WATCHFUL_PAUSE if is_wild(soul) else PAUSE
            heapq.heappush(self._turns, (now + dice.uniform(*pause), soul_id))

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

    def _act(self, soul: Entity, dice: random.Random) -> bool:
        """Take one turn, and say whether the soul is on the hunt."""
        if self._homes[soul.id][0] != soul.place:
            self._homes[soul.id] = soul.place, soul.x, soul.y
        open_to_it = (o for o in options(self._engine, self._lore, soul) if self._will_try(soul, o))
        # One whim for each artifact, so that of equal targets the nearest is kept to.
        whims: defaultdict[str, float] = defaultdict(lambda: dice.uniform(0.3, 1))
        rolled = [(option.worth * whims[option.artifact.id], option) for option in open_to_it]
        worth, best = max(rolled, key=lambda pair: pair[0], default=(0.0, None))
        if best is None or worth < WORTH_DOING:
            _, x, y = self._homes[soul.id]
            if not is_wild(soul) or dice.random() < WATCHFUL_PAUSE[1] / PAUSE[1]:
                self._walk(soul, x + dice.randint(-ROAMS, ROAMS), y + dice.randint(-ROAMS, ROAMS))
            return False
        if best.go_to:
            self._walk(soul, best.go_to.x + (1 if soul.x > best.go_to.x else -1), best.go_to.y)
        elif best.artifact.binding and best.artifact.binding.ready_at <= self._world.clock.time:
            self._use(soul, best)
        return best.target is not None and is_wild(soul)

    def _will_try(self, soul: Entity, option: Option) -> bool:
        artifact, until = self._refused.get(soul.id, ("", 0.0))
        if artifact == option.artifact.id and until > self._world.clock.time:
            return False
        home = self._homes[soul.id][1:]
        return option.go_to is None or math.dist(home, (option.go_to.x, option.go_to.y)) <= PURSUES

    def _use(self, soul: Entity, option: Option) -> None:
        if not self._engine.use(soul.id, option.artifact.id, option.args).success:
            self._refused[soul.id] = option.artifact.id, self._world.clock.time + SULKS

    def _walk(self, soul: Entity, x: int, y: int) -> None:
        for artifact in self._world.held(soul.id):
            if (binding := artifact.binding) and binding.slot == "ground":
                names = controls.open_parameters(
                    self._engine.toolbox.find(binding.tool, binding.version), binding
                )
                self._engine.use(soul.id, artifact.id, {name: [x, y] for name in names})
                return
