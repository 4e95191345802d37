"""Performing guests' actions, each once however often it is sent."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from game.engine.engine import Engine
from game.protocol import Perform, Result
from game.server import limits
from game.server.guests import Guest
from game.server.views import motion_row

CATCHING_UP = 0.0005  # seconds for which an action waits while the world comes up to the present

log = logging.getLogger(__name__)


class _Asked(NamedTuple):
    guest: Guest
    action: Perform
    reply: Callable[[Result], None]
    done: asyncio.Future[None]


class Results:
    def __init__(
        self, engine: Engine, guests: Mapping[str, Guest], keep_time: Callable[[float], None]
    ) -> None:
        self._engine, self._guests, self._keep_time = engine, guests, keep_time
        self._gathered: list[_Asked] = []
        self._kept: dict[str, dict[str | int, Result]] = {}  # by key
        self._left: dict[str, float] = {}  # the earliest first

    def perform(
        self, guest: Guest, action: Perform, reply: Callable[[Result], None]
    ) -> Awaitable[None] | None:
        """In a crowd, actions are gathered for a moment: together they cost half as much."""
        if len(self._guests) <= limits.CROWD and not self._gathered:
            self._keep_time(CATCHING_UP)
            reply(self._once(guest, action))
            return None
        loop = asyncio.get_running_loop()
        if not self._gathered:
            loop.call_later(limits.GATHERING, self._perform_gathered)
        self._gathered.append(_Asked(guest, action, reply, loop.create_future()))
        return self._gathered[-1].done

    def _perform_gathered(self) -> None:
        gathered, self._gathered = self._gathered, []
        due = [asked for asked in gathered if self._guests.get(asked.guest.soul) is asked.guest]
        spent = self._foresee(due)
        for guest, action, reply, done in due:
            began = time.monotonic()
            try:
                reply(self._once(guest, action))
            except Exception as error:  # it is answered as it would have been alone, and the rest go on
                if not done.done():
                    done.set_exception(error)
            guest.charge(time.monotonic() - began + spent.pop(guest.soul, 0))
        for asked in gathered:
            if not asked.done.done():
                asked.done.set_result(None)

    def _foresee(self, due: list[_Asked]) -> dict[str, float]:
        try:
            self._keep_time(CATCHING_UP)
            return self._engine.foresee((guest.soul, sent.artifact_id, sent.args) for guest, sent, *_ in due)
        except Exception:
            log.exception("A crowd's actions could not be foreseen, and are done one by one.")
            return {}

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
