"""What a hosted world does for those who arrive: a player's guise, and a kiosk's visitors and view."""

import random
import time
from concurrent.futures import Future
from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine.errors import Refusal
from game.engine.players import is_villager
from game.engine.records import Entity
from game.host.launching.kiosk import CLEAN
from game.host.parts.visitors import KIOSK, Visitors, is_stand_in
from game.host.saves import backups
from game.host.venue import Venue
from game.protocol import Gaze
from game.protocol.visitors import Arrival, Spotlight, name_objection
from game.server.topics import Command

ABANDONED_SECONDS = 300  # after which the visitor of a kiosk that has gone silent is seen off
_LOOK_EVERY = 5.0
_COMPANY = 6  # tiles


def attach(venue: Venue) -> None:
    kiosks = Kiosks(venue)
    venue.server.arrive = kiosks.arrive
    venue.commands["spotlight"] = Command(kiosks.spotlight)
    venue.each_tick.append(kiosks.step)


class Kiosks:
    def __init__(self, venue: Venue) -> None:
        self._venue, self._world = venue, venue.realm.world
        self._visitors = Visitors(venue.realm)
        self._looked = time.monotonic()
        self._copying: Future[None] | None = None

    def arrive(self, key: str, sent: dict[str, Any]) -> str:
        try:
            arrival = msgspec.convert(sent, Arrival)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(f"auth.arrival cannot be read: {error}") from None
        if arrival.guise and name_objection(arrival.guise.name):
            arrival = replace(arrival, guise=None)
        soul = self._visitors.arrive(key, arrival)
        if arrival.kiosk and not arrival.visit:
            self._keep_clean_copy()
        return soul

    def spotlight(self, soul: str, args: dict[str, Any]) -> Spotlight:
        """Move a kiosk's view to another villager, most likely one who is busy, in company, or has wished."""
        world, guest = self._world, self._venue.server.guests[soul]
        if not is_stand_in(world.entities[soul]):
            raise Refusal("Only a kiosk that has no visitor can watch the villagers.")
        folk = [each for each in world.souls() if each.place and is_villager(each)]
        others = [each for each in folk if not (guest.gaze and guest.gaze.soul == each.id)] or folk
        if not others:
            guest.gaze = Gaze(place=min(world.places, key=lambda place: world.places[place].number))
            return Spotlight()
        [chosen] = random.choices(others, [self._interest(each) for each in others])
        guest.gaze = Gaze(chosen.id)
        return Spotlight(
            chosen.id,
            chosen.name,
            chosen.goal.text if chosen.goal else "",
            chosen.description.partition(". ")[0],
            self._wished(chosen),
        )

    def step(self) -> None:
        self._visitors.step()
        if time.monotonic() > self._looked + _LOOK_EVERY:
            self._looked = time.monotonic()
            self._visitors.sweep()
            for key in self._visitors.abandoned(ABANDONED_SECONDS):
                if self._world.players[key] not in self._venue.server.guests:
                    self._visitors.see_off(key)

    def _keep_clean_copy(self) -> None:
        """The world as the first kiosk found it, for the operator to go back to."""
        realm = self._venue.realm
        under_way = self._copying and not self._copying.done()
        if not (under_way or (clean := backups.kept(realm.folder, CLEAN)).exists()):
            self._copying = realm.keeper.export(clean)

    def _interest(self, soul: Entity) -> float:
        company = sum(
            each.kind == "soul" for each in self._world.around(soul.place, soul.x, soul.y, _COMPANY)
        )
        busy = bool(soul.goal) + (soul.busy_until > self._world.clock.time)
        return min(company, 4) * (1 + busy + 3 * bool(self._wished(soul)))

    def _wished(self, soul: Entity) -> str:
        """The name of a past visitor's artifact, which shows passers-by what the game is for."""
        wished = [each.name for each in self._world.held(soul.id) if each.binding and each.binding.proof]
        return wished[-1] if wished and KIOSK in soul.stats else ""
