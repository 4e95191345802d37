"""Performing guests' actions, each once however often it is sent."""

import asyncio
import time
from collections.abc import Callable, Mapping

from game.engine.engine import Engine
from game.protocol import Perform, Result
from game.server import limits
from game.server.guests import Guest
from game.server.views import motion_row


class Results:
    def __init__(self, engine: Engine, guests: Mapping[str, Guest], keep_time: Callable[[], None]) -> None:
        self._engine, self._guests, self._keep_time = engine, guests, keep_time
        self._gathered: list[tuple[Guest, Perform, asyncio.Future[Result]]] = []
        self._kept: dict[str, dict[str | int, Result]] = {}  # by key
        self._left: dict[str, float] = {}  # the earliest first

    def of(self, guest: Guest, action: Perform) -> Result | asyncio.Future[Result]:
        """In a crowd, actions are gathered for a moment: together they cost half as much."""
        if len(self._guests) <= limits.CROWD and not self._gathered:
            self._keep_time()
            return self._once(guest, action)
        loop = asyncio.get_running_loop()
        if not self._gathered:
            loop.call_later(limits.GATHERING, self._perform_gathered)
        self._gathered.append((guest, action, loop.create_future()))
        return self._gathered[-1][2]

    def _perform_gathered(self) -> None:
        gathered, self._gathered = self._gathered, []
        try:
            self._keep_time()
            due = [
                each for each in gathered if self._guests.get(each[0].soul) is each[0] and not each[2].done()
            ]
            self._engine.foresee((guest.soul, action.artifact_id, action.args) for guest, action, _ in due)
            for guest, action, answer in due:
                began = time.monotonic()
                answer.set_result(self._once(guest, action))
                guest.charge(time.monotonic() - began)
        finally:
            for _, _, answer in gathered:
                if not answer.done():
                    answer.set_result(Result(False, "That was not done.", None))

    def _once(self, guest: Guest, action: Perform) -> Result:
        if action.id is None:
            return self._perform(guest, action)
        earlier = self._kept.setdefault(guest.key, {})
        if action.id not in earlier:
            earlier[action.id] = self._perform(guest, action)
            if len(earlier) > limits.RESULTS_KEPT:
                del earlier[next(iter(earlier))]
        return earlier[action.id]

    def came(self, guest: Guest) -> None:
        self._left.pop(guest.key, None)

    def left(self, guest: Guest) -> None:
        now = self._left[guest.key] = time.monotonic()
        while now - self._left[key := next(iter(self._left))] > limits.RESULTS_SECONDS:
            del self._left[key]
            self._kept.pop(key, None)

    def _perform(self, guest: Guest, action: Perform) -> Result:
        world = self._engine.world
        before = world.entities[guest.soul].motion
        outcome = self._engine.use(guest.soul, action.artifact_id, action.args, as_host=guest.host)
        soul, artifact = world.entities[guest.soul], world.entities.get(action.artifact_id)
        row = None if soul.motion is before else motion_row(soul, world.clock.time)
        ready_at = artifact.binding.ready_at if outcome.success and artifact and artifact.binding else None
        return Result(outcome.success, readable(outcome.message), row, ready_at or None)


def readable(text: str) -> str:
    """A refusal may quote what was sent, and half of a surrogate pair cannot be encoded."""
    return text.encode(errors="replace").decode()[:2000]
