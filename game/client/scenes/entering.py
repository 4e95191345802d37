"""The wait while a world is opened, joined and drawn for the first time."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from game.client.art.colors import CREAM, GOLD
from game.client.art.shapes import star
from game.client.canvas import Canvas, box
from game.client.connection import Connection
from game.client.launcher import LaunchError, Ticket
from game.client.scenes.play import Play
from game.client.scenes.title import draw_banner
from game.client.sheets.typing import Typing
from game.client.shell import Scene, Shell

PATIENCE_SECONDS = 30
PLACING_SECONDS = 1.5  # a join law places a soul at once, unless it sets a timer
_NOWHERE = (
    "This world put your soul nowhere, so there is nothing to show. "
    "Its world file needs a join law that moves each new soul into a place."
)


class Entering(Scene):
    def __init__(
        self,
        shell: Shell,
        get_ticket: Callable[[], Ticket],
        leave: Callable[[str | None], None],
        oversee: bool = False,
    ) -> None:
        """`leave` goes back to the title, with the reason if it was not the player's choice."""
        self._shell, self._get_ticket, self._leave, self._oversee = shell, get_ticket, leave, oversee
        self._ticket = shell.errands.submit(get_ticket)
        self._play: Play | None = None
        self._deadline = self._placed_by = math.inf

    def update(self, seconds: float) -> None:
        if self._play is None and self._ticket.done():
            try:
                self._play = Play(self._shell, Connection(self._ticket.result()), self._leave)
            except LaunchError as error:
                self._leave(str(error))
                return
            self._deadline = time.monotonic() + PATIENCE_SECONDS
        if play := self._play:
            play.update(seconds)
            if self._shell.scene is not self:
                if play.visit.needs_code:
                    self._ask_for_code(play.visit.ended or "")
                return
            if play.visit.online:
                self._placed_by = min(self._placed_by, time.monotonic() + PLACING_SECONDS)
            if play.ready:
                self._play = None
                self._shell.go(play)
                if self._oversee:
                    play.oversee()
            elif play.visit.view.me is None and time.monotonic() > self._placed_by:
                self._leave(_NOWHERE)
            elif time.monotonic() > self._deadline:
                self._leave("The world answered, but never showed itself. Try again.")

    def draw(self, canvas: Canvas) -> None:
        if self._play:
            self._play.stage.camera.fit(canvas.screen.size, canvas.scale)
        x, y = canvas.area.centerx, draw_banner(canvas) + 60
        for index in range(5):
            size = 18 + 12 * math.sin(canvas.time * 5 - index * 0.9)
            canvas.put(star(canvas.px(size), GOLD), center=(x + (index - 2) * 38, y))
        canvas.text("Opening the world…", 19, CREAM, outline=True, center=(x, y + 44))
        canvas.button("cancel", box(170, 54, midtop=(x, y + 96)), lambda: self._leave(None), label="Cancel")

    def leave(self) -> None:
        if self._play:
            self._play.leave()

    def _ask_for_code(self, reason: str) -> None:
        shell = self._shell

        def join(code: str) -> None:
            digits = "".join(code.split())
            shell.go(Entering(shell, lambda: replace(self._get_ticket(), code=digits), self._leave))

        shell.close_sheets()
        shell.open(Typing(shell.gui, "The world's code", join, longest=20, verb="Join", complaint=reason))
