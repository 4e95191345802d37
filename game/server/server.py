"""The Socket.IO server. It runs on the one loop that touches the world."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from msgspec.structs import replace
from socketio.exceptions import ConnectionRefusedError as Refused

from game import protocol
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.protocol import ToClient, ToServer
from game.protocol.friends import Greeting, Hello
from game.server import limits
from game.server.actions import ActionLists
from game.server.door import LOOPBACK, Door
from game.server.gate import HOST_KEY, Barred, CodeNeeded, Gate, Pass, read_auth
from game.server.guests import Guest
from game.server.listening import Handler, Listening, Reply
from game.server.oversight import Oversight
from game.server.post import DISCONNECT, Post
from game.server.pulse import LONGEST_STRETCH, Pulse
from game.server.results import Results
from game.server.sight import Sight
from game.server.topics import Command, Topics
from game.server.villagers import check_no_wish_waits, villagers
from game.server.wire import Wire

log = logging.getLogger(__name__)


class Server:
    def __init__(self, engine: Engine, name: str) -> None:
        self.engine, self.name = engine, name
        self.guests: dict[str, Guest] = {}  # by soul
        self.gate, self.post, self.pulse = Gate(engine.world.players), Post(), Pulse(engine)
        self.topics = Topics(self.guests, self.post)
        self.arrive: Callable[[str, dict[str, Any]], str] = lambda key, arrival: engine.join(key)
        """Gives the soul for a key, or raises `Refusal`."""
        self.on_playing: list[Callable[[str, bool], None]] = []
        """Told of each soul that a player takes in hand (True) or lets go (False)."""
        self.vitals: dict[str, Callable[[], object]] = {}
        """More for `/health` to tell. Anyone who can reach the port can read it."""
        self._oversight = Oversight(engine.world, self.guests, self._hand_over)
        self.topics.commands |= self._oversight.commands | {
            "villagers": Command(lambda soul, args: villagers(engine.world)),
            "takeOver": Command(self._take_over),
        }
        self._sight, self._actions = Sight(engine, self.post), ActionLists(engine, self.post)
        self._results = Results(engine, self.guests, self.keep_time)
        handlers: dict[str, Handler] = {
            ToServer.STATE: lambda guest, _: self._sight.watch(guest),
            ToServer.FRIENDS: lambda guest, _: setattr(guest, "follows_friends", True),
            ToServer.COMMAND: lambda guest, sent: self.topics.call(
                guest, msgspec.convert(sent, protocol.Command)
            ),
        }
        self._listening = Listening(self.post, self._perform, handlers, self.dismiss)
        self._wire = Wire(self._listening.hear, self._listening.refuse)
        self._wire.on("connect", self._connect)
        self._wire.on("disconnect", self._disconnect)
        self.door = Door(self._wire, self.health, self._hello)
        self._by_sid: dict[str, Guest] = {}
        self._run = secrets.token_hex(8)
        self._turnstile, self._closing = asyncio.Lock(), False
        self._errands: set[asyncio.Future[Any]] = set()
        engine.on_commit.append(self._notice)

    @property
    def host_name(self) -> str:
        """That of the host's soul, while the host is connected."""
        entities = self.engine.world.entities
        name = next((entities[soul].name for soul, guest in self.guests.items() if guest.host), "")
        return str(self.post.censored(name[:60]))

    async def close(self) -> None:
        self._closing = True
        self._listening.close()
        self.door.shut()
        for guest in list(self.guests.values()):
            self.dismiss(guest, protocol.CLOSED)
        await asyncio.gather(*self._errands)
        await asyncio.sleep(0.05)  # the goodbyes are still in their queues
        await self._wire.shutdown()
        await self.door.close()

    def keep_time(self, stretch: float = LONGEST_STRETCH) -> None:
        self.pulse.keep_time(self._oversight.pace, stretch)

    def flush(self) -> None:
        """Tell the guests what has changed, as far as it is due."""
        self._sight.flush(self._oversight.pace)
        self._actions.flush(self.guests)

    def drop_laggards(self) -> None:
        for guest in [guest for guest in self.guests.values() if guest.line.hopelessly_behind]:
            self.dismiss(guest, None)

    def resend(self) -> None:
        """Send every guest its whole view, its actions and its feeds again."""
        for guest in self.guests.values():
            self._sight.renew(guest)
            self._actions.forget(guest)
            self._actions.send(guest)
            self.topics.catch_up(guest)

    def dismiss(self, guest: Guest, why: str | None) -> None:
        """With no reason given, or with `CLOSED`, the guest's client will try to come back."""
        if why:
            guest.send(self.post.event(ToClient.GOODBYE, why))
        if why not in (None, protocol.CLOSED):
            guest.send(DISCONNECT)
        self._disconnect(guest.sid, why or "too far behind")
        errand = asyncio.ensure_future(guest.line.close(at_once=not why))
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)

    def health(self) -> dict[str, Any]:
        told = {name: look() for name, look in self.vitals.items()}
        return {"version": protocol.VERSION, "players": len(self.guests), **self.pulse.health(), **told}

    def _hello(self, greeting: Greeting, address: str) -> Hello:
        proofs = self.gate.proofs(greeting, address)
        return Hello(protocol.VERSION, self.name, len(self.guests), address, proofs, self.host_name)

    async def _connect(self, sid: str, environ: dict[str, Any], sent: Any = None) -> None:
        address = environ["aiohttp.request"].remote
        while not self.gate.may_try(address):
            await asyncio.sleep(1 / limits.ARRIVALS_A_SECOND)
            if self._wire.line_of(sid) is None:
                raise Refused
        try:
            auth = read_auth(sent)
            admitted = self.gate.admit(auth, address)
            # Making a soul takes a while. One at a time, with a short rest after each, leaves time for play.
            await self._turnstile.acquire()
            began = time.monotonic()
            try:
                self._let_in(sid, admitted, auth)
            finally:
                asyncio.get_running_loop().call_later((time.monotonic() - began) / 4, self._turnstile.release)
        except (Barred, Refusal) as error:
            log.info("%s was turned away: %s", address, error)
            raise Refused(str(error), *[protocol.NEEDS_CODE] * isinstance(error, CodeNeeded)) from None

    def _let_in(self, sid: str, admitted: Pass, auth: protocol.Auth) -> None:
        world, is_host = self.engine.world, admitted.key == HOST_KEY
        if self._closing or (line := self._wire.line_of(sid)) is None:
            raise Barred(protocol.CLOSED)
        if self.door.address == LOOPBACK and not limits.is_this_machine(line.address):
            raise Barred(protocol.CLOSED)  # its line was opened just before the world was closed to friends
        # A reconnect arrives with a new sid, often before the old one has timed out.
        if earlier := next((guest for guest in self.guests.values() if guest.key == admitted.key), None):
            self.dismiss(earlier, "This soul is now being played from somewhere else.")
        elif len(self.guests) >= limits.MOST_GUESTS and not is_host:
            raise Barred("This world is full. Try again when someone has left.")
        soul, self._oversight.pace = self.arrive(admitted.key, auth.arrival), 1
        guest = Guest(sid, admitted.key, soul, is_host, line)
        self.guests[soul] = self._by_sid[sid] = self._listening.guests[line] = guest
        self._results.came(guest)
        log.info(
            "%s has joined from %s. %d playing.", world.entities[soul].name, line.address, len(self.guests)
        )
        asyncio.get_running_loop().call_soon(
            self._greet, guest, admitted.token
        )  # after the handshake's reply

    def _greet(self, guest: Guest, token: str) -> None:
        if guest.sid not in self._by_sid:
            return
        try:
            welcome = protocol.Welcome(protocol.VERSION, guest.host, self._run)
            guest.send(self.post.event(ToClient.WELCOME, welcome, wordless=True))
            guest.send(self.post.event(ToClient.SOUL, guest.soul, wordless=True))
            guest.send(self.post.event(ToClient.TOKEN, token, wordless=True))
            self._actions.send(guest)
            self.topics.catch_up(guest)
            self._hand_over(guest)
        except Exception:  # our fault, but a guest who is half greeted would wait for ever
            log.exception("A guest could not be greeted.")
            self.dismiss(guest, "The world could not let you in. Its log says why. Try again.")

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
        guest.send(self.post.event(ToClient.SOUL, villager, wordless=True))
        self._hand_over(guest)
        self._actions.send(guest)
        self._sight.renew(guest)

    def _disconnect(self, sid: str, reason: object = None) -> None:
        if guest := self._by_sid.pop(sid, None):
            del self.guests[guest.soul], self._listening.guests[guest.line]
            self._sight.forget(guest)
            self._actions.forget(guest)
            self._results.left(guest)
            name = self.engine.world.entities[guest.soul].name
            log.info("%s has left (%s). %d playing.", name, str(reason).rstrip("."), len(self.guests))
            if guest.gaze is None:
                self._hand_over(guest)
            self._oversight.pace = 1

    def _perform(self, guest: Guest, sent: Any, reply: Reply) -> Awaitable[None] | None:
        action = msgspec.convert(sent, protocol.Perform)
        return self._results.perform(guest, replace(action, args=self.post.incoming(action.args)), reply)

    def _notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if old and not (new and new.player) and (old.player or not new):
                self.topics.forget(old.id)
