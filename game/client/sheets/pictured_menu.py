"""A menu with a pictured tile for each thing that can be done from it."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.client.addon import MenuEntry
from game.client.art.shapes import BRIGHT, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.sheet import HEAD, Grid, Sheet

_CELL = (164, 124)


class PicturedMenu(Sheet):
    """Choosing closes it."""

    calm = True

    def __init__(self, hint: str, entries: Sequence[MenuEntry]) -> None:
        super().__init__()
        self._hint, self._entries = hint, entries
        self._grid = Grid((140, 112), _CELL)

    def draw(self, canvas: Canvas) -> None:
        area, count = canvas.area, len(self._entries)
        rows = math.ceil(count / (3 if canvas.upright or count < 7 else 5))
        width = min(area.width - 24, max(3, math.ceil(count / max(1, rows))) * _CELL[0] + 30)
        foot = TARGET + 30
        plate = box(width, min(area.height - 24, HEAD + rows * _CELL[1] + foot), center=area.center)
        self.draw_plate(canvas, plate, "Wishforge", self._hint)
        back = box(300, TARGET, midbottom=(plate.centerx, plate.bottom - 18))
        canvas.button("option/Back to the world", back, self.close, label="Back to the world", finish=BRIGHT)
        room = FRect(plate.left + 14, plate.top + HEAD, width - 28, plate.height - HEAD - foot)
        for entry, cell in self._grid.arrange(canvas, room, self._entries):
            name, choose = f"option/{entry.label}", self.closing(entry.choose)
            face = canvas.plate(name, cell.inflate(-10, -10), choose, PLAIN, 18, swipe=self._grid.turn)
            canvas.emoji(entry.emoji, 44, (face.centerx, face.top + 36))
            canvas.text(
                entry.label, 15, width=face.width - 12, lines=2, center=(face.centerx, face.bottom - 28)
            )
        self.draw_close(canvas, plate)
