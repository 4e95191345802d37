"""The wait while a world is opened, joined and drawn for the first time."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

import msgspec

from game.client.art.colors import GOLD
from game.client.art.shapes import FRAME, star
from game.client.canvas import Canvas, box
from game.client.connection import Connection
from game.client.kiosk.attract import Attract, draw_operator_button
from game.client.launcher import DamagedSave, LaunchError, Ticket
from game.client.scenes.play import Play
from game.client.sheets.keypad import CODE_LENGTH, Keypad
from game.client.sheets.rescuing import offer_backup
from game.client.shell import Scene, Shell
from game.client.title.banner import draw_banner, draw_landscape
from game.protocol.visitors import Arrival

PATIENCE_SECONDS = 30
PLACING_SECONDS = 1.5  # a join law places a soul at once, unless it sets a timer
_NOWHERE = (
    "This world put your soul nowhere, so there is nothing to show. "
    "Its world file needs a join law that moves each new soul into a place."
)
Leave = Callable[[str | None], None]


class Entering(Scene):
    calm, idle_rate = True, 30  # the processor is better spent on opening the world

    def __init__(
        self,
        shell: Shell,
        get_ticket: Callable[[], Ticket],
        leave: Leave,
        oversee: bool = False,
        scene: Callable[[Shell, Connection, Leave], Play | Attract] = Play,
    ) -> None:
        """`leave` goes back to the title, with the reason if it was not the player's choice."""
        self._shell, self._get_ticket, self._leave, self._oversee = shell, get_ticket, leave, oversee
        self._ticket, self._make = shell.errands.submit(get_ticket), scene
        self._next: Play | Attract | None = None
        self._deadline = self._placed_by = math.inf

    @property
    def needs_code(self) -> bool:
        return self._next is not None and self._next.visit.needs_code

    def update(self, seconds: float) -> None:
        if self._next is None and self._ticket.done():
            self._connect()
        if (coming := self._next) is None:
            return
        coming.update(seconds)
        if self._shell.scene is not self:
            if self.needs_code and not self._shell.kiosk:
                self._ask_for_code(coming.visit.ended or "")
            return
        if coming.visit.online and isinstance(coming, Play):
            self._placed_by = min(self._placed_by, time.monotonic() + PLACING_SECONDS)
        if coming.ready:
            self._next = None
            self._shell.go(coming)
            if self._oversee and isinstance(coming, Play):
                coming.oversee()
        elif coming.visit.view.me is None and time.monotonic() > self._placed_by:
            self._leave(_NOWHERE)
        elif time.monotonic() > self._deadline:
            self._leave("The world answered, but never showed itself. Try again.")

    def draw(self, canvas: Canvas) -> None:
        shell = self._shell
        if self._next:
            self._next.stage.camera.fit(canvas.screen.size, canvas.scale)
        if shell.sheets:
            draw_landscape(canvas)
            return
        room = draw_banner(canvas, canvas.time).buttons
        plate = box(room.width, 140 if shell.kiosk else 210, center=room.center)
        canvas.panel(plate, FRAME, 24)
        for index in range(5):
            size = 22 + 12 * math.sin(canvas.time * 5 - index * 0.9)
            canvas.put(star(canvas.px(size), GOLD), center=(plate.centerx + (index - 2) * 42, plate.top + 46))
        canvas.text("Opening the world…", 22, center=(plate.centerx, plate.top + 96))
        if not shell.kiosk:
            cancel = box(190, 56, midbottom=(plate.centerx, plate.bottom - 22))
            canvas.button("cancel", cancel, lambda: self._leave(None), label="Cancel")
        draw_operator_button(canvas, shell)

    def leave(self) -> None:
        if self._next:
            self._next.leave()

    def _connect(self) -> None:
        shell = self._shell
        try:
            ticket = self._ticket.result()
        except LaunchError as error:
            self._leave(str(error))
            if isinstance(error, DamagedSave) and not shell.kiosk:
                shell.close_sheets()
                offer_backup(shell, error, self._try)
            return
        arrival = ticket.arrival or msgspec.to_builtins(Arrival(shell.settings.guise))
        self._next = self._make(shell, Connection(replace(ticket, arrival=arrival)), self._leave)
        self._deadline = time.monotonic() + PATIENCE_SECONDS

    def _try(self, get_ticket: Callable[[], Ticket]) -> None:
        self._shell.go(Entering(self._shell, get_ticket, self._leave, self._oversee))

    def _ask_for_code(self, reason: str) -> None:
        def join(code: str) -> None:
            self._try(lambda: replace(self._get_ticket(), code=code))

        self._shell.close_sheets()
        self._shell.open(
            Keypad("The world's code", "It is on its host's screen.", join, CODE_LENGTH, note=reason)
        )
