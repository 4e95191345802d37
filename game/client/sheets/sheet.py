"""What all sheets share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import FRect

from game.client.art.colors import GOLD, LILAC
from game.client.art.shapes import FRAME
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.scrolling import Scroll

Item = TypeVar("Item")
HEAD = 82
"""The height of a plate's title and hint."""
_BETWEEN_PAGES = 40


class Sheet(ABC):
    calm = False
    """Nothing on it moves by itself."""
    default = ""
    """The button that Enter presses, until the focus is moved to another."""

    def __init__(self) -> None:
        self.open = True

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def handle(self, event: pygame.Event) -> bool:
        """Says whether the event was used up."""
        return False

    def close(self) -> None:
        self.open = False

    def closing(self, then: Callable[[], None]) -> Callable[[], None]:
        def both() -> None:
            self.close()
            then()

        return both

    def draw_plate(self, canvas: Canvas, plate: FRect, title: str, hint: str) -> None:
        canvas.panel(plate, FRAME, 28, solid=True)
        left, width = plate.left + 26, plate.width - 48 - TARGET
        canvas.text(title, 22, GOLD, width=width, topleft=(left, plate.top + 15))
        canvas.text(hint, 14, LILAC, face="regular", width=width, topleft=(left, plate.top + 48))

    def draw_close(self, canvas: Canvas, plate: FRect) -> None:
        canvas.button(
            "close",
            box(TARGET, TARGET, topright=(plate.right - 14, plate.top + 14)),
            self.close,
            mark="close",
        )


class Grid:
    """Lays items out in pages of cells. If one is not enough, they follow a finger, and have arrows."""

    def __init__(self, smallest: tuple[float, float], largest: tuple[float, float]) -> None:
        self._smallest, self._largest = smallest, largest
        self._scroll = Scroll(sideways=True)
        self._pages, self._pitch = 1, 1.0

    @property
    def page(self) -> int:
        return min(self._pages - 1, max(0, round(self._scroll.goal / self._pitch)))

    @page.setter
    def page(self, page: int) -> None:
        self._scroll.offset = self._scroll.goal = page * self._pitch

    def turn(self, pages: int) -> None:
        self._scroll.go_to((self.page + pages) % self._pages * self._pitch)

    def arrange(self, canvas: Canvas, room: FRect, items: Sequence[Item]) -> Iterator[tuple[Item, FRect]]:
        """Draw each cell as it comes, since only then is it kept within the room."""
        if len(items) <= math.prod(self._shape(room)):
            self._pages, self.page = 1, 0
            yield from self._cells(room, items, self._roomiest(room, len(items))) if items else ()
            return
        room = self._draw_arrows(canvas, room, len(items))
        size = math.prod(shape := self._shape(room))
        self._pitch = room.width + _BETWEEN_PAGES
        offset = self._scroll.advance((self._pages - 1) * self._pitch, self._pitch, canvas.lively)
        with canvas.within(room.inflate(8, 16)):
            canvas.zone("pages", room.inflate(8, 16), scroll=self._scroll, swipe=self.turn)
            for page in range(self._pages):
                if abs(aside := page * self._pitch - offset) < room.width:
                    yield from self._cells(room.move(aside, 0), items[page * size : (page + 1) * size], shape)

    def _cells(
        self, room: FRect, items: Sequence[Item], shape: tuple[int, int]
    ) -> Iterator[tuple[Item, FRect]]:
        columns, rows = shape
        width = min(self._largest[0], room.width / columns)
        height = min(self._largest[1], room.height / rows)
        for index, item in enumerate(items):
            row, column = divmod(index, columns)
            in_row = min(columns, len(items) - row * columns)
            x, y = room.centerx + (column - in_row / 2) * width, room.centery + (row - rows / 2) * height
            yield item, FRect(x, y, width, height)

    def _shape(self, room: FRect) -> tuple[int, int]:
        return max(1, int(room.width // self._smallest[0])), max(1, int(room.height // self._smallest[1]))

    def _roomiest(self, room: FRect, count: int) -> tuple[int, int]:
        def growth(shape: tuple[int, int]) -> float:
            return min(1, room.width / shape[0] / self._largest[0], room.height / shape[1] / self._largest[1])

        most_columns, most_rows = self._shape(room)
        shapes = [(math.ceil(count / rows), rows) for rows in range(1, most_rows + 1)]
        return max((shape for shape in shapes if shape[0] <= most_columns), key=growth)

    def _draw_arrows(self, canvas: Canvas, room: FRect, count: int) -> FRect:
        """Returns the room that is left."""
        if canvas.upright:
            rest = FRect(room.topleft, (room.width, room.height - TARGET - 10))
            back = box(130, TARGET, bottomright=(room.centerx - 50, room.bottom))
            on, number = back.move_to(left=room.centerx + 50), (room.centerx, back.centery)
        else:
            rest = room.inflate(-2 * TARGET - 12, 0)
            back = box(TARGET, 110, midleft=room.midleft)
            on = back.move_to(right=room.right)
            number = on.centerx, on.bottom + 18
        canvas.button("page/back", back, partial(self.turn, -1), mark="left")
        canvas.button("page/on", on, partial(self.turn, 1), mark="right")
        self._pages = math.ceil(count / math.prod(self._shape(rest)))
        canvas.text(f"{self.page + 1}/{self._pages}", 14, LILAC, center=number)
        return rest
