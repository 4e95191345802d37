"""Any look, as a picture in the game's one manner: lit from above, with a dark outline."""

import colorsys
import math
import re
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.client.art.colors import INK, VIOLET, WHITE, Rgb, css, darker, lighter, parse_color
from game.client.art.emoji import flat_emoji, meant_emoji
from game.client.art.people import BOX, Pose, person
from game.client.art.shapes import outlined, svg
from game.protocol import Look

UNKNOWN = "✨"
STANDING = Pose()
_JEWELS: tuple[Rgb, ...] = (
    (84, 178, 104),
    (52, 180, 176),
    (72, 152, 226),
    VIOLET,
    (222, 96, 156),
    (232, 156, 62),
)
_LARGEST = 6.0
_MOST_PATHS = 80
# Numbers are kept short because the rasteriser's work grows with the length of a curve.
_PATH_DATA = re.compile(r"(?!.*(?<![.\d])\d{5})[MLHVCSQTAZmlhvcsqtaz0-9.,+\s-]{1,4000}", re.ASCII | re.DOTALL)


def width_in_tiles(look: Look) -> float:
    return min(max(look.size, 0.25), _LARGEST) if math.isfinite(look.size) else 1.0


def is_person(look: Look) -> bool:
    return bool(look.skin) and not look.paths


@lru_cache(maxsize=3072)
def sprite(look: Look, tile: int, pose: Pose = STANDING) -> Surface:
    """A look as it stands in the world, with its feet at the middle of the bottom edge."""
    if pose.right:
        # A copy, because a transform locks its source, which the other thread may be about to draw.
        return pygame.transform.flip(sprite(look, tile, pose._replace(right=False)).copy(), True, False)
    width = tile * width_in_tiles(look)
    if is_person(look):
        return _cropped(svg(person(look, pose), BOX, width * 1.14 / BOX[0]), keep_width=True)
    return _picture(look, round(width), tile / 24)


@lru_cache(maxsize=512)
def icon(look: Look, size: int) -> Surface:
    """A look that fits a square. Of a person, that is the head and shoulders."""
    if is_person(look):
        whole = svg(person(look, STANDING), (BOX[0], BOX[0]), size / BOX[0])
        return _cropped(whole, keep_width=True)
    return _picture(look, size, min(max(size / 24, 1.0), 1.5 + size / 64))


@lru_cache(maxsize=512)
def accent(look: Look) -> Rgb:
    """A lively colour against which a look stands out, for the button behind it."""
    own = pygame.transform.average_color(icon(look, 24), consider_alpha=True)[:3]
    apart = [jewel for jewel in _JEWELS if 0.14 < (_hue(jewel) - _hue(own)) % 1 < 0.86]
    return apart[sum(map(ord, look.emoji[:4])) % len(apart)]


def _hue(color: tuple[int, ...]) -> float:
    return colorsys.rgb_to_hsv(*color)[0]


def _picture(look: Look, size: int, outline: float) -> Surface:
    fine = 2 if size < 160 else 1
    image = _drawing(look, size * fine) or flat_emoji(meant_emoji(look.emoji) or UNKNOWN, size * fine)
    image = _cropped(image).copy()
    pixels = pygame.surfarray.array3d(image).astype(np.float32)
    tint = parse_color(look.tint, WHITE)
    if tint != WHITE or parse_color(look.tint, INK) == WHITE:
        pixels = _tinted(pixels, pygame.surfarray.array_alpha(image), tint)
    pixels *= np.linspace(1.14, 0.87, image.height, dtype=np.float32)[:, None]
    pygame.surfarray.pixels3d(image)[:] = pixels.clip(0, 255)
    return pygame.transform.smoothscale_by(outlined(image, max(1, round(outline * fine))), 1 / fine)


def _drawing(look: Look, size: int) -> Surface | None:
    fills = [(data, parse_color(fill, VIOLET)) for data, fill in look.paths[:_MOST_PATHS]]
    body = "".join(
        f'<path d="{data}" fill="{css(fill)}" stroke="{css(darker(fill, 0.45))}" stroke-width=".8"/>'
        for data, fill in fills
        if _PATH_DATA.fullmatch(data)
    )
    if not body:
        return None
    image = svg(body, (100, 100), size / 100)
    return image if image.get_bounding_rect() else None


def _cropped(image: Surface, keep_width: bool = False) -> Surface:
    used = image.get_bounding_rect() or image.get_rect()
    return image.subsurface((0, used.top, image.width, image.height - used.top) if keep_width else used)


def _tinted(pixels: np.ndarray, alpha: np.ndarray, tint: Rgb) -> np.ndarray:
    """The picture's middle tone becomes the tint, and the rest keep their distance from it."""
    tone = (pixels * np.array([0.3, 0.57, 0.13], np.float32)).sum(axis=2)
    solid = np.sort(tone[alpha >= alpha.max() // 2])
    middle = float(solid[len(solid) // 2])  # np.median would import numpy.ma, which delays the start
    ramp = zip(darker(tint, 0.72), tint, lighter(tint, 0.82), strict=True)
    return np.dstack([np.interp(tone, (middle - 105, middle, middle + 105), stops) for stops in ramp])
