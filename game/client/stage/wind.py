"""Keeps the pictures of plants as they lean, making a few more in each frame."""

import time

from pygame import Surface

from game.client.art.life import is_plant, lean_at, leaning
from game.protocol import Look

_BUDGET_SECONDS = 0.0004
_MOST_PIXELS = 16_000_000


class Wind:
    def __init__(self) -> None:
        self._leaning: dict[tuple[Surface, int], Surface] = {}
        self._pixels = 0
        self._left = self._now = 0.0

    def blow(self, now: float) -> None:
        """Starts a frame. At a time of 0 all stands upright."""
        self._now, self._left = now, _BUDGET_SECONDS
        if self._pixels > _MOST_PIXELS:
            self._leaning, self._pixels = {}, 0

    def bend(self, image: Surface, look: Look, x: float, y: float) -> Surface:
        if not (self._now and is_plant(look) and (lean := lean_at(x, y, self._now))):
            return image
        if (image, lean) not in self._leaning and self._left > 0:
            began = time.perf_counter()
            self._leaning[image, lean] = leaning(image, lean)
            self._pixels += image.width * image.height
            self._left -= time.perf_counter() - began
        return self._leaning.get((image, lean), image)
