"""Which scene comes next: the title, a world, a kiosk, and the way back from each."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import pygame

from game.client.kiosk.interval import Interval
from game.client.kiosk.kiosk import Kiosk
from game.client.kiosk.lock import Lock
from game.client.kiosk.pins import choose_pin
from game.client.launcher import Ticket
from game.client.scenes.entering import Entering
from game.client.scenes.title import Title
from game.client.shell import Shell


class Lobby:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.trouble: str | None = None
        """Why the last world was left, unless the player chose to."""
        self.kiosk: Kiosk | None = None
        self._closing: Future[None] | None = None
        self._awaits_pin = False
        shell.scene = Title(shell, self.enter)
        shell.start_kiosk = self._become_kiosk

    def enter(self, get_ticket: Callable[[], Ticket], oversee: bool = False) -> None:
        self.trouble = None
        leave = partial(self._leave_world, again=partial(self.enter, get_ticket, oversee))
        self._shell.go(Entering(self._shell, get_ticket, leave, oversee))

    def start_as_kiosk(self, address: str) -> None:
        """With no `address`, it hosts. At the first start the operator chooses a PIN, or quits."""
        shell, lock = self._shell, Lock(self._shell.pin_file)
        if lock.is_set:
            self._open_kiosk(lock, address)
        else:
            shell.go(Interval(shell))
            self._awaits_pin = True
            choose_pin(shell, lock, partial(self._open_kiosk, lock, address))

    def handle(self, event: pygame.Event) -> bool:
        """Sees every event first, and says whether it used the event up."""
        shell = self._shell
        if self.kiosk:
            return self.kiosk.handle(event)
        if event.type == pygame.QUIT:
            shell.quit()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            shell.settings.full_screen = not shell.settings.full_screen
            shell.save_settings()
        return False

    def update(self) -> None:
        if self.kiosk:
            if not pygame.event.get_grab():  # or Alt+Tab, or a second screen, would be a way out
                pygame.event.set_grab(True)
            self.kiosk.update()
        elif self._awaits_pin and not self._shell.sheets:
            self._shell.quit()
        elif self._closing and self._closing.done():
            if error := self._closing.exception():
                self._shell.tell("The world was not saved", str(error))
            self._closing = None

    def _become_kiosk(self) -> None:
        """The PIN is chosen afresh, since one from long ago may be forgotten."""
        shell, lock = self._shell, Lock(self._shell.pin_file)

        def begin() -> None:
            shell.settings.kiosk, shell.settings.kiosk_address = True, shell.launcher.joined()
            shell.save_settings()
            self._open_kiosk(lock, shell.settings.kiosk_address)

        choose_pin(shell, lock, begin)

    def _open_kiosk(self, lock: Lock, address: str) -> None:
        self._awaits_pin, self._shell.fills_screen = False, True
        self.kiosk = self._shell.kiosk = Kiosk(self._shell, lock, address, self._close_kiosk)
        self.kiosk.end_visit()

    def _close_kiosk(self) -> None:
        shell = self._shell
        self.kiosk = shell.kiosk = None
        pygame.event.set_grab(False)
        shell.settings.kiosk = shell.fills_screen = False
        shell.save_settings()
        self._leave_world(None)

    def _leave_world(self, reason: str | None, again: Callable[[], None] | None = None) -> None:
        shell, self.trouble = self._shell, reason
        was_in = not isinstance(shell.scene, Entering)
        shell.go(Title(shell, self.enter))
        self._closing = shell.errands.submit(shell.launcher.stop)
        if reason is None:
            return
        if was_in or again is None:
            shell.tell("You are out of the world", reason)
        else:
            shell.confirm("The world is out of reach", reason, stay="OK", go="Try again", then=again)
