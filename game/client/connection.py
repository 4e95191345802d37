"""The Socket.IO link to a world. It runs on its own thread and leaves checked messages in an inbox."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, repeat
from queue import SimpleQueue
from typing import Annotated, Any

import msgspec

from game.client.launcher import LaunchError, Ticket
from game.protocol import (
    CLOSED,
    NEEDS_CODE,
    VERSION,
    Action,
    Activity,
    Auth,
    Feed,
    Id,
    Message,
    Perform,
    Result,
    State,
    Text,
    ToClient,
    ToServer,
    Welcome,
    other_version,
)

log = logging.getLogger(__name__)

CONNECT_SECONDS = 8
RETRY_SECONDS = (0.2, 0.5, 1.0)
SILENCE_SECONDS = 2.5  # past when the server's next ping was due, after which the link is taken for dead
MOST_UNANSWERED, RESEND_SECONDS = 48, 300  # both within what a server remembers of a guest's actions
MOST_UNREAD = 20_000  # messages
LINK_DOWN = "The link is down. Reconnecting…"
HOST_GONE = f"{CLOSED} You will be let back in when it opens again."
OUT_OF_REACH = Result(False, "The world is out of reach for now.", None)
GARBLED = Result(False, "The world's answer could not be read.", None)
UNSURE = Result(False, "The link dropped before the world could answer.", None)
_PAYLOADS: dict[ToClient, Any] = {
    ToClient.WELCOME: Welcome,
    ToClient.SOUL: Id,
    ToClient.TOKEN: Id,
    ToClient.ACTIONS: Annotated[list[Action], msgspec.Meta(max_length=2000)],
    ToClient.STATE: State,
    ToClient.FEED: Feed,
    ToClient.DEBUG: Activity,
    ToClient.GOODBYE: Text,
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
    trouble: str = LINK_DOWN  # what to say meanwhile


News = Received | Answered | Dropped


@dataclass(eq=False)
class _Question:
    event: ToServer
    message: Message
    then: Callable[[Result], None]
    at: float = field(default_factory=time.monotonic)

    @property
    def repeatable(self) -> bool:
        return isinstance(self.message, Perform) and self.message.id is not None


class Connection:
    def __init__(self, ticket: Ticket) -> None:
        self.inbox: SimpleQueue[News] = SimpleQueue()
        self._ticket = ticket
        self._welcome: Welcome | None = None
        self._farewell: str | None = None
        self._needs_code = self._host_gone = False
        self._client: Any = None  # once welcomed
        self._unanswered: list[_Question] = []
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="connection", daemon=True)
        self._thread.start()

    def send(self, event: ToServer, message: Message, then: Callable[[Result], None]) -> None:
        """`then` comes back through the inbox with the result, once.

        If the link drops first, an action with an id is sent again, and anything else is said to have failed.
        """
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(self._ask(_Question(event, message, then)), self._loop)

    def close(self) -> None:
        if not self._loop.is_closed():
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
        while True:
            await self._visit()
            if self._farewell is None and self._welcome is None:
                self._farewell = f"No world answered at {self._ticket.url}. Is the address right?"
            self._give_up(lambda question: not question.repeatable)
            if self._farewell is None:
                self.inbox.put(Dropped(trouble=HOST_GONE if self._host_gone else LINK_DOWN))
                await self._find_again()
            if self._farewell is not None:
                self.inbox.put(Dropped(self._farewell, self._needs_code))
                return

    async def _find_again(self) -> None:
        """Wait until the world is found, wherever it is by now."""
        for pause in chain(RETRY_SECONDS, repeat(RETRY_SECONDS[-1])):
            await asyncio.sleep(pause)
            if (renew := self._ticket.renew) is None:
                return
            try:
                if found := await asyncio.to_thread(renew, self._ticket.url):
                    self._ticket = replace(self._ticket, url=found.url, token=found.token)
                    return
            except LaunchError as error:
                self._farewell = str(error)
                return

    async def _visit(self) -> None:
        """Connect, and wait until that connection ends."""
        # Imported on this thread because they take longer than all that the first frame needs.
        import aiohttp
        import socketio

        ended, ticket = asyncio.Event(), self._ticket
        async with aiohttp.ClientSession(middlewares=[_follow_no_redirect]) as http:
            client = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=http)
            for event in _PAYLOADS:
                client.on(event, partial(self._receive, event, client, ended))
            client.on("connect_error", self._refused)
            client.on("disconnect", lambda *_: ended.set())
            auth = msgspec.to_builtins(Auth(ticket.code, ticket.token, arrival=ticket.arrival))
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    await client.connect(
                        ticket.url, auth=auth, transports=["websocket"], wait_timeout=CONNECT_SECONDS
                    )
                client.eio.ping_timeout = SILENCE_SECONDS
                await client.emit(ToServer.STATE)
                await client.emit(ToServer.FRIENDS)
                await ended.wait()
            except Exception as error:  # whatever answers may say anything at all
                log.info("No connection to %s: %r", ticket.url, error)
            finally:
                self._client = None
                with contextlib.suppress(Exception):
                    await asyncio.wait_for(client.disconnect(), 0.3)  # over a dead link it would never end

    async def _ask(self, question: _Question) -> None:
        if len(self._unanswered) >= MOST_UNANSWERED or not (self._client or question.repeatable):
            self.inbox.put(Answered(OUT_OF_REACH, question.then))
        else:
            self._unanswered.append(question)
            await self._emit(question)

    async def _emit(self, question: _Question) -> None:
        def answered(answer: Any = None, *_: Any) -> None:
            if question in self._unanswered:
                self._unanswered.remove(question)
                self.inbox.put(Answered(_checked(question.event, answer, Result) or GARBLED, question.then))

        if self._client is not None and self._client.namespaces:
            await self._client.emit(question.event, msgspec.to_builtins(question.message), callback=answered)

    def _give_up(self, on: Callable[[_Question], bool]) -> None:
        for question in list(filter(on, self._unanswered)):
            self._unanswered.remove(question)
            self.inbox.put(Answered(UNSURE, question.then))

    def _refused(self, refusal: Any = None, *_: Any) -> None:
        # A server's refusal is an object with a message; a failure to reach it is a bare string.
        if isinstance(refusal, dict) and not (self._welcome and refusal.get("message") == CLOSED):
            self._farewell = str(refusal.get("message", "The world refused the connection."))[:400]
            self._needs_code = refusal.get("data") == NEEDS_CODE

    async def _receive(
        self, event: ToClient, client: Any, ended: asyncio.Event, data: Any = None, *_: Any
    ) -> None:
        payload = _checked(event, data, _PAYLOADS[event])
        if payload is None:
            return
        if event is ToClient.TOKEN:
            self._keep_token(payload)
        elif event is ToClient.GOODBYE:
            self._host_gone, self._farewell = payload == CLOSED, None if payload == CLOSED else payload
        elif event is ToClient.WELCOME and payload.version != VERSION:
            self._farewell = other_version(payload.version)
        if self._farewell is not None or event is ToClient.GOODBYE or self.inbox.qsize() > MOST_UNREAD:
            ended.set()
            return
        self.inbox.put(Received(event, payload))
        if event is ToClient.WELCOME:
            await self._begin(client, payload)

    async def _begin(self, client: Any, welcome: Welcome) -> None:
        # A world that was closed meanwhile has forgotten which actions it did, and might do one twice.
        reopened = self._welcome is not None and self._welcome.run != welcome.run
        self._give_up(lambda question: reopened or time.monotonic() - question.at > RESEND_SECONDS)
        self._welcome, self._host_gone = welcome, False
        self._client = client
        for question in list(self._unanswered):
            await self._emit(question)

    def _keep_token(self, token: str) -> None:
        if not (self._welcome and self._welcome.host):
            self._ticket = replace(self._ticket, token=token)
        try:
            self._ticket.remember(token)
        except OSError as error:
            log.warning("This soul cannot be found again after you leave: %s", error)


async def _follow_no_redirect(request: Any, handler: Any) -> Any:
    """Or a server could send this client to any other address."""
    response = await handler(request)
    if 300 <= response.status < 400:
        response.close()
        raise OSError("It answered with a redirect.")
    return response


def _checked(event: str, data: Any, kind: Any) -> Any:
    try:
        # By way of JSON, which holds no NaN and no half of a surrogate pair.
        return msgspec.json.decode(msgspec.json.encode(data), type=kind)
    except (msgspec.MsgspecError, ValueError, OverflowError, RecursionError) as error:
        log.warning("Ignored a malformed %s: %s", event, error)
        return None
