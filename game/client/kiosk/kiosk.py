"""The kiosk's round: attract, a visit, a countdown, and attract again, whatever goes wrong on the way."""

import logging
import math
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec
import pygame

from game.client.kiosk.attract import Attract
from game.client.kiosk.countdown import Countdown
from game.client.kiosk.interval import Interval
from game.client.kiosk.lock import Lock
from game.client.kiosk.operator import open_operators_menu
from game.client.kiosk.pins import AskForPin
from game.client.launcher import LaunchError, Ticket
from game.client.scenes.entering import Entering
from game.client.scenes.play import Play
from game.client.shell import Shell
from game.client.title.mirror import Mirror
from game.protocol.visitors import Arrival, Guise

RETRY_SECONDS = (0.5, 2, 4, 8, 15)
REOPEN_AFTER = 3  # failures in a row, after which a hosted world is closed and opened afresh
OFFLINE_SECONDS = 8  # for which a dropped link is left to find its own way back
STEADY_SECONDS = 20  # of a scene, after which earlier failures are forgotten
UNLOCKED_SECONDS = 45  # with no touch, after which the operator is taken to have gone
PIN_SECONDS = 300  # for which one PIN is good, since the touches may be those of whoever came next
STUCK_SECONDS = 120
FORGING_PATIENCE = 3  # times the usual: a visitor who watches the forge touches nothing
_TOUCHES = (
    *(pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP),
    *(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL),
    *(pygame.KEYDOWN, pygame.KEYUP, pygame.CONTROLLERBUTTONDOWN),
)
_ASK_OPERATOR = "This world needs its kiosk code. Operator: tap the padlock to enter it."
_PUSHED = 16_000  # of a gamepad's axis; one at rest drifts

log = logging.getLogger(__name__)


class Kiosk:
    def __init__(self, shell: Shell, lock: Lock, address: str, closed: Callable[[], None]) -> None:
        """With no `address`, it hosts. `closed` is called when the operator has had enough."""
        self._shell, self.lock, self.address, self.close = shell, lock, address, closed
        self.trouble, self.needs_code = "", False
        self.touched = self.unlocked_at = self._entered = self._online = time.monotonic()
        self._visit: Arrival | None = None
        self._countdown: Countdown | None = None
        self._undone: tuple[str, str] | None = None  # what the operator asked for in vain, and why
        self._unlocked = self._as_host = self._forging = False
        self._failures, self._retry_at = 0, math.inf

    @property
    def stuck(self) -> bool:
        """A world has neither opened nor failed to for so long that only a new process can help."""
        return isinstance(self._shell.scene, Entering) and time.monotonic() - self._entered > STUCK_SECONDS

    def handle(self, event: pygame.Event) -> bool:
        if event.type in _TOUCHES or (
            event.type == pygame.CONTROLLERAXISMOTION and abs(event.value) > _PUSHED
        ):
            self.touched = time.monotonic()
        return event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_F11)

    def update(self) -> None:
        shell, scene, now = self._shell, self._shell.scene, time.monotonic()
        if isinstance(scene, Attract | Play):
            self._mind_the_link(scene, now)
        if self._undone and not isinstance(shell.scene, Entering):
            shell.tell(*self._undone)
            self._undone = None
        self._unlocked &= bool(shell.sheets) or self._as_host
        if self._unlocked and (now - self.touched > UNLOCKED_SECONDS or now - self.unlocked_at > PIN_SECONDS):
            # With no countdown, which whoever came next could answer.
            self._unlocked = False
            shell.close_sheets()
            if self._as_host:
                self.end_visit()
        elif isinstance(shell.scene, Play):
            if not self._unlocked:
                self._mind_the_visitor(shell.scene, now)
        else:
            self._wait_for_a_visitor(now)

    def end_visit(self) -> None:
        self._enter(None)

    def call_operator(self) -> None:
        self._shell.open(AskForPin(self._shell, self.lock, self._unlock))

    def recover(self) -> None:
        """From an error in the window itself. The visit is given up, in case it is the cause."""
        with suppress(Exception):
            self._shell.scene.leave()
        self._shell.scene, self._visit = Interval(self._shell), None
        self._failed("The window met an error. The log has the details.")

    # For the operator

    def _unlock(self) -> None:
        self._unlocked, self.unlocked_at = True, time.monotonic()
        open_operators_menu(self._shell, self)

    def enter_as_host(self) -> None:
        self._visit = None
        self._go(Entering(self._shell, partial(self._shell.launcher.kiosk, "", as_host=True), self._failed))
        self._as_host = self._unlocked = True

    def restore_clean(self) -> None:
        self._attempt(self._shell.launcher.restore_clean, "The world was not restored")

    def keep_as_clean(self) -> None:
        self._attempt(self._shell.launcher.keep_clean, "The clean world is as it was")

    def give_code(self, code: str) -> None:
        """It is tried once: a kiosk that kept trying a wrong code would have the world shut everyone out."""
        self._enter(None, code=code)

    def _attempt(self, errand: Callable[[], None], otherwise: str) -> None:
        """The kiosk goes on either way, so a failure must be told, or it would pass for success."""

        def before() -> None:
            try:
                errand()
            except LaunchError as error:
                self._undone = otherwise, str(error)

        self._enter(None, before)

    # The round

    def _wait_for_a_visitor(self, now: float) -> None:
        shell = self._shell
        if now - self.touched > shell.settings.kiosk_patience and not self._unlocked:
            shell.close_sheets()
            self._visit = None
        if now > self._retry_at and not shell.sheets:
            self._enter(self._visit, before=shell.launcher.stop if self._failures >= REOPEN_AFTER else None)

    def _invite(self) -> None:
        self._shell.open(Mirror(self._shell, None, self._begin_visit, "Play"))

    def _begin_visit(self, guise: Guise) -> None:
        self._shell.settings.lessons.clear()
        self._enter(Arrival(guise, kiosk=True, visit=secrets.token_hex(8)))

    def _enter(self, visit: Arrival | None, before: Callable[[], None] | None = None, code: str = "") -> None:
        shell, self._visit = self._shell, visit

        def get_ticket() -> Ticket:
            if before:
                before()
            arrival = msgspec.to_builtins(visit or Arrival(kiosk=True))
            return replace(shell.launcher.kiosk(self.address), arrival=arrival, code=code)

        scene = Play if visit else partial(Attract, invite=self._invite)
        self._go(Entering(shell, get_ticket, self._failed, scene=scene))

    def _go(self, entering: Entering) -> None:
        self._entered = self._online = time.monotonic()
        self._retry_at, self._countdown, self._as_host = math.inf, None, False
        self._shell.go(entering)

    def _failed(self, reason: str | None) -> None:
        if reason != self.trouble:
            log.warning("The kiosk will try again. %s", reason)
        scene = self._shell.scene
        self.trouble, self.needs_code = reason or "", isinstance(scene, Entering) and scene.needs_code
        self._retry_at = time.monotonic() + RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._failures, self._as_host = self._failures + 1, False
        # What stops a hosted world may name files, which are no business of a visitor's.
        note = _ASK_OPERATOR if self.needs_code else self.trouble if self.address else ""
        self._shell.go(Interval(self._shell, note))

    def _mind_the_link(self, scene: Attract | Play, now: float) -> None:
        if scene.visit.online:
            self._online, self.trouble = now, ""
            self._failures *= now - self._entered < STEADY_SECONDS
        elif now - self._online > OFFLINE_SECONDS:
            self._failed("The link to the world is down.")

    def _mind_the_visitor(self, play: Play, now: float) -> None:
        forging = play.visit.forging is not None and play.visit.forging.stage in (
            "waiting",
            "writing",
            "trying",
        )
        if self._forging and not forging:
            self.touched = now  # or the countdown would cover the card that its visitor has waited for
        self._forging = forging
        patience = self._shell.settings.kiosk_patience * (FORGING_PATIENCE if forging else 1)
        if self._countdown and self._countdown.open:
            if now > self._countdown.ends:
                self.end_visit()
            elif now - self.touched < patience:  # a gamepad's stick was pushed, or the wish has come
                self._countdown.close()
        elif now - self.touched > patience:
            self._countdown = Countdown()
            self._shell.open(self._countdown)
            self._shell.speaker.play("chime")
