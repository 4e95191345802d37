"""The charms that the player wears, as a row of medallions. One flashes when it fires."""

import math
import time
from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from game.client.art.colors import CREAM, GOLD
from game.client.art.shapes import BRIGHT, PAPER, PLAIN, Finish, star
from game.client.art.sprites import accent
from game.client.canvas import TARGET, Canvas, box
from game.client.visit import Visit
from game.protocol.wishing import Charm, Fired

FEED = "charms"
_FLASH_SECONDS, _CAPTION_SECONDS = 0.7, 2.5
_PITCH = TARGET + 8


def held_charms(visit: Visit) -> list[Charm]:
    return visit.latest(FEED, list[Charm]) or []


class Charms:
    def __init__(self, visit: Visit, describe: Callable[[Charm], None]) -> None:
        self._visit, self._describe = visit, describe
        self.fired: dict[str, tuple[float, str]] = {}
        """By charm: when it last fired, and what it said."""

    def update(self) -> None:
        for fired in self._visit.take("charmFired", Fired):
            self.fired[fired.artifact_id] = time.monotonic(), fired.message

    def draw(self, canvas: Canvas, left: float, top: float, width: float) -> float:
        """Those that do not fit are in the bag, and come forward as they fire. Returns where it ends."""
        worn = [charm for charm in held_charms(self._visit) if charm.worn]
        lately = sorted(worn, key=lambda charm: self._age(charm) > _CAPTION_SECONDS)[
            : int(width + 8) // _PITCH
        ]
        shown = [charm for charm in worn if charm in lately]
        for index, charm in enumerate(shown):
            self._draw_one(canvas, box(TARGET, TARGET, topleft=(left + index * _PITCH, top)), charm)
        if shown and self._age(last := min(shown, key=self._age)) < _CAPTION_SECONDS:
            said = self.fired[last.action.artifact_id][1] or last.action.name
            words = canvas.words(said, canvas.type(13, PAPER.words), 260, 2)
            size = Vector2(words.size) / canvas.scale + (20, 12)
            caption = box(*size, midleft=(left + len(shown) * _PITCH, top + TARGET / 2))
            canvas.panel(caption, PAPER, 12)
            canvas.put(words, center=caption.center)
        return top + _PITCH * bool(shown)

    def _age(self, charm: Charm) -> float:
        return time.monotonic() - self.fired.get(charm.action.artifact_id, (-math.inf, ""))[0]

    def _draw_one(self, canvas: Canvas, rect: FRect, charm: Charm) -> None:
        flash = self._age(charm) / _FLASH_SECONDS
        if flash < 1:
            canvas.panel(rect.inflate(8, 8), BRIGHT, TARGET)
        face = draw_medallion(canvas, rect, charm, partial(self._describe, charm))
        for index in range(6 if flash < 1 and canvas.lively else 0):
            x, y = face.center + Vector2(22 + 22 * flash, 0).rotate(index * 60 + 30)
            canvas.put(star(canvas.px(4 + 14 * (1 - flash)), (GOLD, CREAM)[index % 2]), center=(x, y))


def draw_medallion(canvas: Canvas, rect: FRect, charm: Charm, tap: Callable[[], None]) -> FRect:
    finish = Finish.of(accent(charm.action.look)) if charm.worn else PLAIN
    face = canvas.plate(f"charm/{charm.action.artifact_id}", rect, tap, finish, rect.height / 2)
    canvas.look(charm.action.look, rect.height * 0.62, face.center)
    if not charm.worn:
        canvas.emoji("💤", rect.height * 0.32, (face.right - 8, face.top + 10))
    return face
