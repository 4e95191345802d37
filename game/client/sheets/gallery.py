"""Choosing one of many things by its picture: a soul, a place or a nudge."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from game.client.art.colors import LILAC
from game.client.art.shapes import PLAIN
from game.client.canvas import Canvas, box
from game.client.hud.status import draw_cameo
from game.client.sheets.sheet import HEAD, Grid, Sheet
from game.protocol import Look


@dataclass(frozen=True)
class Exhibit:
    id: str
    look: Look
    name: str
    choose: Callable[[], None]
    detail: str = ""


class Gallery(Sheet):
    """Choosing closes it."""

    calm = True

    def __init__(self, title: str, hint: str, exhibits: Sequence[Exhibit]) -> None:
        super().__init__()
        self._title, self._hint, self._exhibits = title, hint, exhibits
        self._cell = (180, 164) if any(each.detail for each in exhibits) else (130, 112)
        self._grid = Grid(self._cell, self._cell)

    def draw(self, canvas: Canvas) -> None:
        area, (across, down), count = canvas.area, self._cell, len(self._exhibits)
        widest = min(area.width - 24, 1080)
        rows = math.ceil(count / ((widest - 28) // across))
        width = min(widest, max(540, math.ceil(count / max(1, rows)) * across + 30))
        plate = box(width, min(area.height - 24, HEAD + rows * down + 18), center=area.center)
        self.draw_plate(canvas, plate, self._title, self._hint)
        room = FRect(plate.left + 14, plate.top + HEAD, plate.width - 28, plate.height - HEAD - 16)
        for exhibit, cell in self._grid.arrange(canvas, room, self._exhibits):
            choose, turn = self.closing(exhibit.choose), self._grid.turn
            face = canvas.plate(f"choose/{exhibit.id}", cell.inflate(-10, -10), choose, PLAIN, 18, swipe=turn)
            x, room_for_words = face.centerx, face.width - 12
            draw_cameo(canvas, exhibit.look, 62, (x, face.top + 40))
            canvas.text(exhibit.name, 15, width=room_for_words, midtop=(x, face.top + 74))
            canvas.text(
                exhibit.detail,
                12,
                LILAC,
                face="regular",
                width=room_for_words,
                lines=3,
                midtop=(x, face.top + 94),
            )
        self.draw_close(canvas, plate)
