"""What all sheets share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import FRect

from game.client.art.colors import GOLD, LILAC
from game.client.art.shapes import FRAME
from game.client.canvas import TARGET, Canvas, box

Item = TypeVar("Item")
HEAD = 82
"""The height of a plate's title and hint."""


class Sheet(ABC):
    calm = False
    """Nothing on it moves by itself."""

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
    """Lays items out in pages of cells, with arrows at the sides if one page is not enough."""

    def __init__(self, smallest: tuple[float, float], largest: tuple[float, float]) -> None:
        self._smallest, self._largest = smallest, largest
        self.page = 0

    def turn(self, pages: int) -> None:
        self.page += pages

    def arrange(self, canvas: Canvas, room: FRect, items: Sequence[Item]) -> list[tuple[Item, FRect]]:
        if len(items) > math.prod(self._shape(room)):
            room = self._draw_arrows(canvas, room, len(items))
        columns, rows = self._shape(room)
        size = columns * rows
        self.page %= max(1, math.ceil(len(items) / size))
        if 0 < len(items) <= size:
            columns, rows = self._roomiest(room, len(items))
        width = min(self._largest[0], room.width / columns)
        height = min(self._largest[1], room.height / rows)
        shown = items[self.page * size : (self.page + 1) * size]
        cells = []
        for index, item in enumerate(shown):
            row, column = divmod(index, columns)
            in_row = min(columns, len(shown) - row * columns)
            x, y = room.centerx + (column - in_row / 2) * width, room.centery + (row - rows / 2) * height
            cells.append((item, FRect(x, y, width, height)))
        return cells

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
        pages = math.ceil(count / math.prod(self._shape(rest)))
        canvas.text(f"{self.page % pages + 1}/{pages}", 14, LILAC, center=number)
        return rest
