"""The light of the sky and of glowing things, and whatever falls through it."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.client.art.colors import WHITE, Rgb, mix, parse_color
from game.client.art.emoji import flat_emoji, leading_emoji
from game.client.art.shapes import faded, glow, stamp
from game.client.art.sprites import width_in_tiles
from game.client.motion import ease
from game.client.stage.camera import Camera
from game.protocol import Look, PlaceView

_BLACK: Rgb = (0, 0, 0)
_DARKEST: Rgb = (44, 44, 72)  # so that no place is too dark to play in
_LAMPLIGHT: Rgb = (255, 200, 120)
_BRIGHTEST: Rgb = (255, 226, 196)
_MAP_HEIGHT = 180
_FLAKES = 60
_MOTES = 26

Lamp = tuple[tuple[int, int], int, Look]
"""Where a glowing thing stands on screen, how tall it is there, and its look."""


class Sky:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._light: list[float] | None = None
        self._falling = ""
        self._downpour = 0.0
        self._full_map = Surface((1, 1))

    def forget(self) -> None:
        self._light, self._downpour = None, 0.0

    def update(self, place: PlaceView, seconds: float) -> None:
        aim = [max(pair) for pair in zip(parse_color(place.light, WHITE), _DARKEST, strict=True)]
        share = ease(seconds, 0.9)
        self._light = [now + (end - now) * share for now, end in zip(self._light or aim, aim, strict=True)]
        falling = leading_emoji(place.falling)
        self._falling = falling or self._falling
        self._downpour += (bool(falling) - self._downpour) * share

    def draw_light(
        self, screen: Surface, lamps: list[Lamp], souls: list[tuple[int, int]], now: float
    ) -> None:
        red, green, blue = (round(part) for part in self._light or WHITE)
        sky = red, green, blue
        # In steps, so that the glows made for one frame serve the next.
        dusk = round(min(1.0, (255 - (red + green + blue) / 3) / 110) * 10) / 10
        tile = self._camera.tile
        self._shade(screen, sky, dusk, lamps if dusk else [], souls if dusk else [], now)
        for (x, y), height, look in lamps:
            halo = mix(_BLACK, parse_color(look.glow, _LAMPLIGHT), 0.14 + 0.24 * dusk)
            radius = round(tile * (0.45 + 0.4 * min(2.0, width_in_tiles(look))))
            stamp(screen, glow(radius, halo), x, y - height * 0.6, pygame.BLEND_RGB_ADD)
        if now and dusk > 0.5:
            self._draw_motes(screen, now)

    def draw_weather(self, screen: Surface, now: float) -> None:
        if not self._falling:
            return
        tile = self._camera.tile
        for index in range(round(_FLAKES * self._downpour)):
            depth = index % 3
            image = _flake(self._falling, round(tile * (0.22 + 0.07 * depth)))
            drift = math.sin(now * 1.3 + index) * 0.25 - now * 0.5
            stamp(screen, image, *self._wrapped(index, drift, now * (2.4 + 0.9 * depth)))

    def _shade(
        self,
        screen: Surface,
        sky: Rgb,
        dusk: float,
        lamps: list[Lamp],
        souls: list[tuple[int, int]],
        now: float,
    ) -> None:
        """Light is soft, so it is summed on a small map and stretched over the screen."""
        shrink = max(2, min(screen.size) // _MAP_HEIGHT)
        tile = self._camera.tile / shrink
        lights = _vignette(screen.width // shrink, screen.height // shrink, dusk).copy()
        lights.fill(sky, special_flags=pygame.BLEND_RGB_MULT)
        # Every soul is lit a little, and the first, who is the player, enough to see by.
        pools = [(foot, 3.8, mix(_BLACK, (104, 88, 52), dusk)) for foot in souls[:1]]
        pools += [(foot, 1.5, mix(_BLACK, (62, 50, 24), dusk)) for foot in souls[1:]]
        for foot, _, look in lamps:
            flicker = round(math.sin(now * 5 + hash(look) % 7) * math.sin(now * 3.1) * 2) * 0.04
            reach = 2.3 + 1.4 * min(2.5, width_in_tiles(look)) + flicker
            pools.append((foot, reach, _pool_color(look, dusk)))
        for (x, y), reach, color in pools:
            pool = glow(round(reach * tile), color, 0.82)
            stamp(lights, pool, x / shrink, y / shrink - tile * 0.4, pygame.BLEND_RGB_ADD)
        # Pools that overlap would otherwise add up to plain daylight.
        lights.fill([*map(max, sky, mix(WHITE, _BRIGHTEST, dusk))], special_flags=pygame.BLEND_RGB_MIN)
        if self._full_map.size != screen.size:
            self._full_map = Surface(screen.size).convert(lights)
        pygame.transform.smoothscale(lights, screen.size, self._full_map)
        screen.blit(self._full_map, special_flags=pygame.BLEND_RGB_MULT)

    def _draw_motes(self, screen: Surface, now: float) -> None:
        tile = self._camera.tile
        for index in range(_MOTES):
            bright = round(max(0.0, math.sin(now * 0.9 + index * 2.1)) * 5) / 5
            x, y = self._wrapped(index, math.sin(now * 0.31 + index) * 0.9, math.cos(now * 0.23 + index * 3))
            stamp(screen, glow(tile // 4, mix(_BLACK, (96, 90, 30), bright)), x, y, pygame.BLEND_RGB_ADD)
            stamp(screen, glow(tile // 13, mix(_BLACK, (255, 236, 160), bright)), x, y, pygame.BLEND_RGB_ADD)

    def _wrapped(self, index: int, across: float, down: float) -> tuple[float, float]:
        """Where a speck is that keeps its place in the world, but comes round again off the screen."""
        camera = self._camera
        width, height = camera.size[0] + camera.tile, camera.size[1] + camera.tile
        x = index * 0.7549 * width + index**2 * 13 + (across - camera.x) * camera.tile
        y = index * 0.5698 * height + (down - camera.y) * camera.tile
        return x % width - camera.tile / 2, y % height - camera.tile / 2


def _pool_color(look: Look, dusk: float) -> Rgb:
    """Added to a night sky that has blue enough, over grass that would turn lurid with much green."""
    red, green, blue = parse_color(look.glow, _LAMPLIGHT)
    return mix(_BLACK, (red, min(green, 60 + red // 2), blue // 2), 0.8 * dusk)


@lru_cache(maxsize=12)
def _flake(emoji: str, size: int) -> Surface:
    return faded(flat_emoji(emoji, size), 0.8)


@lru_cache(maxsize=4)
def _vignette(width: int, height: int, dusk: float) -> Surface:
    out = np.linspace(-1, 1, width)[:, None] ** 2 + np.linspace(-1, 1, height) ** 2
    grey = (255 * (1 - out * (0.055 + 0.085 * dusk))).astype(np.uint8)
    return pygame.surfarray.make_surface(np.dstack([grey] * 3)).convert()
