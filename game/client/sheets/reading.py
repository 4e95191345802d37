"""Something to read, in pages: what happened while the player was away, a villager's story, the chronicle."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.client.art.shapes import BRIGHT, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.menu import Option
from game.client.sheets.pages import PAGER, Pages, Row, paragraph
from game.client.sheets.sheet import HEAD, Sheet

_SIDE, _FOOT = 26, TARGET + 32


class Reading(Sheet):
    calm = True

    def __init__(
        self, title: str, hint: str, rows: Callable[[Canvas, float], Sequence[Row]], *buttons: Option
    ) -> None:
        """`rows` is given the width that they may take."""
        super().__init__()
        self._title, self._hint, self._rows, self._buttons = title, hint, rows, buttons
        self._pages = Pages()

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        width = min(area.width - 24, 700)
        rows = self._rows(canvas, width - 2 * _SIDE)
        most, needed = min(area.height - 24, 900), HEAD + sum(row.height for row in rows) + 1
        below = _FOOT if self._buttons or needed + _SIDE > most else _SIDE
        height = min(most, needed + below)
        plate = box(width, height, center=area.center)
        self.draw_plate(canvas, plate, self._title, self._hint)
        room = FRect(plate.left + _SIDE, plate.top + HEAD, width - 2 * _SIDE, height - HEAD - below)
        foot = box(PAGER, TARGET, bottomleft=(plate.left + 20, plate.bottom - 20))
        self._pages.draw(canvas, room, rows, foot)
        for index, button in enumerate(self._buttons):
            canvas.button(
                f"option/{button.label}",
                box(230, TARGET, bottomright=(plate.right - 20 - 240 * index, foot.bottom)),
                self.closing(button.choose),
                label=button.label,
                finish=BRIGHT if button.bright else PLAIN,
            )
        self.draw_close(canvas, plate)


def while_away(lines: list[str]) -> Reading:
    return Reading(
        "🕰️ While you were away",
        "Your soul went on without you.",
        lambda canvas, width: [paragraph(canvas, width, line, 17, mark="•") for line in lines],
        Option("Play on", lambda: None, bright=True),
    )
