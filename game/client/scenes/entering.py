"""The wait while a world is opened, joined and drawn for the first time."""

import math
import time
from collections.abc import Callable

from game.client.art.colors import CREAM, GOLD
from game.client.art.shapes import star
from game.client.canvas import Canvas, box
from game.client.connection import Connection
from game.client.launcher import LaunchError, Ticket
from game.client.scenes.play import Play
from game.client.scenes.title import draw_banner
from game.client.shell import Scene, Shell

PATIENCE_SECONDS = 30


class Entering(Scene):
    def __init__(
        self, shell: Shell, get_ticket: Callable[[], Ticket], leave: Callable[[str | None], None]
    ) -> None:
        """`leave` goes back to the title, with the reason if it was not the player's choice."""
        self._shell, self._leave = shell, leave
        self._ticket = shell.errands.submit(get_ticket)
        self._play: Play | None = None
        self._deadline = math.inf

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
                return
            if play.ready:
                self._play = None
                self._shell.go(play)
            elif time.monotonic() > self._deadline:
                self._leave(
                    "The world answered, but gave you no soul. Its world file may lack a law for joining."
                )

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
