"""The host's power to look anywhere, and to change how fast time passes while nobody else is here."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from game import protocol
from game.engine.errors import Refusal
from game.engine.limits import FARTHEST
from game.engine.world import World
from game.server.guests import Guest
from game.server.topics import Command


class Oversight:
    def __init__(self, world: World, guests: Mapping[str, Guest], changed: Callable[[Guest], None]) -> None:
        """`changed` is told when the host begins or ceases to oversee."""
        self._world, self._guests, self._changed = world, guests, changed
        self.pace = 1
        self.commands = {
            "watch": Command(self._watch, host_only=True),
            "unwatch": Command(self._unwatch, host_only=True),
            "pace": Command(self._set_pace, host_only=True),
        }

    def _watch(self, soul: str, args: dict[str, Any]) -> None:
        gaze, guest = msgspec.convert(args, protocol.Gaze), self._guests[soul]
        if gaze.soul and gaze.soul not in self._world.entities:
            raise Refusal("That soul is gone.")
        if not gaze.soul and (gaze.place not in self._world.places or max(map(abs, gaze.at)) > FARTHEST):
            raise Refusal("There is no such place.")
        before, guest.gaze = guest.gaze, gaze
        if before is None:
            self._changed(guest)

    def _unwatch(self, soul: str, args: dict[str, Any]) -> None:
        guest = self._guests[soul]
        before, guest.gaze, self.pace = guest.gaze, None, 1
        if before:
            self._changed(guest)

    def _set_pace(self, soul: str, args: dict[str, Any]) -> None:
        pace = args.get("pace")
        if type(pace) is not int or pace not in protocol.PACES:
            raise Refusal(f"pace must be one of: {', '.join(map(str, protocol.PACES))}.")
        if pace != 1 and len(self._guests) > 1:
            raise Refusal("Time keeps its pace while anyone else is playing.")
        self.pace = pace
