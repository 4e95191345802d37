"""Entering a line of text, on a real keyboard or on one drawn on the screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.client.art.colors import CREAM, ROSE
from game.client.art.shapes import BRIGHT, PLAIN, sign
from game.client.art.text import plain
from game.client.canvas import Canvas, box
from game.client.sheets.gui import Dialog, Gui

if TYPE_CHECKING:
    from game.client.sheets.entry import Entry

# Each page of keys, under the label of the key that leads to it.
_PAGES = {
    "abc": ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,."),
    "?#@": ("1234567890", '!?"#%&*()+', "@/_=$~;[]|", "<>{}^`\\,."),
    "éñü": ("áàâäãåæçčð", "éèêëěíìîïł", "ñóòôöõøœřš", "ßúùûüýžþğ"),
    "бвг": ("йцукенгшщз", "фывапролдж", "ячсмитьбюэ", "хъёіїєґ,."),
}
_SHIFTED = dict(zip("1234567890'ß,.", '!?"#%&*()+/ß_=', strict=True))
_KEY_HEIGHT = 62
_HEAD = 158


class Typing(Dialog):
    def __init__(
        self,
        gui: Gui,
        title: str,
        answer: Callable[[str], None],
        *,
        text: str = "",
        longest: int = 200,
        verb: str = "Done",
        objection: Callable[[str], str] = lambda _: "",
        complaint: str = "",
        secret: bool = False,
    ) -> None:
        """`objection` says what is wrong with a text, if anything is. A `secret` is shown as dots."""
        super().__init__(gui)
        self._title, self._answer, self._verb, self._objection = title, answer, verb, objection
        self._longest = longest
        self._first_text = plain(text)[:longest]
        self._entry: Entry | None = None
        self._shifted, self._page, self._secret = False, 0, secret
        self._complaint = complaint

    @property
    def text(self) -> str:
        return self._entry.get_text() if self._entry else self._first_text

    def build(self, canvas: Canvas) -> None:
        from game.client.sheets.entry import Entry

        self._plate = plate = box(
            min(canvas.area.width - 12, 860), _HEAD + 5 * _KEY_HEIGHT + 16, center=canvas.area.center
        )
        self.add_panel(canvas, plate, self._title)
        line, text = FRect(plate.left + 16, plate.top + 76, plate.width - 32, 56), self.text
        self._entry = Entry(canvas.pixels(line), self.manager)
        self._entry.set_text_length_limit(self._longest)
        self._entry.hidden_text_char = "•"
        self._entry.set_text_hidden(self._secret)  # type: ignore[no-untyped-call]
        self._entry.focus()  # type: ignore[no-untyped-call]
        self._write(text)
        self.add_zone(canvas, "entry", line)
        self.add_close(canvas, plate)

    def handle(self, event: pygame.Event) -> bool:
        if self._entry is None or event.type not in (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT):
            return False
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            return False
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._finish()
        else:
            self._entry.process_event(event)
        return True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        plate = self._plate
        canvas.text(
            self._complaint, 14, ROSE, width=plate.width - 40, midleft=(plate.left + 24, plate.top + 145)
        )
        pitch = (plate.width - 20) / 10

        def key(row: int, column: float, span: float = 1) -> FRect:
            return FRect(
                plate.left + 12 + column * pitch,
                plate.top + _HEAD + row * _KEY_HEIGHT,
                span * pitch - 4,
                _KEY_HEIGHT - 7,
            )

        labels = list(_PAGES)
        for row, letters in enumerate(_PAGES[labels[self._page]]):
            for column, lower in enumerate(letters):
                letter = (
                    _SHIFTED.get(lower, lower.upper())
                    if self._shifted and labels[self._page] != "?#@"
                    else lower
                )
                canvas.button(
                    f"key/{letter}", key(row, column), partial(self._write, letter), label=letter, size=22
                )
        face = canvas.plate("key/erase", key(3, 9), self._erase, PLAIN, hold=self._clear)
        canvas.put(sign("erase", canvas.px(26), CREAM), center=face.center)
        canvas.button(
            "key/shift", key(4, 0), self._shift, mark="shift", finish=BRIGHT if self._shifted else PLAIN
        )
        canvas.button(
            "key/page", key(4, 1), self._turn, label=labels[(self._page + 1) % len(labels)], size=15
        )
        for column, letter in ((2, ":"), (3, "-")):
            canvas.button(
                f"key/{letter}", key(4, column), partial(self._write, letter), label=letter, size=22
            )
        canvas.button("key/ ", key(4, 4, 3.5), partial(self._write, " "), label="space", size=15)
        finish = self._finish if self.text.strip() else None
        canvas.button("done", key(4, 7.5, 2.5), finish, label=self._verb, finish=BRIGHT, size=20)

    def _write(self, text: str) -> None:
        self._shifted = False
        self.handle(pygame.Event(pygame.TEXTINPUT, text=text))

    def _erase(self) -> None:
        self.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0))

    def _clear(self) -> None:
        if self._entry:
            self._entry.set_text("")

    def _turn(self) -> None:
        self._page = (self._page + 1) % len(_PAGES)

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _finish(self) -> None:
        if text := self.text.strip():
            self._complaint = self._objection(text)
            if not self._complaint:
                self.close()
                self._answer(text)
