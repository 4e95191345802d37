"""Choosing one of an artifact's options, each a large tile with the picture that its words start with."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.client.art.colors import GOLD, ROSE
from game.client.art.emoji import leading_emoji
from game.client.art.shapes import INSET, PLAIN
from game.client.canvas import Canvas, box
from game.client.controls.parameters import choice_label
from game.client.sheets.sheet import HEAD, Grid, Sheet
from game.client.view import View

_SHORT = 16  # letters; if no option has more, they are set side by side
_AMOUNT = re.compile(r"\b([0-9]{1,9}) (\w+)")


class Picker(Sheet):
    """Choosing closes it."""

    calm = True

    def __init__(
        self, view: View, title: str, hint: str, choices: Sequence[Any], choose: Callable[[Any], None]
    ) -> None:
        super().__init__()
        self._view, self._title, self._hint, self._choose = view, title, hint, choose
        self._choices = [(choice, choice_label(choice)[:300]) for choice in choices]
        short = all(len(label) <= _SHORT for _, label in self._choices)
        self._cell = (262, 76) if short else (400, 88)
        self._grid = Grid((self._cell[0] * 0.8, self._cell[1] - 8), (560, self._cell[1]))

    def draw(self, canvas: Canvas) -> None:
        area, (across, down), count = canvas.area, self._cell, len(self._choices)
        columns = max(1, min(math.ceil(count / 4), int((min(area.width, 1100) - 52) // across)))
        width = min(area.width - 24, max(520, columns * across + 30))
        height = min(area.height - 24, 900, HEAD + math.ceil(count / columns) * down + 18)
        plate = box(width, height, center=area.center)
        self.draw_plate(canvas, plate, self._title, self._hint)
        room = FRect(plate.left + 14, plate.top + HEAD, width - 28, height - HEAD - 16)
        for (choice, label), cell in self._grid.arrange(canvas, room, self._choices):
            choose = self.closing(partial(self._choose, choice))
            lacking = shortfall(self._view, label)
            finish = INSET if lacking else PLAIN
            face = canvas.plate(
                f"option/{label}", cell.inflate(-10, -10), choose, finish, 16, swipe=self._grid.turn
            )
            _draw_option(canvas, face, label, lacking)
        self.draw_close(canvas, plate)


def shortfall(view: View, label: str) -> str:
    """What the soul lacks of a price such as "6 wood, 6 ore" in an option's small print."""
    me, stats = view.me, {stat.name for stat in view.stats}
    lacking = [
        f"{math.ceil(int(amount) - me.number(name))} {name}"
        for amount, name in _AMOUNT.findall(label.partition(" · ")[2])
        if me and name in stats and me.number(name) < int(amount)
    ]
    return f"You lack {' and '.join(lacking)}" if lacking else ""


def _draw_option(canvas: Canvas, face: FRect, label: str, lacking: str) -> None:
    """What follows a middle dot is the small print, such as a price."""
    emoji = leading_emoji(label)
    words, _, terms = label.replace("\ufe0f", "").removeprefix(emoji).strip().partition(" · ")
    left = face.left + (68 if emoji else 18)
    if emoji:
        canvas.emoji(emoji, 40, (face.left + 36 if words else face.centerx, face.centery))
    width, y = face.right - left - 10, face.centery - 12 * bool(terms) - 9 * bool(lacking)
    canvas.text(words, 17, width=width, lines=1 if terms else 2, midleft=(left, y))
    canvas.text(terms, 14, GOLD, width=width, midleft=(left, y + 23))
    canvas.text(lacking, 13, ROSE, width=width, midleft=(left, y + 42))
