"""Which scene comes next: the title, a world, and the way back from it."""

from collections.abc import Callable

import pygame

from game.client.launcher import Ticket
from game.client.scenes.entering import Entering
from game.client.scenes.title import Title
from game.client.sheets.menu import Menu, Option
from game.client.shell import Shell


class Lobby:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.trouble: str | None = None
        """Why the last world was left, unless the player chose to."""
        shell.scene = Title(shell, self.enter)

    def enter(self, get_ticket: Callable[[], Ticket], oversee: bool = False) -> None:
        self.trouble = None
        self._shell.go(Entering(self._shell, get_ticket, self._leave_world, oversee))

    def handle(self, event: pygame.Event) -> bool:
        """Sees every event first, and says whether it used the event up."""
        shell = self._shell
        if event.type == pygame.QUIT:
            shell.quit()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            shell.settings.full_screen = not shell.settings.full_screen
            shell.save_settings()
        return False

    def update(self) -> None:
        return

    def _leave_world(self, reason: str | None) -> None:
        shell, self.trouble = self._shell, reason
        shell.go(Title(shell, self.enter))
        shell.errands.submit(shell.launcher.stop)
        if reason is not None:
            options = [Option("OK", lambda: None, bright=True)]
            shell.open(Menu(shell.gui, "The world is out of reach", options, reason))
