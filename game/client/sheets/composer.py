"""Making a wish by touch, from large pictured words."""

import math
import time
from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from game.client.art.backdrop import emblem
from game.client.art.colors import CREAM, GOLD, INK, LILAC, darker
from game.client.art.shapes import BRIGHT, FRAME, PAPER, Finish, star
from game.client.art.sprites import accent
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.sentence import Sentence
from game.client.sheets.sheet import Grid, Sheet
from game.protocol import Look
from game.protocol.wishing import Step, Word, Words

_FOOT = 64
_BEAD, _MOST_BEADS = TARGET, 8


class Composer(Sheet):
    invitation, ready, verb = "Tap the pictures to make your wish", "Your wish is ready", "Wish!"

    def __init__(
        self, words: Words, wish: Callable[[str], None], type_instead: Callable[[str], None] | None
    ) -> None:
        """Without `type_instead`, pictures are the only way."""
        super().__init__()
        self.sentence = Sentence(words)
        self._wish, self._type_instead = wish, type_instead
        self._grid = Grid((128, 108), (196, 172))
        self._changed = time.monotonic()

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        plate = box(
            min(area.width - 24, 1120),
            min(area.height - 24, 1000 if canvas.upright else 680),
            center=area.center,
        )
        canvas.panel(plate, FRAME, 28, solid=True)
        scroll = FRect(plate.left + 18, plate.top + 14, plate.width - 98, 124 if canvas.upright else 88)
        self._draw_sentence(canvas, scroll)
        foot = plate.bottom - 18 - (2 * _FOOT + 10 if canvas.upright else _FOOT)
        room = FRect(plate.left + 14, scroll.bottom + 10, plate.width - 28, foot - scroll.bottom - 20)
        if step := self.sentence.step:
            self._draw_step(canvas, room, step)
        else:
            self._draw_whole(canvas, room)
        self._draw_buttons(canvas, FRect(plate.left + 18, foot, plate.width - 36, _FOOT))
        self.draw_close(canvas, plate)

    def _change(self, edit: Callable[[], None]) -> None:
        edit()
        self._grid.page, self._changed = 0, time.monotonic()

    def _arrival(self, canvas: Canvas, index: int) -> float:
        """How far a picture still has to fall, from 1 to 0. Each comes a moment after the last."""
        age = (time.monotonic() - self._changed - index * 0.012) / 0.22 if canvas.lively else 1
        return (1 - min(1.0, max(0.0, age))) ** 2

    def _draw_sentence(self, canvas: Canvas, scroll: FRect) -> None:
        canvas.panel(scroll, PAPER, 18)
        canvas.put(emblem(canvas.px(58)), center=(scroll.left + 44, scroll.centery))
        text = self.sentence.text
        color = INK if text else darker(PAPER.bottom, 0.5)
        text = (text[:1].upper() + text[1:] or self.invitation) + (
            " …" if text and not self.sentence.whole else ""
        )
        width, lines = scroll.width - 100, 3 if canvas.upright else 2
        size = 27 if len(text) * 15 < width * (lines - 0.4) else 20
        canvas.text(text, size, color, width=width, lines=lines, midleft=(scroll.left + 82, scroll.centery))

    def _draw_step(self, canvas: Canvas, room: FRect, step: Step) -> None:
        top = self._draw_trail(canvas, room, step.question)
        tiles = FRect(room.left, top, room.width, room.bottom - top)
        for index, (word, cell) in enumerate(self._grid.arrange(canvas, tiles, step.words)):
            name = f"word/{len(self.sentence.chosen)}/{word.label}/{word.text}"
            choose = partial(self._change, partial(self.sentence.chosen.append, word))
            rect = cell.inflate(-10, -11).move(0, 18 * self._arrival(canvas, index))
            face = canvas.plate(name, rect, choose, _finish(word), 20, swipe=self._grid.turn)
            size = min(face.height - 52, face.width * 0.56)
            canvas.look(_look(word), size, (face.centerx, face.top + (face.height - 32) / 2 + 2))
            label = face.centerx, face.bottom - 22
            fits = canvas.words(word.label[:60], canvas.type(17)).width < canvas.px(face.width - 12)
            canvas.text(
                word.label, 17 if fits else 13, width=face.width - 10, lines=2, outline=True, center=label
            )

    def _draw_trail(self, canvas: Canvas, room: FRect, question: str) -> float:
        """A bead for each word so far, which goes back to it; then the question. Returns where it ends."""
        chosen, middle = self.sentence.chosen, room.top + _BEAD / 2
        shown = list(enumerate(chosen))[-(_MOST_BEADS // 2 if canvas.upright else _MOST_BEADS) :]
        asked = canvas.words(question, canvas.type(22, GOLD), room.width - len(shown) * (_BEAD + 6) - 20)
        left = room.centerx - (len(shown) * (_BEAD + 6) + 8 + asked.width / canvas.scale) / 2
        for index, word in shown:
            back = partial(self._change, partial(self.sentence.go_back, index))
            bead = box(_BEAD, _BEAD, midleft=(left, middle))
            canvas.look(_look(word), 30, canvas.plate(f"bead/{index}", bead, back, _finish(word), 26).center)
            left += _BEAD + 6
        canvas.put(asked, midleft=(left + 8, middle))
        return room.top + _BEAD + 4

    def _draw_whole(self, canvas: Canvas, room: FRect) -> None:
        chosen = self.sentence.chosen
        pitch = min(170, room.width / max(1, len(chosen)))
        for index in range(26):
            x, y = (
                room.center
                + Vector2(0.2 + index / 36, 0).rotate(index * 137.5).elementwise() * Vector2(room.size) / 2
            )
            canvas.put(
                star(canvas.px(11 + 9 * math.sin(canvas.time * 2.5 + index)), LILAC if index % 3 else GOLD),
                center=(x, y),
            )
        for index, word in enumerate(chosen):
            x = room.centerx + (index - (len(chosen) - 1) / 2) * pitch
            y = (
                room.centery
                - 24
                + math.sin(canvas.time * 2.4 - index) * 7
                + 40 * self._arrival(canvas, 4 * index)
            )
            orb = box(pitch * 0.84, pitch * 0.84, center=(x, y))
            canvas.panel(orb, _finish(word), pitch)
            canvas.look(_look(word), pitch * 0.52, orb.center)
            canvas.text(word.label, 17, width=pitch - 6, lines=2, midtop=(x, orb.bottom + 8))
        if chosen:
            canvas.text(self.ready, 22, GOLD, center=(room.centerx, room.top + 18))
        else:
            canvas.text("This world has no pictured words.", 20, CREAM, center=room.center)

    def _draw_buttons(self, canvas: Canvas, row: FRect) -> None:
        sentence = self.sentence
        count = 3 if self._type_instead else 2
        width = (row.width + 10) / count - 10 if canvas.upright else 184
        first = FRect(row.topleft, (width, row.height))
        undo = partial(self._change, sentence.undo) if sentence.chosen else None
        canvas.button("composer/undo", first, undo, label="‹  Undo", size=18)
        surprise = partial(self._change, sentence.surprise)
        canvas.button(
            "composer/surprise", first.move(width + 10, 0), surprise, label="🎲 Surprise me", size=18
        )
        if self._type_instead:
            typing = partial(self._type_instead, sentence.text)
            canvas.button("composer/type", first.move(2 * width + 20, 0), typing, label="✏️ Type it", size=18)
        last = row.move(0, row.height + 10) if canvas.upright else box(280, row.height, topright=row.topright)
        wish = self.closing(partial(self._wish, sentence.text)) if sentence.whole else None
        canvas.button("composer/wish", last, wish, label=self.verb, finish=BRIGHT, size=28)
        for side in (-1, 1) if wish else ():
            size = canvas.px(22 + 7 * math.sin(canvas.time * 5 + side))
            canvas.put(star(size, CREAM), center=(last.centerx + side * 76, last.centery))


def _look(word: Word) -> Look:
    return word.look or Look(word.emoji)


def _finish(word: Word) -> Finish:
    return Finish.of(darker(accent(_look(word)), 0.12))
