"""Hearing what guests send. Whatever it is, it gets an answer, and costs the others little."""

import asyncio
import inspect
import logging
import time
from collections.abc import Callable
from typing import Any

import msgspec

from game.engine.errors import Refusal
from game.protocol import Result, ToServer
from game.server import limits
from game.server.guests import Guest
from game.server.post import Post
from game.server.results import readable
from game.server.wire import Line

Handler = Callable[[Guest, Any], Any]
"""Given an event's payload, returns a `Result`, or its data, or an awaitable of that; or raises `Refusal`."""

log = logging.getLogger(__name__)


class Listening:
    def __init__(
        self, post: Post, handlers: dict[str, Handler], dismiss: Callable[[Guest, str], None]
    ) -> None:
        self.guests: dict[Line, Guest] = {}
        self._post, self._handlers, self._dismiss = post, handlers, dismiss

    async def hear(self, line: Line, ack: int | None, event: list[Any]) -> None:
        name, payload = event[0], event[1] if len(event) > 1 else None
        if (guest := self.guests.get(line)) is None:
            return await self.refuse(line, ack, "Connect first.")
        if not guest.may_send(limits.VIEW_COUNTS if name == ToServer.STATE else 1):
            why = f"Slow down: a guest may send {limits.MESSAGES_A_SECOND} messages a second."
            return await self.refuse(line, ack, why)
        if not isinstance(name, str) or name not in self._handlers:
            return await self.refuse(line, ack, f"The events are: {', '.join(self._handlers)}.")
        await guest.wait_its_turn()
        if self.guests.get(line) is guest:
            result = await self._result(guest, name, payload)
            if ack is not None or name == ToServer.PERFORM or not result.success:
                line.send(self._post.answer(ack, result))
        return None

    async def refuse(self, line: Line, ack: int | None, why: str) -> None:
        if (guest := self.guests.get(line)) is None:
            await line.close()
        elif guest.may_be_refused():
            line.send(self._post.answer(ack, Result(False, why, None)))
        else:
            self._dismiss(guest, "Too many of your messages had to be refused.")
        await asyncio.sleep(limits.PAUSE)

    async def _result(self, guest: Guest, name: str, payload: Any) -> Result:
        began = time.monotonic()
        try:
            try:
                answer = self._handlers[name](guest, payload)
            finally:
                guest.charge(time.monotonic() - began)
            answer = await answer if inspect.isawaitable(answer) else answer
            return answer if isinstance(answer, Result) else Result(True, "", None, data=answer)
        except Refusal as refusal:
            why = str(refusal)
        except (msgspec.ValidationError, UnicodeError) as error:
            why = f"That {name} is malformed: {error}"
        except Exception:  # our fault, but its sender is waiting
            log.exception("A guest's %s could not be served.", name)
            why = "The server could not do that. Its log says why."
        return Result(False, readable(why), None)
