"""Opening a world to friends, seeing who has come, and removing a guest."""

import asyncio
import logging
import time
from itertools import islice
from typing import Any

from game.engine.errors import Refusal
from game.host.lan import network
from game.host.lan.beacon import Beacon
from game.host.venue import Venue
from game.protocol import CLOSED
from game.protocol.friends import Friend, Invitation, Invited, title_of
from game.server.door import EVERYWHERE, LOOPBACK
from game.server.gate import HOST_KEY
from game.server.limits import is_this_machine
from game.server.topics import Command

TELL_EVERY = 1.0  # seconds
HINT_AFTER = 30.0  # before the log mentions the firewall
MOST_FRIENDS, MOST_AWAY = 50, 30

log = logging.getLogger(__name__)


def attach(venue: Venue) -> None:
    friends = _Friends(venue)
    venue.commands.update(
        openToFriends=Command(friends.open, host_only=True),
        closeToFriends=Command(friends.close, host_only=True),
        removeGuest=Command(friends.remove, host_only=True),
    )
    venue.each_tick.append(friends.step)
    venue.cleanup.push_async_callback(friends.go_dark)


class _Friends:
    def __init__(self, venue: Venue) -> None:
        self._server, self._engine, self._world = venue.server, venue.realm.engine, venue.realm.world
        self._beacon: Beacon | None = None
        self._anyone_came = False
        self._told_at, self._hint_at = 0.0, float("inf")
        self._invitation: Invitation | None = None
        self._friends: list[Friend] = []
        self._followers: set[str] = set()

    async def open(self, soul: str, args: dict[str, Any]) -> None:
        if network.is_forbidden():
            raise Refusal(network.FORBIDDEN)
        await self._listen(EVERYWHERE)

    async def close(self, soul: str, args: dict[str, Any]) -> None:
        await self._listen(LOOPBACK)
        for guest in list(self._server.guests.values()):
            if not is_this_machine(guest.line.address):
                self._server.dismiss(guest, CLOSED)
        await self.go_dark()

    async def go_dark(self) -> None:
        beacon, self._beacon = self._beacon, None
        self._told_at, self._hint_at = 0.0, float("inf")
        if beacon:
            await asyncio.to_thread(beacon.close)

    def remove(self, soul: str, args: dict[str, Any]) -> None:
        """Its token is forgotten, and the codes change. Its soul lives on, as one whose player is away."""
        removed, players = str(args.get("soul")), self._world.players
        key = next((key for key, each in players.items() if each == removed and key != HOST_KEY), None)
        if key is None:
            raise Refusal("That is none of this world's guests.")
        if guest := self._server.guests.get(removed):
            self._server.dismiss(guest, "The host has removed you from this world.")
        with self._engine.upkeep():
            players.put(key, None)
        (gate := self._server.gate).change_codes()
        self._told_at = 0.0
        log.info(
            "A guest was removed. The code is now %s, and the kiosk code %s.", gate.code, gate.kiosk_code
        )

    def step(self) -> None:
        now, door = time.monotonic(), self._server.door
        if door.address == EVERYWHERE and self._beacon is None:
            self._beacon, self._anyone_came = Beacon(self._server.name, door.port), False
            self._told_at, self._hint_at = 0.0, now + HINT_AFTER
            log.info(
                "A kiosk on another machine joins with the kiosk code, %s.", self._server.gate.kiosk_code
            )
        if now - self._told_at < TELL_EVERY:
            return
        self._told_at, guests = now, self._server.guests.values()
        self._anyone_came = self._anyone_came or not all(is_this_machine(g.line.address) for g in guests)
        if now > self._hint_at and not self._anyone_came:
            self._hint_at = float("inf")
            log.info("Nobody has come yet. %s", network.firewall_hint(door.port))
        if any(guest.host for guest in guests) and (invitation := self._invite()) != self._invitation:
            self._invitation = invitation
            self._server.topics.tell_host("invitation", invitation)
        self._tell_whereabouts()

    async def _listen(self, address: str) -> None:
        door = self._server.door
        try:
            if door.address != address:
                await door.open(address, door.port)
        except OSError:
            raise Refusal(f"Another program is using port {door.port}. Start again with --port.") from None

    def _invite(self) -> Invitation:
        guests, entities, port = self._server.guests, self._world.entities, self._server.door.port
        here = [
            Invited(soul, entities[soul].name, guest.line.address)
            for soul, guest in guests.items()
            if not guest.host
        ]
        known = {soul for key, soul in self._world.players.items() if key != HOST_KEY} - guests.keys()
        absent = sorted(self._world.absent(), key=lambda soul: -soul.away.since if soul.away else 0)
        away = [Invited(soul.id, soul.name) for soul in absent if soul.id in known]
        visitors = (*here, *away[:MOST_AWAY])
        if self._beacon is None:
            return Invitation(False, visitors=visitors)
        addresses = tuple(f"{address.ip}:{port}" for address in self._beacon.addresses)
        hint = "" if self._anyone_came else network.firewall_hint(port)
        gate, title = self._server.gate, title_of(self._server.name, self._server.host_name)
        return Invitation(True, gate.code, addresses, visitors, hint, title, gate.kiosk_code)

    def _tell_whereabouts(self) -> None:
        followers = [guest for guest in self._server.guests.values() if guest.follows_friends]
        souls = (self._world.entities[soul] for soul in self._server.guests if followers)
        placed = (Friend(s.id, s.name, s.place, (s.x, s.y)) for s in souls if s.player and s.place)
        friends = list(islice(placed, MOST_FRIENDS))
        friends = friends if len(friends) > 1 else []
        untold = [g for g in followers if friends != self._friends or g.sid not in self._followers]
        self._server.topics.feed("players", friends, untold)
        self._friends, self._followers = friends, {guest.sid for guest in followers}
