"""The questions that are asked before a saved world is replaced or deleted."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from game.client.canvas import Canvas
from game.client.launcher import DamagedSave, LaunchError, SavedWorld, Ticket
from game.client.sheets.menu import Menu, Option
from game.client.sheets.sheet import Sheet
from game.client.shell import Shell

READING_SECONDS = 0.7  # a sooner answer is the second half of a double tap on the list


def offer_backup(shell: Shell, damage: DamagedSave, enter: Callable[[Callable[[], Ticket]], None]) -> None:
    note = (
        f"{damage.name} cannot be opened as it is, but it has a good backup. Whatever happened after that "
        "backup will be missing. The damaged files are kept aside, in the world's folder."
    )
    options = [
        Option("Go back to the backup", partial(enter, damage.restore), f"Made {_when(damage.backup)}", True),
        Option("Leave it as it is", lambda: None),
    ]
    shell.open(Menu(shell.gui, "This world is damaged", options, note))


def choose_to_delete(shell: Shell, then: Callable[[], None]) -> None:
    """`then` is called once a world has gone."""
    options = [
        Option(world.name, partial(_confirm, shell, world, then), f"Played {_when(world.played)}")
        for world in shell.launcher.worlds()
    ]
    shell.open(Menu(shell.gui, "Delete which world?", options))


def _confirm(shell: Shell, world: SavedWorld, then: Callable[[], None]) -> None:
    asked_at = time.monotonic()

    def delete() -> None:
        if time.monotonic() - asked_at < READING_SECONDS:
            _confirm(shell, world, then)
            return
        shell.open(_Deleting(shell, shell.errands.submit(shell.launcher.delete, world.name), then))

    note = (
        "Its villagers, its wished artifacts, your friends' souls and its backups all go with it. "
        "This cannot be undone."
    )
    shell.confirm(f"Delete {world.name}?", note, stay="Keep it", go="Delete it for good", then=delete)


class _Deleting(Sheet):
    def __init__(self, shell: Shell, errand: Future[None], then: Callable[[], None]) -> None:
        super().__init__()
        self._shell, self._errand, self._then = shell, errand, then

    def draw(self, canvas: Canvas) -> None:
        canvas.text("Deleting…", 19, outline=True, center=canvas.area.center)
        if self.open and self._errand.done():
            self.close()
            try:
                self._errand.result()
            except LaunchError as error:
                self._shell.tell("It was not deleted", str(error))
            else:
                self._then()


def _when(moment: float) -> str:
    return time.strftime("%d %B %Y, %H:%M", time.localtime(moment))
