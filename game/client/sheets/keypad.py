"""Entering digits, on a pad drawn on the screen or on a real keyboard."""

from collections.abc import Callable
from functools import partial

import pygame

from game.client.art.colors import CREAM, GOLD, LILAC, ROSE
from game.client.art.shapes import BRIGHT, INSET
from game.client.canvas import Canvas, box
from game.client.sheets.sheet import HEAD, Sheet
from game.protocol.friends import CODE_DIGITS

CODE_LENGTH = range(CODE_DIGITS, CODE_DIGITS + 1)


class Keypad(Sheet):
    calm = True

    def __init__(
        self,
        title: str,
        hint: str,
        answer: Callable[[str], None],
        lengths: range,
        *,
        secret: bool = False,
        note: str = "",
    ) -> None:
        """It closes before it answers. If only one length will do, the last digit is enough to answer."""
        super().__init__()
        self._title, self._hint, self._answer = title, hint, answer
        self._lengths, self._secret = lengths, secret
        self.note = note
        self._digits = ""

    @property
    def barred(self) -> str:
        """Why no key works just now, if none does."""
        return ""

    def handle(self, event: pygame.Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.TEXTINPUT:
            for digit in filter("0123456789".__contains__, event.text):
                self._write(digit)
        elif key == pygame.K_BACKSPACE:
            self._erase()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and len(self._digits) in self._lengths:
            self._finish()
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        plate = box(460, 532, center=canvas.area.center)
        self.draw_plate(canvas, plate, self._title, self._hint)
        line = box(388, 64, midtop=(plate.centerx, plate.top + HEAD))
        canvas.panel(line, INSET)
        places = max(len(self._digits), self._lengths[0])
        for index in range(places):
            digit = self._digits[index : index + 1]
            at = line.centerx + (index - (places - 1) / 2) * 44, line.centery - 2
            if digit and not self._secret:
                canvas.text(digit, 38, GOLD, center=at)
            else:
                dot = canvas.pixels(box(20, 20, center=at))
                pygame.draw.aacircle(
                    canvas.screen,
                    GOLD if digit else LILAC,
                    dot.center,
                    dot.width / 2,
                    0 if digit else canvas.px(2),
                )
        barred = self.barred
        canvas.text(
            barred or self.note,
            15,
            ROSE if barred else CREAM,
            face="regular",
            width=plate.width - 40,
            lines=2,
            center=(plate.centerx, line.bottom + 32),
        )
        for index, key in enumerate("123456789<0>"):
            row, column = divmod(index, 3)
            rect = box(124, 68, midtop=(plate.centerx + (column - 1) * 132, plate.top + 212 + row * 76))
            if key == "<":
                canvas.button("key/erase", rect, self._erase if self._digits else None, mark="erase")
            elif key != ">":
                canvas.button(
                    f"key/{key}", rect, None if barred else partial(self._write, key), label=key, size=28
                )
            elif len(self._lengths) > 1:
                finish = self._finish if len(self._digits) in self._lengths else None
                canvas.button("done", rect, finish, mark="tick", finish=BRIGHT)
        self.draw_close(canvas, plate)

    def _write(self, digit: str) -> None:
        if self.open and not self.barred and len(self._digits) < self._lengths[-1]:
            self._digits += digit
            if [len(self._digits)] == list(self._lengths):
                self._finish()

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _finish(self) -> None:
        self.close()
        self._answer(self._digits)
