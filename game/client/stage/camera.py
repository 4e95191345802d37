"""Which part of the world is on screen."""

import math

from game.client.motion import Point, ease

TILE = 48
"""The width of a tile at 720p."""
ZOOMS = (0.5, 0.7, 0.85, 1.0, 1.2, 1.45)
FOOT = 0.3
"""How far below the middle of its tile a figure stands."""


class Camera:
    def __init__(self) -> None:
        self.x = self.y = 0.0
        self.size = (1, 1)
        self.scale = 1.0
        self.tile = TILE
        self.shake = 0  # pixels aside
        self._zoom = ZOOMS.index(1.0)
        self._farthest = 1

    @property
    def magnified(self) -> float:
        return ZOOMS[self._zoom]

    def fit(self, size: tuple[int, int], scale: float) -> None:
        self.size, self.scale = size, scale
        self.tile = max(16, 2 * round(TILE * scale * ZOOMS[self._zoom] / 2))

    def zoom(self, steps: int) -> None:
        """Zoom goes by steps, since each one has the ground baked afresh."""
        self._zoom = min(max(self._zoom + steps, self._farthest), len(ZOOMS) - 1)

    def can_zoom(self, steps: int) -> bool:
        return self._farthest <= self._zoom + steps < len(ZOOMS)

    def allow_farthest(self, allowed: bool) -> None:
        """The first step shows more than a player is sent, so it is for overseers."""
        self._farthest = 0 if allowed else 1
        self.zoom(0)

    def follow(self, target: Point, seconds: float, at_once: bool) -> None:
        share = 1.0 if at_once or math.dist(target, (self.x, self.y)) > 12 else ease(seconds, 6)
        self.x += (target[0] - self.x) * share
        self.y += (target[1] - self.y) * share

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        return (
            math.floor((x - self.x) * self.tile + 0.001) + self.size[0] // 2 + self.shake,
            math.floor((y - self.y) * self.tile + 0.001) + self.size[1] // 2,
        )

    def to_world(self, pixel: Point) -> Point:
        return (
            self.x + (pixel[0] - self.size[0] // 2) / self.tile,
            self.y + (pixel[1] - self.size[1] // 2) / self.tile,
        )

    def bounds(self, margin: float = 0.0) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, in tiles."""
        across, down = self.size[0] / 2 / self.tile + margin, self.size[1] / 2 / self.tile + margin
        return self.x - across, self.y - down, self.x + across, self.y + down
