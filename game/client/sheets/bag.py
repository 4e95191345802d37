"""Every artifact that the soul holds, at a glance."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.canvas import Canvas, box
from game.client.hud.bar import Bar
from game.client.hud.charms import draw_medallion, held_charms
from game.client.sheets.sheet import HEAD, Grid, Sheet
from game.client.visit import Visit
from game.protocol import Action
from game.protocol.wishing import Charm


class Bag(Sheet):
    def __init__(self, visit: Visit, bar: Bar, describe: Callable[[Charm], None]) -> None:
        super().__init__()
        self._visit, self._bar, self._describe = visit, bar, describe
        self._grid = Grid((116, 112), (136, 128))

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        held: list[Action | Charm] = [*self._visit.held, *held_charms(self._visit)]
        width, height = (640, 370) if len(held) <= 8 else (980, 900 if canvas.upright else 660)
        plate = box(min(area.width - 24, width), min(area.height - 24, height), center=area.center)
        hint = "Tap one to use it. Press and hold to read about it." if held else "You hold nothing yet."
        self.draw_plate(canvas, plate, "🎒 Your artifacts", hint)
        room = FRect(plate.left + 14, plate.top + HEAD, plate.width - 28, plate.height - HEAD - 16)
        for action, cell in self._grid.arrange(canvas, room, held):
            slot = FRect(cell.left + 7, cell.top + 4, cell.width - 14, cell.height - 34)
            if isinstance(action, Charm):
                self._draw_charm(canvas, slot, action)
                continue
            self._bar.draw_slot(
                canvas, slot, action, self.closing(partial(self._bar.use, action)), self._grid.turn
            )
        self.draw_close(canvas, plate)

    def _draw_charm(self, canvas: Canvas, slot: FRect, charm: Charm) -> None:
        side = min(slot.size)
        draw_medallion(canvas, box(side, side, center=slot.center), charm, partial(self._describe, charm))
        canvas.text(charm.action.name, 13, width=slot.width + 7, center=(slot.centerx, slot.bottom + 13))
