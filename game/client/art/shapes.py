"""The marks that everything shares: outlines, panels, shadows, glows and stars."""

import io
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.client.art.colors import CREAM, INK, NIGHT, Rgb, css, darker, lighter


@dataclass(frozen=True)
class Finish:
    """How a panel or a button is painted, and the colour of words on it."""

    top: Rgb
    bottom: Rgb
    edge: Rgb
    words: Rgb = CREAM
    opacity: float = 1.0

    @classmethod
    def of(cls, color: Rgb) -> "Finish":
        return cls(lighter(color, 0.16), darker(color, 0.36), lighter(color, 0.42))


FRAME = Finish((62, 49, 100), (34, 26, 62), (219, 186, 108), opacity=0.98)
VEIL = Finish((50, 40, 84), (31, 24, 56), (108, 93, 156), opacity=0.78)
PLAIN = Finish((94, 77, 150), (64, 50, 112), (141, 122, 204))
BRIGHT = Finish((255, 226, 128), (240, 160, 56), (255, 246, 200), INK)
PAPER = Finish((255, 251, 238), (246, 230, 198), (219, 186, 108), INK)
INSET = Finish(NIGHT, (26, 20, 50), (72, 60, 116))
WARNING = Finish((128, 42, 70), (86, 28, 56), (255, 140, 156), opacity=0.98)


def svg(body: str, box: tuple[float, float], zoom: float = 1.0) -> Surface:
    """Draw SVG elements that lie in a box of this width and height."""
    width, height = max(1, round(box[0] * zoom)), max(1, round(box[1] * zoom))
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="scale({zoom})" stroke-linejoin="round" stroke-linecap="round">{body}</g></svg>'
    )
    return pygame.image.load(io.BytesIO(document.encode()), "drawing.svg").convert_alpha()


def silhouette(image: Surface, color: Rgb) -> Surface:
    shape = image.copy()
    shape.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    shape.fill(color, special_flags=pygame.BLEND_RGB_ADD)
    return shape


def outlined(image: Surface, width: int) -> Surface:
    result = Surface((image.width + 2 * width, image.height + 2 * width), pygame.SRCALPHA)
    result.fill((*INK, 0))
    shape = silhouette(image, INK)
    turns = [step * math.tau / 16 for step in range(16)]
    around = {(round(width * (1 + math.cos(turn))), round(width * (1 + math.sin(turn)))) for turn in turns}
    result.fblits([(shape, offset) for offset in around])
    result.blit(image, (width, width))
    return result


def faded(image: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return image
    ghost = image.copy()
    ghost.set_alpha(round(255 * max(0.0, opacity)))
    return ghost


def stamp(screen: Surface, image: Surface, x: float, y: float, flags: int = 0) -> None:
    """Draw an image with its centre on a point."""
    screen.blit(image, (round(x) - image.width // 2, round(y) - image.height // 2), special_flags=flags)


@lru_cache(maxsize=160)
def panel(width: int, height: int, radius: float, finish: Finish, edge: float) -> Surface:
    """A rounded plate. Its shadow makes the picture a little taller than `height`."""
    radius = min(radius, width / 2, height / 2)
    plate = f'x="{edge / 2}" width="{width - edge}" height="{height - edge}" rx="{radius}"'
    sheer = f'stop-opacity="{finish.opacity}"'
    return svg(
        f'<linearGradient id="f" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" stop-color="{css(finish.top)}" {sheer}/>'
        f'<stop offset="1" stop-color="{css(finish.bottom)}" {sheer}/></linearGradient>'
        f'<rect {plate} y="{edge * 2.3}" fill="{css(NIGHT)}" opacity=".45"/>'
        f'<rect {plate} y="{edge / 2}" fill="url(#f)"'
        f' stroke="{css(finish.edge)}" stroke-width="{edge}"/>',
        (width, height + edge * 2),
    )


def _falloff(width: int, height: int) -> np.ndarray:
    """1 in the middle of an ellipse, and 0 from its edge outwards."""
    across = np.linspace(-1, 1, max(2, width), dtype=np.float32)
    down = np.linspace(-1, 1, max(2, height), dtype=np.float32)
    falloff: np.ndarray = np.clip(1 - across[:, None] ** 2 - down**2, 0, 1)
    return falloff


def film(color: Rgb, opacity: np.ndarray) -> Surface:
    """One colour, as opaque at each pixel as the array says."""
    sheet = Surface(opacity.shape, pygame.SRCALPHA)
    sheet.fill(color)
    pygame.surfarray.pixels_alpha(sheet)[:] = np.clip(opacity, 0, 1) * 255
    return sheet


@lru_cache(maxsize=256)
def shadow(width: int) -> Surface:
    return film((24, 16, 52), np.minimum(_falloff(width, round(width * 0.4)) * 0.75, 0.36))


@lru_cache(maxsize=16)
def aura(width: int, color: Rgb, strength: float) -> Surface:
    """A soft disc of colour that, unlike a glow, looks the same on any ground."""
    return film(color, _falloff(width, width) ** 2 * strength)


@lru_cache(maxsize=384)
def glow(radius: int, color: Rgb, squash: float = 1.0) -> Surface:
    """Light on black, to be added to a picture."""
    strength = _falloff(2 * radius, round(2 * radius * squash))
    light = (strength * strength * np.sqrt(strength))[..., None] * np.array(color, np.float32)
    return pygame.surfarray.make_surface(light.astype(np.uint8)).convert()


@lru_cache(maxsize=512)
def star(size: int, color: Rgb) -> Surface:
    points = "M10 0C11 7 13 9 20 10C13 11 11 13 10 20C9 13 7 11 0 10C7 9 9 7 10 0Z"
    return svg(f'<path d="{points}" fill="{css(color)}"/>', (20, 20), max(2, size) / 20)


@lru_cache(maxsize=256)
def hoop(width: int, height: int, color: Rgb, stroke: float, fill: float = 0.16) -> Surface:
    return svg(
        f'<ellipse cx="{width / 2}" cy="{height / 2}" rx="{width / 2 - stroke}" ry="{height / 2 - stroke}"'
        f' fill="{css(color)}" fill-opacity="{fill}" stroke="{css(color)}" stroke-width="{stroke}"/>',
        (width, height),
    )


_SIGNS = {
    "left": "M15 5L8 12L15 19",
    "right": "M9 5L16 12L9 19",
    "up": "M5 15L12 8L19 15",
    "down": "M5 9L12 16L19 9",
    "plus": "M12 4V20M4 12H20",
    "minus": "M4 12H20",
    "pause": "M7 5H8.5V19H7ZM15.5 5H17V19H15.5Z",
    "play": "M7 4.5L19 12L7 19.5ZM9.5 9L14.5 12L9.5 15ZM11 12H12",
    "tick": "M4 13L10 18L20 6",
    "close": "M6 6L18 18M18 6L6 18",
    "menu": "M4 6H20M4 12H20M4 18H20",
    "undo": "M9 4L4 9L9 14M4 9H14C22 9 22 20 14 20H9",
    "erase": "M8 5H22V19H8L2 12ZM12 9.5L17 14.5M17 9.5L12 14.5",
    "shift": "M12 3L21 13H16V20H8V13H3Z",
}


@lru_cache(maxsize=64)
def sign(name: str, size: int, color: Rgb) -> Surface:
    """A line drawing for a button, where the fonts have no glyph."""
    stroke = f'fill="none" stroke="{css(color)}" stroke-width="2.7"'
    return svg(f'<path d="{_SIGNS[name]}" {stroke}/>', (24, 24), size / 24)


@lru_cache(maxsize=64)
def arrow(size: int, degrees: int, color: Rgb) -> Surface:
    paint = f'fill="{css(color)}" stroke="{css(INK)}" stroke-width="2.2"'
    return svg(
        f'<path d="M8 6L26 15L8 24L12 15Z" transform="rotate({degrees} 15 15)" {paint}/>', (30, 30), size / 30
    )
