"""The valley at dusk behind the title, with the wishing well on its knoll. It is drawn once for each size."""

import math
from functools import lru_cache
from random import Random

import pygame
from pygame import FRect, Surface

from game.client.art.colors import CREAM, GOLD, INK, LILAC, Rgb, css, darker, lighter
from game.client.art.shapes import glow, stamp, star, svg
from game.client.title.layout import TitleLayout, lay_out

_SKY = ((16, 13, 46), (32, 25, 84), (70, 46, 130), (150, 78, 150), (246, 140, 130), (255, 200, 140))
_FIR = "M-3 0V-10H-22L-9 -32H-16L-6 -52H-11L0 -78L11 -52H6L16 -32H9L22 -10H3V0Z"
_LINE = f'stroke="{css(INK)}" stroke-width="3.2"'
_WELL = f"""
<ellipse cy="2" rx="104" ry="22" fill="#141a38" opacity=".4"/>
<path d="M-62 -190H-49V-60H-62ZM49 -190H62V-60H49Z" fill="#9a6a44" {_LINE}/>
<path d="M-78 -66V-14C-60 16 60 16 78 -14V-66Z" fill="#9b92be" {_LINE}/>
<path d="M76 -62V-15C70 -5 56 1 40 4V-50Z" fill="#6f659c" opacity=".7"/>
<path d="M-77 -37C-50 -12 50 -12 77 -37M-48 -46V-24M0 -41V-18M48 -46V-24
 M-62 -27V-3M-24 -19V6M24 -19V6M62 -27V-3"
 fill="none" stroke="#564c80" stroke-width="2.6"/>
<ellipse cy="-67" rx="83" ry="26" fill="#d3cbe8" {_LINE}/>
<ellipse cy="-68" rx="63" ry="16" fill="#58c8f0" {_LINE}/>
<ellipse cy="-66" rx="42" ry="8" fill="#c8f6ff"/>
<path d="M-50 -158H50V-147H-50Z" fill="#7c5234" {_LINE}/>
<path d="M22 -147V-122" stroke="#ecd9a8" stroke-width="3"/>
<path d="M9 -122H35L32 -100H12Z" fill="#b9824e" {_LINE}/>
<path d="M-102 -172L-58 -238H58L102 -172C50 -164 -50 -164 -102 -172Z" fill="#d8566a" {_LINE}/>
<path d="M-85 -194C-40 -188 40 -188 85 -194M-71 -216C-30 -212 30 -212 71 -216M-52 -191L-60 -170M0 -189V-168
 M52 -191L60 -170M-24 -213L-27 -191M24 -213L27 -191M0 -235V-214"
 fill="none" stroke="#9c3656" stroke-width="2.6"/>
<path d="M-64 -246H64V-234H-64Z" fill="#f08a86" {_LINE}/>
"""


@lru_cache(maxsize=1)
def landscape(size: tuple[int, int], scale: float) -> Surface:
    width, height = size[0] / scale, size[1] / scale
    layout, dice = lay_out(width, height), Random(11)
    (x, y), zoom = layout.well, layout.zoom
    horizon = y - 150 * zoom
    picture = _sky(size, scale, horizon + 40, dice)
    top = horizon - 210
    land = "".join(
        (
            _peaks(width, horizon, dice),
            _hill(width, horizon + 14, (92, 64, 142), 0.42, dice),
            _hill(width, horizon + 66 * zoom, (52, 50, 112), 0.8, dice, cottages=True),
            _knoll(width, height, layout, dice),
        )
    )
    drawn = svg(f'<g transform="translate(0 {-top})">{land}</g>', (width + 1, height - top + 1), scale)
    picture.blit(drawn, (0, round(top * scale)))
    for radius, color, squash, rise in ((250, (58, 60, 30), 0.3, -6), (150, (30, 84, 110), 0.8, 84)):
        light = pygame.transform.smoothscale_by(glow(radius // 2, color, squash), 2 * zoom * scale)
        stamp(picture, light, x * scale, (y - rise * zoom) * scale, pygame.BLEND_RGB_ADD)
    return picture


def _sky(size: tuple[int, int], scale: float, horizon: float, dice: Random) -> Surface:
    tones, picture = Surface((1, len(_SKY))).convert(), Surface(size).convert()
    for row, color in enumerate(_SKY):
        tones.set_at((0, row), color)
    column = pygame.transform.smoothscale(tones, (1, round(horizon * scale)))
    picture.fill(_SKY[-1])
    picture.blit(pygame.transform.scale(column, (size[0], column.height)))
    layout = lay_out(size[0] / scale, size[1] / scale)
    for index in range(round(size[0] / scale * horizon / 4200)):
        x, y = dice.uniform(0, size[0] / scale), dice.random() ** 1.4 * horizon * 0.7
        if x > size[0] / scale - 130 and y < 115:  # the moon is there
            continue
        # A star among the title's letters would read as an accent.
        if abs(x - layout.name[0]) > 290 * layout.zoom or not 60 < (y - layout.name[1]) / layout.zoom < 250:
            spark = star(
                round(scale * (4 + 2 * round(5 * dice.random() ** 6))), CREAM if index % 3 else LILAC
            )
            stamp(picture, spark, x * scale, y * scale)
    moon = svg(f'<path d="M46 4A28 28 0 1 0 60 44A24 24 0 0 1 46 4Z" fill="{css(CREAM)}"/>', (66, 62), scale)
    at = size[0] - 84 * scale, 68 * scale
    stamp(picture, glow(round(84 * scale), (44, 36, 56)), *at, pygame.BLEND_RGB_ADD)
    stamp(picture, moon, *at)
    return picture


def _peaks(width: float, level: float, dice: Random) -> str:
    shapes, x = "", -40.0
    while x < width + 120:
        rise = dice.uniform(70, 150)
        foot = rise * 1.5
        shapes += (
            f'<path d="M{x - foot * 1.4} {level + rise * 0.4}L{x} {level - rise}L{x + foot * 1.4} '
            f'{level + rise * 0.4}Z" fill="#9662a6"/>'
            f'<path d="M{x} {level - rise}l{-rise * 0.36} {rise * 0.24}'
            f"l{rise * 0.2} -3l{rise * 0.1} {rise * 0.1}"
            f'l{rise * 0.14} {-rise * 0.09}l{rise * 0.3} {rise * 0.03}Z"'
            ' fill="#f6c4cc"/>'
        )
        x += dice.uniform(170, 270)
    return shapes


def _hill(width: float, level: float, color: Rgb, near: float, dice: Random, cottages: bool = False) -> str:
    def ridge(x: float) -> float:
        return level + 20 * math.sin(x / 190 + near * 14) + 8 * math.sin(x / 71 + near * 9)

    crest = "".join(f"L{x} {ridge(x):.1f}" for x in range(0, int(width) + 24, 12))
    shapes = f'<path d="M0 {level + 200}{crest}V{level + 200}Z"/>'
    for step in range(int(width / (30 * near)) + 1):
        x = step * 30 * near + dice.uniform(-8, 8)
        place = (
            f'transform="translate({x:.0f} {ridge(x) + 7:.0f}) scale({near * dice.uniform(0.75, 1.2):.2f})"'
        )
        if (wooded := math.sin(x / 130 + near * 21)) > 0:
            shapes += f'<path {place} d="{_FIR}"/>'
        elif cottages and wooded < -0.45 and step % 3 == 0:
            shapes += (
                f'<g {place}><path d="M-26 4V-30H-33L0 -58L12 -48V-58H21V-40L33 -30H26V4Z"/>'
                f'<path d="M-16 -26h11v12h-11ZM5 -26h11v12h-11Z" fill="{css(GOLD)}"/></g>'
            )
    return f'<g fill="{css(color)}">{shapes}</g>'


def _knoll(width: float, height: float, layout: TitleLayout, dice: Random) -> str:
    (x, y), zoom = layout.well, layout.zoom
    trodden = layout.buttons.inflate(40, 50), FRect(x - 110 * zoom, y - 60, 390 * zoom, 160)

    def ground(at: float) -> float:
        return y + zoom * (-8 - 42 * math.exp(-(((at - x - 50) / 420) ** 2))) + 5 * math.sin(at / 120)

    crest = "".join(f"L{at} {ground(at):.1f}" for at in range(-12, int(width) + 24, 12))
    shapes = (
        f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" y1="{y - 60}" x2="0" y2="{y + 260}">'
        '<stop offset="0" stop-color="#2f7862"/><stop offset="1" stop-color="#16284a"/></linearGradient>'
        f'<path d="M-12 {height + 4}{crest}V{height + 4}Z" fill="url(#g)" stroke="#58a67c" stroke-width="3"/>'
    )
    for at, size in ((14, 3.1), (92, 2.1), (width - 10, 2.7)):
        place = (
            f"translate({at} {ground(at) + 26:.0f}) scale({size * zoom * (1 if width > 999 else 0.7):.2f})"
        )
        shapes += (
            f'<path transform="{place}" d="{_FIR}" fill="#1c4a52" stroke="{css(INK)}" stroke-width="1.2"/>'
        )
    for index in range(int(width * (height - y + 40) / 2400)):
        at = dice.uniform(0, width)
        down = dice.uniform(ground(at) + 22, height)
        if any(area.collidepoint(at, down) for area in trodden):
            continue
        place = f'transform="translate({at:.0f} {down:.0f}) scale({zoom * dice.uniform(0.7, 1.3):.2f})"'
        shapes += _toadstool(place, dice) if index % 11 == 0 else _tuft(place, index % 3 == 0, dice)
    return f'{shapes}<g transform="translate({x} {y}) scale({zoom * 0.86})">{_WELL}</g>'


def _tuft(place: str, flowering: bool, dice: Random) -> str:
    blades = '<path d="M-5 0L-8 -8M0 0V-11M5 0L8 -7" stroke="#4c9a78" stroke-width="2" fill="none"/>'
    bloom = f'<circle cy="-13" r="3.6" fill="{css(dice.choice((GOLD, LILAC, (255, 160, 190))))}"/>'
    return f"<g {place}>{blades}{bloom * flowering}</g>"


def _toadstool(place: str, dice: Random) -> str:
    color: Rgb = dice.choice(((255, 120, 200), (90, 220, 240)))
    line = f'stroke="{css(INK)}" stroke-width="1.8"'
    return (
        f'<g {place}><path d="M-4 0L-3 -12H3L4 0Z" fill="{css(lighter(color, 0.7))}" {line}/>'
        f'<path d="M-13 -10C-12 -27 12 -27 13 -10Z" fill="{css(darker(color, 0.1))}" {line}/>'
        f'<circle cx="-4" cy="-16" r="2.2" fill="{css(CREAM)}"/>'
        f'<circle cx="5" cy="-14" r="1.6" fill="{css(CREAM)}"/></g>'
    )
