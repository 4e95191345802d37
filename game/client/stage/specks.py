"""Small things that nobody asked for: dust underfoot, the puff of a coming or going, and embers."""

import math
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface, Vector2

from game.client.art.colors import CREAM, GOLD, WHITE, Rgb, css
from game.client.art.shapes import stamp, star, svg
from game.client.stage.camera import Camera

_PUFF_SECONDS = 0.5


class Puff(NamedTuple):
    at: Vector2
    drift: Vector2
    size: float
    color: Rgb
    since: float


class Specks:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._low: deque[Puff] = deque(maxlen=60)
        self._high: deque[Puff] = deque(maxlen=70)

    def forget(self) -> None:
        self._low.clear()
        self._high.clear()

    def dust(self, x: float, y: float, now: float) -> None:
        self._low.append(Puff(Vector2(x, y), Vector2(0, -0.16), 0.3, CREAM, now))

    def poof(self, x: float, y: float, size: float, now: float) -> None:
        for index in range(7):
            out = Vector2(size * (0.3 + 0.1 * (index % 2)), 0).rotate(index * 360 / 7 + 20)
            self._high.append(
                Puff(Vector2(x, y) + out * 0.3, out, min(1.2, size * (0.75 - 0.1 * (index % 3))), WHITE, now)
            )

    def draw(self, screen: Surface, now: float, underfoot: bool) -> None:
        puffs = self._low if underfoot else self._high
        while puffs and now - puffs[0].since >= _PUFF_SECONDS:
            puffs.popleft()
        for at, drift, size, color, since in puffs:
            age = (now - since) / _PUFF_SECONDS
            side = 2 * round(size * self._camera.tile * (1 - age**2) / 2)
            image = _disc(side + 2, color, 0.4 if underfoot else 0.55)
            stamp(screen, image, *self._camera.to_screen(*(at + drift * (1 - (1 - age) ** 2))))


def draw_embers(screen: Surface, top: tuple[int, int], tile: int, now: float) -> None:
    for index in range(5):
        age = (now * 0.55 + index / 5) % 1
        x = top[0] + math.sin(age * 5 + index * 2.4) * tile * 0.25
        stamp(screen, star(round(tile * 0.26 * (1 - age)), GOLD), x, top[1] + tile * (0.3 - age * 1.3))


@lru_cache(maxsize=128)
def _disc(side: int, color: Rgb, opacity: float) -> Surface:
    return svg(
        f'<circle cx="5" cy="5" r="4.8" fill="{css(color)}" opacity="{opacity}"/>', (10, 10), side / 10
    )
