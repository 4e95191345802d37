"""Every artifact that the soul holds, at a glance."""

from functools import partial

from pygame import FRect

from game.client.art.colors import GOLD, LILAC
from game.client.art.shapes import FRAME
from game.client.canvas import Canvas, box
from game.client.hud.bar import Bar
from game.client.sheets.sheet import Grid, Sheet


class Bag(Sheet):
    def __init__(self, bar: Bar) -> None:
        super().__init__()
        self._bar = bar
        self._grid = Grid((116, 112), (136, 128))

    def draw(self, canvas: Canvas) -> None:
        area, held = canvas.area, self._bar.held
        width, height = (640, 370) if len(held) <= 8 else (980, 900 if canvas.upright else 660)
        plate = box(min(area.width - 24, width), min(area.height - 24, height), center=area.center)
        canvas.panel(plate, FRAME, 28, solid=True)
        canvas.text("🎒 Your artifacts", 22, GOLD, topleft=(plate.left + 26, plate.top + 15))
        hint = "Tap one to use it. Press and hold to read about it." if held else "You hold nothing yet."
        canvas.text(hint, 14, LILAC, face="regular", topleft=(plate.left + 26, plate.top + 48))
        room = FRect(plate.left + 14, plate.top + 82, plate.width - 28, plate.height - 98)
        for action, cell in self._grid.arrange(canvas, room, held):
            slot = FRect(cell.left + 7, cell.top + 4, cell.width - 14, cell.height - 34)
            self._bar.draw_slot(
                canvas, slot, action, self.closing(partial(self._bar.use, action)), self._grid.turn
            )
        self.draw_close(canvas, plate)
