"""Opens the overseer's sheets, each with what the server has to say at that moment."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.client.controls.acting import Acting
from game.client.overseer.annals import annals
from game.client.overseer.bonds import Bonds
from game.client.overseer.eye import Eye
from game.client.sheets.gallery import Exhibit, Gallery
from game.client.sheets.sheet import Sheet
from game.client.shell import Shell
from game.client.visit import Answer, Visit
from game.protocol import Look, PlaceView
from game.protocol.souls import Entry, Neighbour


class Powers:
    def __init__(self, shell: Shell, visit: Visit, eye: Eye, follow: Callable[[str], None]) -> None:
        self._shell, self._visit, self._eye, self._follow = shell, visit, eye, follow

    def souls(self) -> None:
        def sheet(folk: list[Neighbour]) -> Sheet:
            exhibits = [
                Exhibit(soul.id, soul.look, "• " * soul.player + soul.name, partial(self._follow, soul.id))
                for soul in sorted(folk, key=lambda soul: (not soul.player, soul.name))
            ]
            return Gallery("👥 Souls", "Tap one to follow it. A dot marks a player's.", exhibits)

        self._open("folk", list[Neighbour], sheet)

    def bonds(self) -> None:
        self._open("folk", list[Neighbour], lambda folk: Bonds(folk, self._follow, self._eye.following))

    def chronicle(self) -> None:
        export, clock = partial(self._export, "exportChronicle"), self._visit.view.clock
        self._open(
            "chronicle", list[Entry], lambda entries: annals(entries, clock.now(), self._follow, export)
        )

    def places(self) -> None:
        def sheet(places: list[PlaceView]) -> Sheet:
            exhibits = [
                Exhibit(place.id, Look(place.icon or "🗺️"), place.name, partial(self._eye.go_to, place.id))
                for place in places
            ]
            return Gallery("🗺️ Places", "Tap one to look into it.", exhibits)

        self._open("places", list[PlaceView], sheet)

    def nudges(self, acting: Acting) -> None:
        exhibits = [
            Exhibit(each.artifact_id, each.look, each.name, partial(acting.start, each), each.description)
            for each in self._visit.in_slot("nudge")
        ]
        self._shell.open(Gallery("🪄 Nudges", "Artifacts that only the host can use.", exhibits))

    def export_memory(self, soul: str) -> None:
        self._export("exportMemory", soul=soul)

    def _export(self, command: str, **args: Any) -> None:
        def answered(path: str | None) -> None:
            if path is not None:
                self._shell.tell("Saved as", path)

        self._visit.fetch(command, str, answered, **args)

    def _open(self, command: str, kind: type[Answer], sheet: Callable[[Answer], Sheet]) -> None:
        def answered(answer: Answer | None) -> None:
            if answer is not None:
                self._shell.open_once(sheet(answer))

        self._visit.fetch(command, kind, answered)
