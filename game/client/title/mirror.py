"""Choosing a name and a look, by taps alone."""

import random
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.client.art.colors import CREAM, GOLD, INK, LILAC, VIOLET, parse_color
from game.client.art.people import STRIDES, Pose
from game.client.art.shapes import BRIGHT, INSET, PLAIN, Finish, aura, shadow, sign
from game.client.art.sprites import sprite
from game.client.canvas import Canvas, box
from game.client.sheets.sheet import HEAD, Sheet
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.client.title.wardrobe import FEATURES, NAMES, any_guise
from game.protocol.visitors import LONGEST_NAME, Guise, name_objection

_LABELS = {"skin": "Skin", "hair_style": "Hair", "hair": "Hair colour", "hat": "Hat", "cloth": "Clothes"}
_PITCH, _LABEL, _FOOT, _NAMES_SHOWN = 64, 70, 86, 3


class Mirror(Sheet):
    default = "guise/done"

    def __init__(self, shell: Shell, guise: Guise | None, done: Callable[[Guise], None], verb: str) -> None:
        super().__init__()
        self._shell, self._done, self._verb = shell, done, verb
        self.guise = guise or any_guise()
        self._names: list[str] = []
        self._deal(self.guise.name)

    def draw(self, canvas: Canvas) -> None:
        area, rows = canvas.area, (1 + len(FEATURES)) * _PITCH
        height = HEAD + rows + _FOOT + 270 * canvas.upright
        plate = box(min(area.width - 16, 640 if canvas.upright else 900), height, center=area.center)
        self.draw_plate(canvas, plate, "Who will you be?", "Tap what you like.")
        inside = FRect(plate.left + 20, plate.top + HEAD, plate.width - 40, height - HEAD - _FOOT)
        if canvas.upright:
            glass, room = box(inside.width, 258, topleft=inside.topleft), box(inside.width, rows)
        else:
            glass, room = box(250, rows - 8, topleft=inside.topleft), box(inside.width - 268, rows)
        room.bottomright = inside.bottomright
        self._draw_figure(canvas, glass)
        for index, label in enumerate(("Name", *_LABELS.values())):
            canvas.text(
                label,
                15,
                LILAC,
                width=_LABEL - 4,
                lines=2,
                midleft=(room.left, room.top + index * _PITCH + 28),
            )
        line = FRect(room.left + _LABEL, room.top, room.width - _LABEL, _PITCH - 8)
        self._draw_names(canvas, line)
        for index, feature in enumerate(_LABELS, 1):
            self._draw_feature(canvas, line.move(0, index * _PITCH), feature)
        surprise = box(250, 60, bottomleft=(inside.left, plate.bottom - 20))
        canvas.button("guise/surprise", surprise, self._surprise, label="🎲 Surprise me", size=19)
        finish = box(inside.width - 268, 60, bottomright=(inside.right, surprise.bottom))
        choose = self.closing(lambda: self._done(self.guise))
        canvas.button(self.default, finish, choose, label=self._verb, finish=BRIGHT, size=22)
        self.draw_close(canvas, plate)

    def _draw_figure(self, canvas: Canvas, glass: FRect) -> None:
        canvas.panel(glass, INSET, 22)
        size = min(150, glass.height * 0.5)
        foot = glass.centerx, glass.centery + size * 0.58
        canvas.put(aura(canvas.px(240), VIOLET, 0.75), center=glass.center)
        canvas.put(shadow(canvas.px(size)), center=(foot[0], foot[1] - 5))
        pose = Pose(int(canvas.time * 9) % STRIDES if canvas.lively else None, right=True)
        canvas.put(sprite(self.guise.look, canvas.px(size), pose), midbottom=foot)
        canvas.text(self.guise.name, 26, GOLD, width=glass.width - 16, midtop=(foot[0], foot[1] + 10))

    def _draw_names(self, canvas: Canvas, line: FRect) -> None:
        extras = [("names", "🔄", self._more_names)] + [("type", "✏️", self._type)] * (not self._shell.kiosk)
        pitch = (line.width + 6 - 62 * len(extras)) / _NAMES_SHOWN
        for index, name in enumerate(self._names):
            rect = FRect(line.left + index * pitch, line.top, pitch - 6, line.height)
            chosen = name == self.guise.name
            choose = partial(self._change, name=name)
            canvas.button(f"name/{name}", rect, choose, label=name, finish=BRIGHT if chosen else PLAIN)
            if chosen:
                _tick(canvas, rect)
        for index, (zone, emoji, tap) in enumerate(reversed(extras)):
            rect = box(56, line.height, topright=(line.right - index * 62, line.top))
            canvas.emoji(emoji, 30, canvas.plate(f"guise/{zone}", rect, tap, PLAIN).center)

    def _draw_feature(self, canvas: Canvas, line: FRect, feature: str) -> None:
        pitch = (line.width + 6) / len(FEATURES[feature])
        for index, value in enumerate(FEATURES[feature]):
            rect = FRect(line.left + index * pitch, line.top, pitch - 6, line.height)
            chosen, choose = getattr(self.guise, feature) == value, partial(self._change, **{feature: value})
            if value.startswith("#"):
                color = parse_color(value, VIOLET)
                canvas.plate(
                    f"{feature}/{index}", rect, choose, Finish(color, color, GOLD if chosen else PLAIN.edge)
                )
            else:
                face = canvas.plate(f"{feature}/{index}", rect, choose, BRIGHT if chosen else PLAIN)
                canvas.look(replace(self.guise, **{"hat": "", feature: value}).look, 52, face.center)
            if chosen:
                _tick(canvas, rect)

    def _change(self, **features: str) -> None:
        self.guise = replace(self.guise, **features)

    def _deal(self, first: str) -> None:
        others = [name for name in NAMES if name != first and name not in self._names]
        self._names = [first, *random.sample(others, _NAMES_SHOWN - 1)]
        self._change(name=first)

    def _more_names(self) -> None:
        self._deal(random.choice([name for name in NAMES if name not in self._names]))

    def _surprise(self) -> None:
        self.guise = any_guise()
        self._deal(self.guise.name)

    def _type(self) -> None:
        typing = Typing(
            self._shell.gui, "Your name", self._deal, longest=LONGEST_NAME, objection=name_objection
        )
        self._shell.open(typing)


def _tick(canvas: Canvas, rect: FRect) -> None:
    badge = box(22, 22, center=(rect.right - 7, rect.top + 6))
    canvas.panel(badge, Finish(CREAM, GOLD, INK), 11)
    canvas.put(sign("tick", canvas.px(15), INK), center=badge.center)
