"""A menu: a title, a few words and a column of buttons, in pages if they are many."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect, Surface

from game.client.art.colors import CREAM, INK, LILAC, darker
from game.client.art.shapes import sign
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.fingers import Zone
from game.client.sheets.gui import Dialog, Gui

ROW = 58
_GAP = 10
_HEAD = 80


@dataclass(frozen=True)
class Option:
    label: str
    choose: Callable[[], None]
    detail: str = ""
    bright: bool = False


def option_face(canvas: Canvas, option: Option, width: float) -> Surface:
    label = canvas.words(option.label, canvas.type(19, INK if option.bright else CREAM), width)
    if not option.detail:
        return label
    style = canvas.type(13, darker(INK, 0.2) if option.bright else LILAC, "regular")
    detail = canvas.words(option.detail, style, width, 2, centered=True)
    face = Surface((max(label.width, detail.width), label.height + detail.height), pygame.SRCALPHA)
    face.blit(label, label.get_rect(midtop=face.get_rect().midtop))
    face.blit(detail, detail.get_rect(midbottom=face.get_rect().midbottom))
    return face


class Menu(Dialog):
    """Choosing an option closes it."""

    def __init__(self, gui: Gui, title: str, options: Sequence[Option], note: str = "") -> None:
        super().__init__(gui)
        self.title, self.note, self._options = title, note, options
        self._page = 0

    def build(self, canvas: Canvas) -> None:
        area, options = canvas.area, self._options
        width = min(area.width - 24, 540)
        note = canvas.words(self.note, canvas.type(16, face="regular"), width - 52, 9)
        head = _HEAD + (note.height / canvas.scale + 16 if self.note else 0)
        pitch = ROW + _GAP + (18 if any(option.detail for option in options) else 0)
        room = min(area.height, 900) - 24 - head - 12
        paged = len(options) * pitch > room
        size = max(1, int((room - TARGET - _GAP) // pitch) if paged else len(options))
        pages = max(1, math.ceil(len(options) / size))
        self._page %= pages
        height = head + min(size, len(options)) * pitch + (TARGET + _GAP) * paged + 12
        plate = box(width, height, center=area.center)
        self.add_panel(canvas, plate, self.title)
        self.add_picture(canvas, note, topleft=(plate.left + 26, plate.top + _HEAD - 4))
        for index, option in enumerate(options[self._page * size : (self._page + 1) * size]):
            rect = FRect(plate.left + 20, plate.top + head + index * pitch, width - 40, pitch - _GAP)
            face = option_face(canvas, option, rect.width - 24)
            self.add_button(
                canvas, f"option/{option.label}", rect, self.closing(option.choose), face, option.bright
            )
        if paged:
            self._zones.insert(1, Zone("pages", canvas.pixels(plate), swipe=self._turn))
            self._add_pager(canvas, plate, pages)
        self.add_close(canvas, plate)

    def _add_pager(self, canvas: Canvas, plate: FRect, pages: int) -> None:
        y = plate.bottom - 22 - TARGET / 2
        for name, mark, step in (("page/back", "left", -1), ("page/on", "right", 1)):
            rect = box(130, TARGET, center=(plate.centerx + 115 * step, y))
            self.add_button(canvas, name, rect, partial(self._turn, step), sign(mark, canvas.px(26), CREAM))
        number = canvas.words(f"{self._page + 1}/{pages}", canvas.type(15, LILAC))
        self.add_picture(canvas, number, center=(plate.centerx, y))

    def _turn(self, pages: int) -> None:
        self._page += pages
        self.rebuild()
