"""The night landscape behind the title, and the game's emblem."""

import math
from functools import lru_cache
from random import Random

import pygame
from pygame import Surface

from game.client.art.colors import CREAM, GOLD, INK, LILAC, Rgb, css
from game.client.art.shapes import glow, stamp, star, svg

_FIR = "M-3 0V-10H-22L-9 -32H-16L-6 -52H-11L0 -78L11 -52H6L16 -32H9L22 -10H3V0Z"
_HILLS: tuple[tuple[Rgb, float, float], ...] = (
    ((104, 72, 150), 0.70, 0.5),
    ((66, 52, 118), 0.79, 0.8),
    ((36, 32, 76), 0.90, 1.25),
)


@lru_cache(maxsize=2)
def emblem(size: int) -> Surface:
    """A star on an anvil."""
    corners = [
        (50 + reach * math.sin(turn), 31 - reach * math.cos(turn))
        for step in range(10)
        for reach, turn in [(13.5 if step % 2 else 27, step * math.tau / 10 + 0.12)]
    ]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    line = f'stroke="{css(INK)}" stroke-width="3.4"'
    return svg(
        f'<path d="M5 58H92V68C80 69 70 72 68 79C68 84 74 86 80 88V96H28V88C35 86 41 84 41 79C40 75 34 73 '
        f'28 73C17 72 8 66 5 58Z" fill="#8b7fd0" {line}/><path d="M12 61.5H88V65H15Z" fill="#cfc6ff"/>'
        '<path d="M31 90H77V93.5H31Z" fill="#6a5cb0"/>'
        f'<polygon points="{points}" fill="{css(GOLD)}" {line}/>'
        f'<path d="M52 15L47.5 24L36 25" fill="none" stroke="{css(CREAM)}" stroke-width="3"/>'
        '<path d="M16 30L18 37L25 39L18 41L16 48L14 41L7 39L14 37ZM87 33L88.5 39L94 40.5L88.5 42L87 48'
        f'L85.5 42L80 40.5L85.5 39Z" fill="{css(CREAM)}"/>',
        (100, 100),
        size / 100,
    )


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int], scale: float) -> Surface:
    width, height = size
    tones = Surface((1, 5)).convert()
    for row, color in enumerate(
        ((18, 14, 46), (38, 28, 88), (88, 54, 136), (214, 120, 140), (255, 190, 130))
    ):
        tones.set_at((0, row), color)
    picture = pygame.transform.smoothscale(tones, size)
    dice = Random(7)
    for index in range(150):
        x, y = dice.uniform(0, width), dice.random() ** 1.5 * height * 0.62
        if abs(x - width / 2) < 250 * scale and y > height / 2 - 290 * scale:
            continue  # a star among the title's letters would read as an accent
        stamp(
            picture, star(round(scale * (4 + 13 * dice.random() ** 5)), CREAM if index % 3 else LILAC), x, y
        )
    land = "".join(_hill(width / scale, height / scale, *hill, dice) for hill in _HILLS)
    picture.blit(svg(land, (width / scale + 1, height / scale + 1), scale))
    for _ in range(36):
        x, y = dice.uniform(0, width), dice.uniform(0.72, 1) * height
        stamp(picture, glow(round(13 * scale), (90, 76, 24)), x, y, pygame.BLEND_RGB_ADD)
        stamp(picture, glow(round(4 * scale) + 1, (255, 230, 150)), x, y, pygame.BLEND_RGB_ADD)
    return picture


def _hill(width: float, height: float, color: Rgb, level: float, nearness: float, dice: Random) -> str:
    def ridge(x: float) -> float:
        return height * level + 26 * math.sin(x / 210 + level * 40) + 11 * math.sin(x / 83 + level * 9)

    crest = "".join(f"L{x} {ridge(x):.1f}" for x in range(0, int(width) + 24, 12))
    shapes = f'<path d="M0 {height + 2}{crest}V{height + 2}Z"/>'
    for _ in range(int(width / 34 / nearness)):
        x = dice.uniform(0, width)
        if math.sin(x / 150 + level * 23) > -0.2:
            place = f"translate({x:.0f} {ridge(x) + 6:.0f}) scale({nearness * dice.uniform(0.7, 1.2):.2f})"
            shapes += f'<path transform="{place}" d="{_FIR}"/>'
    return f'<g fill="{css(color)}">{shapes}</g>'
