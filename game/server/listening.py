"""Hearing what guests send. Whatever it is, it gets an answer, and costs the others little."""

import asyncio
import inspect
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from game.engine.errors import Refusal
from game.protocol import Result, ToServer
from game.server import limits
from game.server.guests import Guest
from game.server.post import Post
from game.server.results import readable
from game.server.wire import Line

Reply = Callable[[Result], None]
Handler = Callable[[Guest, Any], Any]
"""Given an event's payload, returns its answer's data, or an awaitable of that; or raises `Refusal`."""
Performer = Callable[[Guest, Any, Reply], Awaitable[None] | None]
"""Likewise, but it replies itself, at once or before what it returns is done."""

log = logging.getLogger(__name__)


class Listening:
    def __init__(
        self,
        post: Post,
        perform: Performer,
        handlers: dict[str, Handler],
        dismiss: Callable[[Guest, str], None],
    ) -> None:
        self.guests: dict[Line, Guest] = {}
        self._post, self._perform, self._handlers, self._dismiss = post, perform, handlers, dismiss
        self._names = ToServer.PERFORM, *handlers
        self._under_way: set[asyncio.Future[None]] = set()

    async def hear(self, line: Line, ack: int | None, event: list[Any]) -> None:
        name, payload = event[0], event[1] if len(event) > 1 else None
        if (guest := self.guests.get(line)) is None:
            return await self.refuse(line, ack, "Connect first.")
        if not guest.may_send(limits.VIEW_COUNTS if name == ToServer.STATE else 1):
            why = f"Slow down: a guest may send {limits.MESSAGES_A_SECOND} messages a second."
            return await self.refuse(line, ack, why)
        if name not in self._names:
            return await self.refuse(line, ack, f"The events are: {', '.join(self._names)}.")
        await guest.wait_its_turn()
        if self.guests.get(line) is guest:
            await self._serve(guest, ack, name, payload)
        return None

    async def refuse(self, line: Line, ack: int | None, why: str) -> None:
        if (guest := self.guests.get(line)) is None:
            await line.close()
        elif guest.may_be_refused():
            line.send(self._post.answer(ack, Result(False, why, None)))
        else:
            self._dismiss(guest, "Too many of your messages had to be refused.")
        await asyncio.sleep(limits.PAUSE)

    def close(self) -> None:
        for task in self._under_way:
            task.cancel()

    async def _serve(self, guest: Guest, ack: int | None, name: str, payload: Any) -> None:
        def reply(result: Result) -> None:
            guest.send(self._post.answer(ack, result))

        def succeed(data: Any) -> None:
            if ack is not None:
                reply(Result(True, "", None, data=data))

        async def finish(answer: Awaitable[Any]) -> None:
            async with guest.in_order:
                with _refusing(name, reply):
                    succeed(await answer)

        began, is_action = time.monotonic(), name == ToServer.PERFORM
        with _refusing(name, reply):
            try:
                answer = (
                    self._perform(guest, payload, reply)
                    if is_action
                    else self._handlers[name](guest, payload)
                )
                if not (is_action or inspect.isawaitable(answer)):
                    succeed(answer)
            finally:
                guest.charge(time.monotonic() - began)
            if inspect.isawaitable(answer):
                await (answer if is_action else self._set_going(guest, finish(answer)))

    async def _set_going(self, guest: Guest, work: Coroutine[Any, Any, None]) -> None:
        """Apart from the line's reader, which must go on hearing the guest's actions and pongs."""
        await guest.slow_commands.acquire()
        task = asyncio.ensure_future(work)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        task.add_done_callback(lambda _: guest.slow_commands.release())


@contextmanager
def _refusing(name: str, reply: Reply) -> Iterator[None]:
    """Whatever goes wrong is answered in words."""
    try:
        yield
        return
    except Refusal as refusal:
        why = str(refusal)
    except (msgspec.ValidationError, UnicodeError) as error:
        why = f"That {name} is malformed: {error}"
    except Exception:  # our fault, but its sender is waiting
        log.exception("A guest's %s could not be served.", name)
        why = "The server could not do that. Its log says why."
    reply(Result(False, readable(why), None))
