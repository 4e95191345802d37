"""The commands with which a host reads a world's souls and its chronicle, and saves them as files."""

import re
import time
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from game.engine.errors import Refusal
from game.engine.players import is_villager
from game.engine.records import Entity, Line
from game.host import paths
from game.host.realm import Realm
from game.minds.worth import is_wild
from game.protocol import PlaceView
from game.protocol.souls import Entry, Neighbour, Report
from game.server import views
from game.server.topics import Command

EXPORT_VERSION = 1
MOST_FOLK = 200


def exports() -> Path:
    return paths.worlds().with_name("exports")


class Overseeing:
    def __init__(self, realm: Realm) -> None:
        self._realm, self._world = realm, realm.world

    def commands(self) -> dict[str, Command]:
        return {
            "places": Command(lambda soul, args: self._places(), host_only=True),
            "folk": Command(lambda soul, args: self._folk(), host_only=True),
            "report": Command(lambda soul, args: self._report(args), host_only=True),
            "chronicle": Command(lambda soul, args: self._chronicle(), host_only=True),
            "exportChronicle": Command(lambda soul, args: self._export_chronicle(), host_only=True),
            "exportMemory": Command(lambda soul, args: self._export_memory(args), host_only=True),
        }

    def _places(self) -> list[PlaceView | None]:
        places = self._world.places
        return [views.place_view(self._world, key) for key in sorted(places, key=lambda k: places[k].number)]

    def _folk(self) -> list[Neighbour]:
        """Creatures are left out: they come and go by the hundred."""
        folk = [soul for soul in self._world.souls() if soul.place and not is_wild(soul)][:MOST_FOLK]
        known = {soul.id for soul in folk}
        return [
            Neighbour(
                soul.id,
                soul.name,
                views.look_view(soul.look),
                soul.player,
                {other: round(liking, 2) for other, liking in soul.opinions.items() if other in known},
            )
            for soul in folk
        ]

    def _report(self, args: dict[str, Any]) -> Report:
        soul = self._soul(args)
        return msgspec.convert(self._realm.minds.report(soul.id) | {"free": is_villager(soul)}, Report)

    def _chronicle(self) -> list[Entry]:
        souls = {soul.id for soul in self._world.souls() if soul.place}
        return [
            Entry(line.time, line.text, line.soul if line.soul in souls else "") for line in self._lines()
        ]

    def _lines(self) -> list[Line]:
        return [self._world.chronicle[key] for key in sorted(self._world.chronicle, key=int)]

    def _export_chronicle(self) -> str:
        return self._export("chronicle", {"chronicle": self._lines()})

    def _export_memory(self, args: dict[str, Any]) -> str:
        soul = self._soul(args)
        return self._export(f"memory of {soul.name}", {"soul": self._realm.minds.report(soul.id)})

    def _export(self, subject: str, content: dict[str, Any]) -> str:
        """Write a new file, and return its path. A model may have chosen the words in `subject`."""
        world = self._realm.folder.resolve().name
        whole = {"version": EXPORT_VERSION, "world": world, "time": self._world.clock.time, **content}
        stem = "-".join(re.findall(r"\w+", f"{world[:24]} {subject[:34]} {time.strftime('%Y %m %d')}"))
        files = (exports() / f"{stem}-{number}.json" for number in count(1))
        try:
            file = next(file for file in files if not file.exists())
            paths.write_private(file, msgspec.json.format(msgspec.json.encode(whole)).decode())
        except OSError as error:
            raise Refusal(f"Nothing can be saved in {exports()}: {error.strerror}.") from None
        return str(file)

    def _soul(self, args: dict[str, Any]) -> Entity:
        soul = self._world.entities.get(str(args.get("soul")))
        if soul is None or soul.kind != "soul":
            raise Refusal("That soul is gone.")
        return soul
