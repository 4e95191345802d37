"""Leaving one's own soul to go on as a villager."""

from functools import partial

from game.client.art.colors import GOLD
from game.client.canvas import Canvas
from game.client.sheets.gallery import Exhibit, Gallery
from game.client.sheets.menu import Option
from game.client.sheets.pages import Row, paragraph
from game.client.sheets.reading import Reading
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol.souls import Report, Villager

_TERMS = (
    "Your wishes and wished artifacts come with you.",
    "Your present soul keeps all else and lives on by itself.",
    "You cannot go back to it.",
)


def choose_villager(shell: Shell, visit: Visit) -> None:
    def show(villagers: list[Villager] | None) -> None:
        if villagers == []:
            visit.notify("There is no villager whom you could play.", "refused")
        elif villagers:
            exhibits = [
                Exhibit(
                    each.id,
                    each.look,
                    each.name,
                    partial(confirm, shell, visit, each),
                    ", ".join(each.traits),
                )
                for each in villagers
            ]
            shell.open_once(Gallery("🎭 Play as a villager", "Tap one to read about it first.", exhibits))

    visit.fetch("villagers", list[Villager], show)


def confirm(shell: Shell, visit: Visit, villager: Villager | Report) -> None:
    def rows(canvas: Canvas, width: float) -> list[Row]:
        terms = [paragraph(canvas, width, term, 15, GOLD, mark="•") for term in _TERMS]
        return [paragraph(canvas, width, villager.history, 17), *terms]

    shell.open(
        Reading(
            f"🎭 Play as {villager.name}?",
            " · ".join(villager.traits),
            rows,
            Option("Stay as I am", lambda: None, bright=True),
            Option(f"Become {villager.name}", partial(visit.command, "takeOver", soul=villager.id)),
        )
    )
