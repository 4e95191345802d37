"""The palette, and colours that someone else chose."""

from functools import lru_cache

import pygame

Rgb = tuple[int, int, int]

INK: Rgb = (41, 28, 56)
NIGHT: Rgb = (19, 14, 38)
WHITE: Rgb = (255, 255, 255)
CREAM: Rgb = (255, 246, 226)
GOLD: Rgb = (255, 214, 107)
LILAC: Rgb = (200, 184, 250)
VIOLET: Rgb = (139, 108, 240)
ROSE: Rgb = (255, 122, 144)
SKY: Rgb = (150, 226, 255)
MINT: Rgb = (134, 235, 170)


@lru_cache(maxsize=512)
def parse_color(text: str, fallback: Rgb) -> Rgb:
    try:
        red, green, blue, _ = pygame.Color(text[:40])
    except ValueError:
        return fallback
    return red, green, blue


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def darker(color: Rgb, share: float) -> Rgb:
    """Shade leans to violet and light to yellow, which keeps any two colours in one family."""
    return mix(color, (38, 28, 80), share)


def lighter(color: Rgb, share: float) -> Rgb:
    return mix(color, (255, 250, 210), share)


def css(color: Rgb) -> str:
    return "#" + bytes(color).hex()
