"""Rows of any height, which follow a finger, or turn a page at a time."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.client.art.colors import CREAM, LILAC, NIGHT, Rgb
from game.client.art.text import LINE_HEIGHT, Face, Type, plain, wrap
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.scrolling import Scroll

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
        self._scroll = Scroll(sideways=False)
        self._stops = [0.0]

    @property
    def page(self) -> int:
        return max(0, bisect_right(self._stops, self._scroll.goal + 1) - 1)

    @page.setter
    def page(self, page: int) -> None:
        self._scroll.offset = self._scroll.goal = self._stops[min(page, len(self._stops) - 1)]

    def turn(self, pages: int) -> None:
        between = pages < 0 and self._scroll.goal > self._stops[self.page] + 1
        self._scroll.go_to(self._stops[(self.page + pages + between) % len(self._stops)])

    def draw(self, canvas: Canvas, room: FRect, rows: Sequence[Row], pager: FRect) -> None:
        length = sum(row.height for row in rows)
        self._stops = _stops(rows, room.height, length)
        offset = self._scroll.advance(self._stops[-1], 0, canvas.lively)
        long, seen = len(self._stops) > 1, room.inflate(12, 0)
        with canvas.within(seen if long else canvas.area):
            canvas.zone("page", seen, swipe=self.turn, scroll=self._scroll if long else None)
            top = room.top - offset
            for row in rows:
                if room.top - row.height < top < room.bottom:
                    row.draw(canvas, FRect(room.left, top, room.width, row.height))
                top += row.height
        if long:
            _draw_thumb(canvas, room, offset / length, room.height / length)
            back, on = (
                box(TARGET, pager.height, **{at: getattr(pager, at)}) for at in ("topleft", "topright")
            )
            canvas.button("page/back", back, partial(self.turn, -1), mark="up")
            canvas.button("page/on", on, partial(self.turn, 1), mark="down")
            canvas.text(f"{self.page + 1}/{len(self._stops)}", 13, LILAC, center=pager.center)


def _draw_thumb(canvas: Canvas, room: FRect, start: float, share: float) -> None:
    track = FRect(room.right + 7, room.top, 5, room.height)
    thumb = FRect(track.left, track.top + start * track.height, 5, max(24, share * track.height))
    for rect, color in ((track, NIGHT), (thumb.clamp(track), LILAC)):
        pygame.draw.rect(canvas.screen, color, canvas.pixels(rect), border_radius=canvas.px(3))


def _stops(rows: Sequence[Row], height: float, length: float) -> list[float]:
    """Where the arrows stop: each page starts with the first row that the last did not show whole."""
    stops, top, limit = [0.0], 0.0, length - height
    for index, row in enumerate(rows):
        needed = sum(each.height for each in rows[index : index + 1 + row.heading])
        if top > stops[-1] and top + needed > stops[-1] + height:
            stops.append(top)
        top += row.height
        while top > stops[-1] + height + 1:  # a row that is taller than the room
            stops.append(stops[-1] + max(height - 24, 24))
    return [stop for stop in stops if stop < limit] + [limit] if limit > 1 else [0.0]
