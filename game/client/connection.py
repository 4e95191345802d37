"""The Socket.IO link to a world. It runs on its own thread and leaves checked messages in an inbox."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any

import msgspec

from game.client.launcher import Ticket
from game.protocol import (
    NEEDS_CODE,
    VERSION,
    Action,
    Activity,
    Auth,
    Feed,
    Message,
    Result,
    State,
    ToClient,
    ToServer,
    Welcome,
)

log = logging.getLogger(__name__)

CONNECT_SECONDS = 8
RETRY_SECONDS = (0.2, 0.5, 1.0, 2.0)
_PAYLOADS: dict[ToClient, Any] = {
    ToClient.WELCOME: Welcome,
    ToClient.SOUL: str,
    ToClient.TOKEN: str,
    ToClient.ACTIONS: list[Action],
    ToClient.STATE: State,
    ToClient.FEED: Feed,
    ToClient.DEBUG: Activity,
    ToClient.GOODBYE: str,
}


@dataclass(frozen=True)
class Received:
    event: ToClient
    payload: Any
    at: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Answered:
    result: Result
    then: Callable[[Result], None]


@dataclass(frozen=True)
class Dropped:
    """The link is down. With a `reason` it stays down; without, it is being tried again."""

    reason: str | None = None
    needs_code: bool = False


News = Received | Answered | Dropped


class Connection:
    def __init__(self, ticket: Ticket) -> None:
        self.inbox: SimpleQueue[News] = SimpleQueue()
        self._ticket = ticket
        self._token = ticket.token
        self._host = False
        self._welcomed = False
        self._farewell: str | None = None
        self._needs_code = False
        self._client: Any = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="connection", daemon=True)
        self._thread.start()

    def send(self, event: ToServer, message: Message, then: Callable[[Result], None]) -> None:
        """`then` comes back through the inbox with the result, unless the link drops first."""
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(
                self._emit(event, msgspec.to_builtins(message), then), self._loop
            )

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(timeout=2)
        if not self._thread.is_alive():
            self._loop.close()

    def _run(self) -> None:
        with contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        if leftovers := asyncio.all_tasks(self._loop):
            for task in leftovers:
                task.cancel()
            self._loop.run_until_complete(asyncio.wait(leftovers))

    async def _stay_connected(self) -> None:
        failures = 0
        while True:
            failures = 0 if await self._visit() else failures + 1
            if self._farewell is None and not self._welcomed:
                self._farewell = f"No world answered at {self._ticket.url}. Is the address right?"
            self.inbox.put(Dropped(self._farewell, self._needs_code))
            if self._farewell is not None:
                return
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])

    async def _visit(self) -> bool:
        """Connect, and wait until that connection ends. Says whether there was one."""
        # Imported on this thread because they take longer than all that the first frame needs.
        import aiohttp
        import socketio

        ended = asyncio.Event()
        async with aiohttp.ClientSession() as http:
            client = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=http)
            for event in _PAYLOADS:
                client.on(event, partial(self._receive, event, ended))
            client.on("connect_error", self._refused)
            client.on("disconnect", lambda *_: ended.set())
            auth = msgspec.to_builtins(Auth(self._ticket.code, self._token))
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    await client.connect(
                        self._ticket.url, auth=auth, transports=["websocket"], wait_timeout=CONNECT_SECONDS
                    )
                self._client = client
                await client.emit(ToServer.STATE)
                await ended.wait()
            except (socketio.exceptions.SocketIOError, aiohttp.ClientError, OSError, ValueError) as error:
                log.info("No connection to %s: %s", self._ticket.url, error)
                return False
            finally:
                self._client = None
                await client.disconnect()
        return True

    async def _emit(self, event: ToServer, payload: Any, then: Callable[[Result], None]) -> None:
        def answered(answer: Any = None, *_: Any) -> None:
            if (result := _checked(event, answer, Result)) is not None:
                self.inbox.put(Answered(result, then))

        if self._client is not None and self._client.connected:
            await self._client.emit(event, payload, callback=answered)

    def _refused(self, refusal: Any = None) -> None:
        # A server's refusal is an object with a message; a failure to reach it is a bare string.
        if isinstance(refusal, dict):
            self._farewell = str(refusal.get("message", "The world refused the connection."))
            self._needs_code = refusal.get("data") == NEEDS_CODE

    def _receive(self, event: ToClient, ended: asyncio.Event, data: Any = None, *_: Any) -> None:
        payload = _checked(event, data, _PAYLOADS[event])
        if payload is None:
            return
        if event is ToClient.WELCOME:
            self._welcomed, self._host = True, payload.host
            if payload.version != VERSION:
                self._farewell = "That world runs another version of Wishforge. Update both to the same one."
        elif event is ToClient.TOKEN:
            self._token = self._token if self._host else payload
            self._ticket.remember(payload)
        elif event is ToClient.GOODBYE:
            self._farewell = payload
        if self._farewell is not None:
            ended.set()
        self.inbox.put(Received(event, payload))


def _checked(event: str, data: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        log.warning("Ignored a malformed %s: %s", event, error)
        return None
