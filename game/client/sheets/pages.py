"""Rows of any height, shown a page at a time."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from game.client.art.colors import CREAM, LILAC, Rgb
from game.client.art.text import LINE_HEIGHT, Face, Type, plain, wrap
from game.client.canvas import TARGET, Canvas, box

PAGER = 2 * TARGET + 52
"""The width of the two arrows with the page's number between them."""
_MOST_LINES = 7


class Row(NamedTuple):
    height: float
    draw: Callable[[Canvas, FRect], object]
    heading: bool = False  # it is never left alone at the foot of a page


def paragraph(
    canvas: Canvas,
    width: float,
    text: str,
    size: float = 15,
    color: Rgb = CREAM,
    face: Face = "regular",
    mark: str = "",
) -> Row:
    """`mark` hangs to the left of the text."""
    style, indent = canvas.type(size, color, face), size * 1.3 * bool(mark)

    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.put(canvas.words(mark, style), topleft=rect.topleft)
        canvas.put(canvas.words(text, style, width - indent, _MOST_LINES), topleft=(rect.x + indent, rect.y))

    lines = _line_count(text, style, max(8, canvas.px(width - indent)))
    return Row(lines * round(style.size * LINE_HEIGHT) / canvas.scale + size * 0.4, draw)


@lru_cache(maxsize=1024)
def _line_count(text: str, style: Type, width: int) -> int:
    return len(wrap(plain(text), style, width, _MOST_LINES))


class Pages:
    def __init__(self) -> None:
        self.page = 0

    def turn(self, pages: int) -> None:
        self.page += pages

    def draw(self, canvas: Canvas, room: FRect, rows: Sequence[Row], pager: FRect) -> None:
        pages = _split(rows, room.height)
        self.page %= len(pages)
        canvas.zone("page", room, swipe=self.turn)
        top = room.top
        for row in pages[self.page]:
            row.draw(canvas, FRect(room.left, top, room.width, row.height))
            top += row.height
        if len(pages) > 1:
            back, on = (
                box(TARGET, pager.height, **{at: getattr(pager, at)}) for at in ("topleft", "topright")
            )
            canvas.button("page/back", back, partial(self.turn, -1), mark="left")
            canvas.button("page/on", on, partial(self.turn, 1), mark="right")
            canvas.text(f"{self.page + 1}/{len(pages)}", 13, LILAC, center=pager.center)


def _split(rows: Sequence[Row], height: float) -> list[list[Row]]:
    pages: list[list[Row]] = [[]]
    used = 0.0
    for index, row in enumerate(rows):
        needed = sum(each.height for each in rows[index : index + 1 + row.heading])
        if pages[-1] and used + needed > height:
            pages.append([])
            used = 0.0
        pages[-1].append(row)
        used += row.height
    return pages
