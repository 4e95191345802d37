"""Sleep as players see it: Zs that drift up from the well, and word of how it ended."""

import math
from functools import partial

from pygame import Rect

from game.client.addon import Addon, Badge
from game.client.art.colors import CREAM, LILAC, SKY
from game.client.art.shapes import faded, stamp
from game.client.canvas import Canvas
from game.client.hud.layout import Layout
from game.client.hud.master import bedtime
from game.client.sheets.master.waking_report import show_report

_ZS = (CREAM, LILAC, SKY)
_RISE_SECONDS = 3.6


class Dreaming(Addon):
    _was_asleep = False
    _stage = "awake"

    def badges(self) -> list[Badge]:
        if not (self.visit.host and bedtime(self.visit).unread):
            return []
        read = partial(show_report, self.shell, self.visit)
        return [Badge("waking report", "☀️", "The Game Master has woken. Read its report.", read)]

    def update(self, seconds: float) -> None:
        asleep, state = self._asleep, bedtime(self.visit)
        if asleep != self._was_asleep:
            news = "falls asleep, to learn from its tools" if asleep else "wakes"
            self.visit.notify(f"The Game Master {news}.", "told")
        if state.why and self._stage in ("drowsy", "sleeping"):
            self.visit.notify(state.why, "refused")
        self._was_asleep, self._stage = asleep, state.stage

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        for well in self.visit.in_slot("wish")[:1] if self._asleep else ():
            if placed := self.stage.cast.placed.get(well.artifact_id):
                _draw_zs(canvas, placed.rect, self.stage.camera.magnified)

    @property
    def _asleep(self) -> bool:
        return self.visit.master is not None and self.visit.master.learning


def _draw_zs(canvas: Canvas, well: Rect, zoom: float) -> None:
    for index, color in enumerate(_ZS):
        age = (canvas.time / _RISE_SECONDS + (index + 0.5) / len(_ZS)) % 1
        letter = canvas.words("Z", canvas.type(2 * round((9 + 11 * age) * zoom), color, outline=True))
        x = well.centerx + canvas.px((10 + 46 * age + 7 * math.sin(age * 8)) * zoom)
        y = well.top + canvas.px((14 - 84 * age) * zoom)
        if letter.get_rect(center=(x, y)).collidelist(canvas.covered) < 0:  # it is drawn after the HUD
            stamp(canvas.screen, faded(letter, min(1.0, 5 * age, 3 * (1 - age))), x, y)
