"""What falls from the sky, and what drifts under it by night. Each speck's place follows from the time."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from game.client.art.colors import Rgb, mix
from game.client.art.emoji import flat_emoji, leading_emoji
from game.client.art.shapes import faded, glow, stamp, svg
from game.client.motion import ease
from game.client.stage.camera import Camera
from game.protocol import PlaceView

_BLACK: Rgb = (0, 0, 0)
_RAIN = frozenset("💧💦🌧☔⚡⛈")
_LIGHTNING = frozenset("⚡⛈")
_FLAKES, _DROPS, _SPLASHES, _MOTES = 70, 130, 26, 26


class Weather:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._falling = ""
        self.downpour = 0.0

    @property
    def raining(self) -> bool:
        return self._falling in _RAIN

    def forget(self) -> None:
        self.downpour = 0.0

    def update(self, place: PlaceView, seconds: float) -> None:
        falling = leading_emoji(place.falling)
        self._falling = falling or self._falling
        self.downpour += (bool(falling) - self.downpour) * ease(seconds, 0.9)

    def draw(self, screen: Surface, now: float) -> None:
        """At a time of 0 a few specks stand still, to tell the weather without motion."""
        share = self.downpour if now else self.downpour / 3
        if self.raining:
            self._draw_rain(screen, now, share)
        if self._falling and (not self.raining or self._falling in _LIGHTNING):
            self._draw_flakes(screen, now, share / 8 if self.raining else share)

    def draw_motes(self, screen: Surface, now: float) -> None:
        tile = self._camera.tile
        for index in range(round(_MOTES * (1 - self.downpour))):
            bright = round(max(0.0, math.sin(now * 0.9 + index * 2.1)) * 5) / 5
            x, y = self._wrapped(index, math.sin(now * 0.31 + index) * 0.9, math.cos(now * 0.23 + index * 3))
            stamp(screen, glow(tile // 4, mix(_BLACK, (96, 90, 30), bright)), x, y, pygame.BLEND_RGB_ADD)
            stamp(screen, glow(tile // 13, mix(_BLACK, (255, 236, 160), bright)), x, y, pygame.BLEND_RGB_ADD)

    def _draw_rain(self, screen: Surface, now: float, share: float) -> None:
        tile = self._camera.tile
        for index in range(round(_SPLASHES * share) if now else 0):
            count, age = divmod(now * 1.9 + index * 0.37, 1)
            stamp(screen, _splash(tile, int(age * 6)), *self._wrapped(index, count * 7.3, count * 4.7))
        for index in range(round(_DROPS * share)):
            fallen = now * (13 + 3 * (index % 3))
            stamp(screen, _streak(tile, index % 3), *self._wrapped(index, -fallen / 4, fallen))

    def _draw_flakes(self, screen: Surface, now: float, share: float) -> None:
        for index in range(round(_FLAKES * share)):
            depth = index % 3
            image = _flake(self._falling, round(self._camera.tile * (0.2 + 0.07 * depth)))
            drift = math.sin(now * 1.3 + index) * 0.35 - now * 0.5
            stamp(screen, image, *self._wrapped(index, drift, now * (1.3 + 0.6 * depth)))

    def _wrapped(self, index: int, across: float, down: float) -> tuple[float, float]:
        """Where a speck is that keeps its place in the world, but comes round again off the screen."""
        camera = self._camera
        width, height = camera.size[0] + camera.tile, camera.size[1] + camera.tile
        x = index * 0.7549 * width + index**2 * 13 + (across - camera.x) * camera.tile
        y = index * 0.5698 * height + (down - camera.y) * camera.tile
        return x % width - camera.tile / 2, y % height - camera.tile / 2


@lru_cache(maxsize=12)
def _flake(emoji: str, size: int) -> Surface:
    return faded(flat_emoji(emoji, size), 0.85)


@lru_cache(maxsize=12)
def _streak(tile: int, depth: int) -> Surface:
    paint = f'stroke="#e4f2ff" stroke-width="1.6" opacity="{0.35 + 0.15 * depth}"'
    return svg(f'<path d="M7 1L1 25" {paint}/>', (8, 26), tile / 48 * (0.7 + 0.2 * depth))


@lru_cache(maxsize=24)
def _splash(tile: int, step: int) -> Surface:
    paint = f'fill="none" stroke="#e4f2ff" stroke-width="1.4" opacity="{0.7 - step * 0.11}"'
    return svg(
        f'<ellipse cx="12" cy="6" rx="{3 + step * 1.6}" ry="{1.2 + step * 0.7}" {paint}/>',
        (24, 12),
        tile / 48,
    )
