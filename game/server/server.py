"""The Socket.IO server. It runs on the one loop that touches the world."""

import asyncio
import inspect
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec
import socketio
from aiohttp import web

from game import protocol
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.protocol import Result, ToClient, ToServer
from game.server.actions import ActionLists
from game.server.gate import HOST_KEY, Barred, CodeNeeded, Gate, keep_web_pages_out, read_auth
from game.server.guests import Guest, encoded
from game.server.oversight import Oversight
from game.server.sight import Sight
from game.server.topics import Command, Topics
from game.server.views import motion_row
from game.server.villagers import check_no_wish_waits, villagers

MOST_GUESTS = 500
MESSAGE_BYTES = 64_000
RESULTS_KEPT = 64  # for each soul, to answer a repeated action id
LONGEST_LEAP = 1.0  # seconds: a machine that was asleep does not make up the time

log = logging.getLogger(__name__)


class Server:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.guests: dict[str, Guest] = {}  # by soul
        self.gate = Gate(engine.world.players)
        self.topics = Topics(self.guests)
        self.on_playing: list[Callable[[str, bool], None]] = []
        """Told of each soul that a player takes in hand (True) or lets go (False)."""
        self._oversight = Oversight(engine.world, self.guests, self._hand_over)
        self.topics.commands |= self._oversight.commands | {
            "villagers": Command(lambda soul, args: villagers(engine.world)),
            "takeOver": Command(self._take_over),
        }
        self._by_sid: dict[str, Guest] = {}
        self._sight, self._actions = Sight(engine), ActionLists(engine)
        self._results: defaultdict[str, dict[str | int, Result]] = defaultdict(dict)
        self._synced = time.monotonic()
        self._errands: set[asyncio.Future[Any]] = set()
        self._sio = _SocketIo(async_mode="aiohttp", async_handlers=False, max_http_buffer_size=MESSAGE_BYTES)
        self._sio.on("connect", self._connect)
        self._sio.on("disconnect", self._disconnect)
        self._sio.on(ToServer.PERFORM, self._perform)
        self._sio.on(ToServer.STATE, self._request_state)
        self._sio.on(ToServer.COMMAND, self._command)
        app = web.Application(middlewares=[keep_web_pages_out])
        app.router.add_get("/health", self._health)
        self._sio.attach(app)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)

    async def listen(self, address: str, port: int) -> int:
        """Start listening, and return the port. Raises OSError if it is taken."""
        if self._runner.server is None:
            await self._runner.setup()
        await web.TCPSite(self._runner, address, port).start()
        return int(self._runner.addresses[-1][1])

    async def close(self) -> None:
        for guest in list(self.guests.values()):
            self._dismiss(guest, "The host has closed this world.")
        await asyncio.gather(*self._errands)
        await asyncio.sleep(0.05)  # the goodbyes are still in their queues
        await self._sio.shutdown()
        await self._runner.cleanup()

    def keep_time(self) -> None:
        """Bring the world up to the present."""
        now = time.monotonic()
        passed, self._synced = now - self._synced, now
        self.engine.advance(self.engine.world.clock.time + min(passed, LONGEST_LEAP) * self._oversight.pace)

    def flush(self) -> None:
        """Tell the guests what has changed."""
        for guest in [guest for guest in self.guests.values() if guest.hopelessly_behind]:
            self._dismiss(guest, None)
        self._sight.flush(self._oversight.pace)
        self._actions.flush(self.guests.values())

    async def _health(self, request: web.Request) -> web.Response:
        return web.json_response({"version": protocol.VERSION, "players": len(self.guests)})

    def _connect(self, sid: str, environ: dict[str, Any], auth: Any = None) -> None:
        try:
            admitted = self.gate.admit(read_auth(auth), environ["aiohttp.request"].remote)
            if len(self.guests) >= MOST_GUESTS and admitted.key != HOST_KEY:
                raise Barred("This world is full.")
        except CodeNeeded as error:
            raise socketio.exceptions.ConnectionRefusedError(str(error), protocol.NEEDS_CODE) from None
        except Barred as error:
            raise socketio.exceptions.ConnectionRefusedError(str(error)) from None
        soul, self._oversight.pace = self.engine.join(admitted.key), 1
        # A reconnect arrives with a new sid, often before the old one has timed out.
        if earlier := self.guests.get(soul):
            self._dismiss(earlier, "This soul is now being played from somewhere else.")
        socket = self._sio.eio.sockets[self._sio.manager.eio_sid_from_sid(sid, "/")]
        guest = Guest(sid, admitted.key, soul, admitted.key == HOST_KEY, socket)
        self.guests[soul] = self._by_sid[sid] = guest
        log.info("%s has joined.", self.engine.world.entities[soul].name)
        asyncio.get_running_loop().call_soon(
            self._greet, guest, admitted.token
        )  # after the handshake's reply

    def _greet(self, guest: Guest, token: str) -> None:
        guest.send(encoded(ToClient.WELCOME, protocol.Welcome(protocol.VERSION, guest.host)))
        guest.send(encoded(ToClient.SOUL, guest.soul))
        guest.send(encoded(ToClient.TOKEN, token))
        self._actions.send(guest)
        self.topics.catch_up(guest)
        if guest.sid in self._by_sid:
            self._hand_over(guest)

    def _hand_over(self, guest: Guest) -> None:
        """A soul is its player's for as long as the player is connected and is not overseeing."""
        playing = guest.sid in self._by_sid and guest.gaze is None
        if not playing:
            self.keep_time()
            self.engine.halt(guest.soul)
        for listener in self.on_playing:
            listener(guest.soul, playing)

    def _take_over(self, soul: str, args: dict[str, Any]) -> None:
        guest, villager = self.guests[soul], str(args.get("soul"))
        check_no_wish_waits(self.engine.world, soul)
        self.keep_time()
        self.engine.take_over(guest.key, villager)
        self.engine.halt(soul)
        guest.soul, guest.gaze = villager, None
        self.guests[villager] = self.guests.pop(soul)
        guest.send(encoded(ToClient.SOUL, villager))
        self._hand_over(guest)
        self._actions.send(guest)
        self._sight.renew(guest)

    def _disconnect(self, sid: str, reason: object = None) -> None:
        if guest := self._by_sid.pop(sid, None):
            del self.guests[guest.soul]
            self._sight.forget(guest)
            self._actions.forget(guest)
            if guest.gaze is None:
                self._hand_over(guest)
            self._oversight.pace = 1
            log.info("%s has left.", self.engine.world.entities[guest.soul].name)

    def _dismiss(self, guest: Guest, why: str | None) -> None:
        """With no reason given, the guest's client will try to come back."""
        if why:
            guest.send(encoded(ToClient.GOODBYE, why))
        self._disconnect(guest.sid)
        errand = asyncio.ensure_future(guest.socket.close(wait=False, abort=not why))
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)

    def _request_state(self, sid: str, *_: Any) -> None:
        if guest := self._by_sid.get(sid):
            self._sight.watch(guest)

    def _perform(self, sid: str, message: Any = None, *_: Any) -> Any:
        guest, wants_ack = self._by_sid.get(sid), self._sio.wants_ack
        if guest is None:
            return None
        try:
            result = self._result_of(guest, msgspec.convert(message, protocol.Perform))
        except (msgspec.ValidationError, UnicodeError) as error:
            result = Result(False, f"That is not an action: {error}", None)
        if not wants_ack:
            guest.send(encoded(ToClient.RESULT, result))
        return msgspec.to_builtins(result)

    def _result_of(self, guest: Guest, action: protocol.Perform) -> Result:
        earlier, world = self._results[guest.soul], self.engine.world
        if action.id in earlier:
            return earlier[action.id]
        self.keep_time()
        before = world.entities[guest.soul].motion
        outcome = self.engine.use(guest.soul, action.artifact_id, action.args, as_host=guest.host)
        soul, artifact = world.entities[guest.soul], world.entities.get(action.artifact_id)
        row = None if soul.motion is before else motion_row(soul, world.clock.time)
        ready_at = artifact.binding.ready_at if outcome.success and artifact and artifact.binding else None
        result = Result(
            outcome.success, outcome.message.encode(errors="replace").decode(), row, ready_at or None
        )
        if action.id is not None:
            earlier[action.id] = result
            if len(earlier) > RESULTS_KEPT:
                del earlier[next(iter(earlier))]
        return result

    async def _command(self, sid: str, message: Any = None, *_: Any) -> Any:
        if (guest := self._by_sid.get(sid)) is None:
            return None
        try:
            answer = self.topics.call(guest, msgspec.convert(message, protocol.Command))
            result = Result(True, "", None, data=await answer if inspect.isawaitable(answer) else answer)
        except (Refusal, msgspec.ValidationError, UnicodeError) as error:
            result = Result(False, str(error), None)
        return msgspec.to_builtins(result)


class _SocketIo(socketio.AsyncServer):  # type: ignore[misc]
    """python-socketio does not tell a handler whether an ack was asked for."""

    wants_ack = False

    async def _handle_event(self, eio_sid: str, namespace: str, id: int | None, data: Any) -> None:
        self.wants_ack = id is not None
        await super()._handle_event(eio_sid, namespace, id, data)
