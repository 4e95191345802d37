"""Leaving one's own soul to go on as a villager."""

from functools import partial

from game.client.sheets.gallery import Exhibit, Gallery
from game.client.sheets.menu import Menu, Option
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol import Report, Villager

_TERMS = (
    "Your wishes and wished artifacts come with you. "
    "Your present soul keeps all else and lives on by itself, and you cannot go back to it."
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
    name = villager.name
    note = f"{villager.history[:220]} {_TERMS}"
    options = [
        Option("Stay as I am", lambda: None, bright=True),
        Option(f"Become {name}", partial(visit.command, "takeOver", soul=villager.id)),
    ]
    shell.open(Menu(shell.gui, f"Play as {name}?", options, note.strip()))
