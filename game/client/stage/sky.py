"""The light of the sky and of glowing things."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.client.art.colors import WHITE, Rgb, mix, parse_color
from game.client.art.shapes import glow, stamp
from game.client.art.sprites import width_in_tiles
from game.client.motion import ease
from game.client.stage.camera import Camera
from game.protocol import Look, PlaceView

_BLACK: Rgb = (0, 0, 0)
_DARKEST: Rgb = (44, 44, 72)  # so that no place is too dark to play in
_LAMPLIGHT: Rgb = (255, 200, 120)
_BRIGHTEST: Rgb = (255, 226, 196)
_CLOUD_SHADE: Rgb = (34, 30, 12)
_PUFFS = ((0.0, 0.0, 4.6), (3.2, 1.0, 3.6), (-3.0, 1.2, 3.0))  # of one cloud: across, down and radius
_CLOUDS, _CLOUD_FIELD = 5, (64, 46)  # tiles, after which the clouds repeat
_MAP_HEIGHT = 180
_TOO_LARGE_FOR_CLOUDS = 4_000_000  # pixels; by day, such a screen is spared a pass over all of them

Lamp = tuple[tuple[int, int], int, Look]
"""Where a glowing thing stands on screen, how tall it is there, and its look."""


class Sky:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._light: list[float] | None = None
        self._rows = Surface((1, 1))
        self._strips: list[tuple[Surface, tuple[int, int]]] = []
        self.cloudy = False

    @property
    def dusk(self) -> float:
        """From 0 by day to 1 by night; in steps, so that the glows made for one frame serve the next."""
        return round(min(1.0, (255 - sum(self._light or WHITE) / 3) / 110) * 10) / 10

    def forget(self) -> None:
        self._light = None

    def update(self, place: PlaceView, seconds: float) -> None:
        aim = [max(pair) for pair in zip(parse_color(place.light, WHITE), _DARKEST, strict=True)]
        share = ease(seconds, 0.9)
        self._light = [now + (end - now) * share for now, end in zip(self._light or aim, aim, strict=True)]

    def draw_light(
        self, screen: Surface, lamps: list[Lamp], souls: list[tuple[int, int]], now: float
    ) -> None:
        red, green, blue = (round(part) for part in self._light or WHITE)
        sky = red, green, blue
        if sky != WHITE or screen.width * screen.height < _TOO_LARGE_FOR_CLOUDS:
            self._shade(screen, sky, lamps, souls, now)
        for (x, y), height, look in lamps:
            halo = mix(_BLACK, parse_color(look.glow, _LAMPLIGHT), 0.14 + 0.24 * self.dusk)
            radius = round(self._camera.tile * (0.45 + 0.4 * min(2.0, width_in_tiles(look))))
            stamp(screen, glow(radius, halo), x, y - height * 0.6, pygame.BLEND_RGB_ADD)

    def _shade(
        self, screen: Surface, sky: Rgb, lamps: list[Lamp], souls: list[tuple[int, int]], now: float
    ) -> None:
        """Light is soft, so it is summed on a small map and stretched over the screen."""
        dusk, shrink = self.dusk, max(2, min(screen.size) // _MAP_HEIGHT)
        size = math.ceil(screen.width / shrink), math.ceil(screen.height / shrink)
        lights = _vignette(*size, dusk).copy()
        lights.fill(sky, special_flags=pygame.BLEND_RGB_MULT)
        if self.cloudy and dusk < 1:
            self._shade_clouds(lights, shrink, now)
        if dusk:
            self._pool(lights, shrink, lamps, souls, now)
            # Pools that overlap would otherwise add up to plain daylight.
            lights.fill([*map(max, sky, mix(WHITE, _BRIGHTEST, dusk))], special_flags=pygame.BLEND_RGB_MIN)
        self._spread(screen, lights, shrink)

    def _spread(self, screen: Surface, lights: Surface, shrink: int) -> None:
        """Each stretched row serves several of the screen's, since stretching is most of the cost."""
        repeat = max(1, shrink // 2)
        size = screen.width, math.ceil(screen.height / repeat)
        if self._rows.size != size or len(self._strips) != size[1] * repeat:
            self._rows = Surface(size).convert(lights)
            rows = [self._rows.subsurface(0, y, size[0], 1) for y in range(size[1])]
            self._strips = [(rows[y // repeat], (0, y)) for y in range(size[1] * repeat)]
        pygame.transform.smoothscale(lights, size, self._rows)
        screen.fblits(self._strips, pygame.BLEND_RGB_MULT)

    def _shade_clouds(self, lights: Surface, shrink: int, now: float) -> None:
        camera, (wide, high) = self._camera, _CLOUD_FIELD
        tile, shade = camera.tile / shrink, mix(_CLOUD_SHADE, _BLACK, self.dusk)
        for index in range(_CLOUDS):
            x = (index * 0.618 * wide + now * 0.45 - camera.x) % wide - wide / 2
            y = (index * high / _CLOUDS + now * 0.12 - camera.y) % high - high / 2
            for across, down, radius in _PUFFS:
                at = lights.width / 2 + (x + across) * tile, lights.height / 2 + (y + down) * tile
                stamp(lights, glow(round(radius * 1.3 * tile), shade, 0.7), *at, pygame.BLEND_RGB_SUB)

    def _pool(
        self, lights: Surface, shrink: int, lamps: list[Lamp], souls: list[tuple[int, int]], now: float
    ) -> None:
        tile, dusk = self._camera.tile / shrink, self.dusk
        # Every soul is lit a little, and the first, who is the player, enough to see by.
        pools = [(foot, 3.8, mix(_BLACK, (104, 88, 52), dusk)) for foot in souls[:1]]
        faint = mix(_BLACK, (62, 50, 24), dusk)
        pools += [(foot, 1.5, faint) for foot in souls[1:]]
        for foot, _, look in lamps:
            flicker = round(math.sin(now * 5 + hash(look) % 7) * math.sin(now * 3.1) * 2) * 0.04
            reach = 2.3 + 1.4 * min(2.5, width_in_tiles(look)) + flicker
            pools.append((foot, reach, _pool_color(look, dusk)))
        for (x, y), reach, color in pools:
            pool = glow(round(reach * tile), color, 0.82)
            stamp(lights, pool, x / shrink, y / shrink - tile * 0.4, pygame.BLEND_RGB_ADD)


def _pool_color(look: Look, dusk: float) -> Rgb:
    """Added to a night sky that has blue enough, over grass that would turn lurid with much green."""
    red, green, blue = parse_color(look.glow, _LAMPLIGHT)
    return mix(_BLACK, (red, min(green, 60 + red // 2), blue // 2), 0.8 * dusk)


@lru_cache(maxsize=4)
def _vignette(width: int, height: int, dusk: float) -> Surface:
    across, down = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in (width, height))
    out = across[:, None] + down
    grey = 255 * (1 - out * (0.055 + 0.085 * dusk))
    return pygame.surfarray.make_surface(np.dstack([grey] * 3).astype(np.uint8)).convert()
