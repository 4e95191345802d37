"""Giving each soul with no player its turn. Nothing here depends on wall time, so a seed decides it all."""

import heapq
import random
from contextlib import suppress
from typing import Any

from game.engine import players
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.records import Entity
from game.minds import reports
from game.minds.feelings import Feelings
from game.minds.habits import Watcher
from game.minds.lore import Lore
from game.minds.mind import PAUSE, Mind
from game.minds.survey import Survey

FIRST_PAUSE = (0.6, 2.0)  # seconds
ABSENT_FIRST_PAUSE = (5.0, 8.0)  # a player who only lost the connection finds the soul where it stood
ROAMING = 8  # of the absent players, the latest; the others rest


class Minds:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._lore, self._survey = Lore(engine), Survey(engine.land)
        self._learners = self._lore, Watcher(engine.world), Feelings(engine.world)
        self._minds: dict[str, Mind] = {}
        self._turns: list[tuple[float, int, str, Mind]] = []
        self._woken = 0
        for soul in self._world.souls():
            if not soul.player:
                self._wake(soul)
        self._wake_absent()
        engine.on_commit += [*(each.notice for each in (*self._learners, self._survey)), self._notice]

    @property
    def due(self) -> bool:
        return bool(self._turns) and self._turns[0][0] <= self._world.clock.time

    def step(self, most: int | None = None) -> None:
        """Take the turns that are due, or the first `most` of them."""
        now, taken = self._world.clock.time, 0
        while self._turns and self._turns[0][0] <= now and taken != most:
            _, order, soul_id, mind = heapq.heappop(self._turns)
            if self._minds.get(soul_id) is mind:
                taken, pause = taken + 1, PAUSE[1]
                with suppress(Failure):  # one of its tools no longer passes vetting
                    pause = mind.take_turn(self._dice(soul_id))
                heapq.heappush(self._turns, (now + pause, order, soul_id, mind))
        if any(each.unsaved for each in self._learners):
            with self._engine.upkeep():
                for each in self._learners:
                    each.store()

    def leave(self, soul_id: str) -> None:
        """A player has gone: a mind takes over."""
        self._engine.halt(soul_id)
        with self._engine.upkeep():
            players.go_away(self._world, self._world.entities[soul_id])

    def arrive(self, soul_id: str) -> list[str]:
        """A player has come: the mind lets go. Returns what happened meanwhile."""
        soul = self._world.entities[soul_id]
        news = reports.meanwhile(self._world, soul)
        with self._engine.upkeep():
            players.come_back(self._world, soul)
        return news

    def report(self, soul_id: str) -> dict[str, Any]:
        return reports.report(self._world, self._world.entities[soul_id], self._minds.get(soul_id))

    def _notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if new is None:
                self._minds.pop(old.id if old else "", None)
            elif new.player and old and (old.player, not old.away) != (True, not new.away):
                self._minds.pop(new.id, None)
                self._wake_absent()
            elif new.kind == "soul" and not new.player and (old is None or old.nature is not new.nature):
                self._wake(new)

    def _wake_absent(self) -> None:
        latest = sorted(self._world.absent(), key=lambda soul: -soul.away.since if soul.away else 0)
        for soul in latest[:ROAMING]:
            if soul.id not in self._minds:
                self._wake(soul)
        for soul in latest[ROAMING:]:
            self._minds.pop(soul.id, None)

    def _wake(self, soul: Entity) -> None:
        mind = self._minds[soul.id] = Mind(self._engine, self._lore, self._survey, soul)
        pause = self._dice(soul.id).uniform(*ABSENT_FIRST_PAUSE if soul.away else FIRST_PAUSE)
        self._woken += 1
        heapq.heappush(self._turns, (self._world.clock.time + pause, self._woken, soul.id, mind))

    def _dice(self, soul_id: str) -> random.Random:
        return random.Random(f"{self._world.clock.seed} {soul_id} {self._world.clock.time}")
