"""What is due when. It is derived from the world, so it is never saved."""

import heapq
from collections.abc import Iterable
from typing import Literal

from game.engine import motion
from game.engine.commits import Commit
from game.engine.records import Entity
from game.engine.world import World

Task = tuple[Literal["motion", "law", "timer", "budget"], str]


class Agenda:
    def __init__(self, world: World) -> None:
        self.world = world
        self._due: dict[Task, float] = {}
        self._heap: list[tuple[float, Task]] = []
        for entity in world.entities.values():
            self._plan_entity(None, entity)
        self._plan_tables(world.timers, world.budgets)

    def plan(self, task: Task, time: float | None) -> None:
        if time is None:
            self._due.pop(task, None)
        elif self._due.get(task) != time:
            self._due[task] = time
            heapq.heappush(self._heap, (time, task))

    def notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if new:
                self._plan_entity(old, new)
        self._plan_tables(commit.changes.get("timers", {}), commit.changes.get("budgets", {}))

    def pop(self, until: float) -> tuple[float, Task] | None:
        while self._heap and self._heap[0][0] <= until:
            time, task = heapq.heappop(self._heap)
            if self._due.get(task) == time:
                del self._due[task]
                return time, task
        return None

    def _plan_entity(self, old: Entity | None, new: Entity) -> None:
        if new.motion and not (old and old.motion is new.motion):
            self.plan(("motion", new.id), motion.next_look(new, self.world.clock.time))
        if new.binding and new.binding.trigger == "every":
            self.plan(("law", new.id), new.binding.ready_at)

    def _plan_tables(self, timers: Iterable[str], budgets: Iterable[str]) -> None:
        for key in timers:
            timer = self.world.timers.get(key)
            self.plan(("timer", key), timer.at if timer else None)
        for key in budgets:
            budget = self.world.budgets.get(key)
            self.plan(("budget", key), budget.until if budget else None)
