"""The game's name over the landscape, and the little that moves there."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from game.client.art.backdrop import emblem
from game.client.art.colors import CREAM, GOLD, NIGHT, WHITE
from game.client.art.shapes import glow, outlined, silhouette, stamp, star
from game.client.art.text import Type, lettering
from game.client.canvas import Canvas
from game.client.title.landscape import landscape
from game.client.title.layout import TitleLayout, lay_out

MOTTO = "Make a wish, and watch it become a rule of the world."
_SPARKS, _FIREFLIES = 12, 16


def draw_landscape(canvas: Canvas) -> TitleLayout:
    canvas.screen.blit(landscape(canvas.screen.size, canvas.scale))
    return lay_out(canvas.screen.width / canvas.scale, canvas.screen.height / canvas.scale)


def draw_banner(canvas: Canvas, now: float = 0.0) -> TitleLayout:
    layout = draw_landscape(canvas)
    (x, y), zoom = layout.name, layout.zoom
    _draw_sparks(canvas, layout, now)
    picture = canvas.put(emblem(canvas.px(104 * zoom)), midtop=(x, y))
    name = canvas.put(logo(canvas.px(92 * zoom)), midtop=(x, picture.bottom - 24 * zoom))
    canvas.text(MOTTO, 19 * max(zoom, 0.9), CREAM, outline=True, midtop=(x, name.bottom - 4 * zoom))
    return layout


@lru_cache(maxsize=4)
def logo(size: int) -> Surface:
    letters = lettering("Wishforge", Type(size, WHITE)).copy()
    tones = Surface((1, 5))
    for row, color in enumerate((WHITE, (255, 250, 214), GOLD, (246, 156, 60), (226, 116, 64))):
        tones.set_at((0, row), color)
    letters.blit(pygame.transform.smoothscale(tones, letters.size), special_flags=pygame.BLEND_RGB_MULT)
    edged, drop = outlined(letters, max(2, size // 20)), max(2, size // 16)
    picture = Surface((edged.width, edged.height + drop), pygame.SRCALPHA)
    picture.blit(silhouette(edged, NIGHT), (0, drop))
    picture.blit(edged)
    return picture


def _draw_sparks(canvas: Canvas, layout: TitleLayout, now: float) -> None:
    (x, y), zoom, screen, scale = layout.well, layout.zoom, canvas.screen, canvas.scale
    for index in range(_SPARKS):
        age = (now / 5 + index / _SPARKS) % 1
        side = math.sin(index * 2.4) * (24 + 210 * age**1.3) + 9 * math.sin(now + index)
        size = math.sin(math.pi * age) ** 0.6 * (14 + index % 3 * 6) * zoom
        at = (x + side * zoom) * scale, (y - (62 + 190 * age) * zoom) * scale
        stamp(screen, star(canvas.px(size), GOLD if index % 2 else CREAM), *at)
    for index in range(_FIREFLIES):
        across = (index * 0.618 % 1) * canvas.area.width + 26 * math.sin(now * 0.31 + index * 2)
        down = y + ((index * 0.377 % 1) * 190 - 110) * zoom + 14 * math.sin(now * 0.47 + index)
        bright = round(3 + 2 * math.sin(now * 1.3 + index * 1.7))
        for radius, color in (
            (13, (20 * bright, 17 * bright, 5 * bright)),
            (4, (51 * bright, 46 * bright, 90)),
        ):
            stamp(
                screen, glow(canvas.px(radius) + 1, color), across * scale, down * scale, pygame.BLEND_RGB_ADD
            )
