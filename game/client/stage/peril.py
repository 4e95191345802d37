"""The red rim of the screen, for a player who is hurt."""

from functools import lru_cache

import numpy as np
from pygame import Surface

from game.client.art.colors import Rgb
from game.client.art.shapes import film

_BLOOD: Rgb = (232, 36, 72)


def draw_peril(screen: Surface, strength: float) -> None:
    if strength > 0:
        for strip, at in _rim(screen.size):
            strip.set_alpha(round(255 * strength))
            screen.blit(strip, at)


@lru_cache(maxsize=1)
def _rim(size: tuple[int, int]) -> list[tuple[Surface, tuple[int, int]]]:
    (width, height), depth = size, min(size) // 9
    fade = 0.6 * np.linspace(1, 0, depth, dtype=np.float32) ** 2
    top, left = np.tile(fade, (width, 1)), np.tile(fade, (height, 1)).T
    return [
        (film(_BLOOD, top), (0, 0)),
        (film(_BLOOD, top[:, ::-1]), (0, height - depth)),
        (film(_BLOOD, left), (0, 0)),
        (film(_BLOOD, left[::-1]), (width - depth, 0)),
    ]
