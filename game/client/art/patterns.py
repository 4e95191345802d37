"""Seamless ground textures from a colour and the name of a pattern."""

import math
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

import numpy as np
from pygame import Surface

from game.client.art.colors import GOLD, WHITE, Rgb, css, darker, lighter, mix
from game.client.art.shapes import film, svg

PATCH = 8
"""Tiles along each side of a texture, and of a piece of baked ground."""
BUILT = ("planks", "bricks")
"""Patterns that people lay, whose edges are straight."""
LIQUID = "water"
SOWN = "furrows"
"""The pattern whose scenery stands in rows."""

_SIDE = 384  # patterns are drawn in a box this wide, at any resolution
Corners = list[tuple[float, float]]


def spread(basis: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """`basis @ grid @ basis.T`, without waking BLAS threads that would compete with the frame loop."""
    rows = np.einsum("ij,kj->ik", grid.astype(np.float32), basis)
    field: np.ndarray = np.einsum("ij,jk->ik", basis, np.ascontiguousarray(rows))
    return field


@lru_cache(maxsize=6)
def noise(size: int, cells: int, seed: int) -> np.ndarray:
    """Smooth hills between -1 and 1 that wrap at the edges."""
    apart = np.abs(
        (np.arange(size)[:, None] * cells / size - np.arange(cells) + cells / 2) % cells - cells / 2
    )
    basis = (np.cos(np.minimum(apart, 1) * np.pi / 2) ** 2).astype(np.float32)
    return spread(basis, np.random.default_rng(seed).uniform(-1, 1, (cells, cells)))


@lru_cache(maxsize=24)
def texture(color: Rgb, pattern: str, tile: int) -> Surface:
    size = PATCH * tile
    seed = zlib.crc32(bytes(color))
    ground = Surface((size, size))
    ground.fill(color)
    mottle = noise(size, 3, seed % 3) * 0.6 + noise(size, 9, seed % 2) * 0.4 + noise(size, 30, 0) * 0.1
    ground.blit(film(lighter(color, 0.09), (mottle - 0.2) * 24))
    ground.blit(film(darker(color, 0.06), (-mottle - 0.2) * 24))
    marks = _PATTERNS.get(pattern, _specks)(color, Random(seed))
    ground.blit(svg("".join(marks), (_SIDE, _SIDE), size / _SIDE))
    return ground


def _scatter(mark: str, count: int, dice: Random, smallest: float = 0.6) -> Iterator[str]:
    for _ in range(count):
        x, y, size = dice.uniform(0, _SIDE), dice.uniform(0, _SIDE), dice.uniform(smallest, 1)
        for left in (x, x + _SIDE, x - _SIDE):
            for top in (y, y + _SIDE, y - _SIDE):
                if -24 < left < _SIDE + 24 and -24 < top < _SIDE + 24:
                    yield f'<g transform="translate({left:.1f} {top:.1f}) scale({size:.2f})">{mark}</g>'


def _line(path: str, color: Rgb, width: float, opacity: float = 1.0) -> str:
    return f'<path d="{path}" fill="none" stroke="{css(color)}" stroke-width="{width}" opacity="{opacity}"/>'


def _cells(columns: int, rows: int, unrest: float, dice: Random) -> Iterator[tuple[Corners, float]]:
    """A shaken honeycomb that wraps: each cell's corners, and a number from 0 to 1 of its own."""
    shakes = [[(dice.random(), dice.random()) for _ in range(2 * columns)] for _ in range(rows)]

    def corner(across: int, down: int) -> tuple[float, float]:
        shake_x, shake_y = shakes[down % rows][across % (2 * columns)]
        zigzag = 0.15 if (across + down) % 2 == 0 else -0.15
        x, y = across / 2 + (shake_x - 0.5) * unrest, down + zigzag + (shake_y - 0.5) * unrest
        return x * _SIDE / columns, y * _SIDE / rows

    for row in range(-1, rows + 1):
        for left in range(row % 2 - 2, 2 * columns + 1, 2):
            upper = [corner(left + step, row) for step in (0, 1, 2)]
            lower = [corner(left + step, row + 1) for step in (2, 1, 0)]
            yield upper + lower, shakes[row % rows][left % (2 * columns)][0]


def _pebble(corners: Corners, shrink: float, rounding: float, drop: float = 0.0) -> str:
    """A path round a cell, drawn in towards its middle and with its corners rounded."""
    middle = sum(complex(*corner) for corner in corners) / len(corners)
    points = [middle + (complex(*corner) - middle) * shrink + drop * 1j for corner in corners]
    path = ""
    for index, point in enumerate(points):
        before = point + (points[index - 1] - point) * rounding
        after = point + (points[(index + 1) % len(points)] - point) * rounding
        path += f"{'L' if path else 'M'}{before.real:.1f} {before.imag:.1f}"
        path += f"Q{point.real:.1f} {point.imag:.1f} {after.real:.1f} {after.imag:.1f}"
    return path + "Z"


def _specks(color: Rgb, dice: Random) -> Iterator[str]:
    for shade in (darker(color, 0.13), lighter(color, 0.22)):
        yield from _scatter(f'<ellipse rx="2.2" ry="1.4" fill="{css(shade)}"/>', 60, dice, 0.4)


def _grass(color: Rgb, dice: Random) -> Iterator[str]:
    tuft = "M-3 0Q-3.5 -3 -6 -5M0 0Q0.5 -5 -0.5 -8.5M3 0Q4 -4 6.5 -5.5"
    yield from _scatter(_line(tuft, darker(color, 0.17), 1.9), 58, dice)
    yield from _scatter(_line(tuft, lighter(color, 0.27), 1.9), 36, dice)
    for petal in (lighter(color, 0.9), mix(color, (255, 196, 226), 0.9)):
        turns = [step * math.tau / 5 for step in range(5)]
        bloom = "".join(
            f'<circle cx="{2.5 * math.sin(turn):.1f}" cy="{2.2 * math.cos(turn):.1f}" r="1.8"/>'
            for turn in turns
        )
        yield from _scatter(
            f'<g fill="{css(petal)}">{bloom}</g><circle r="1.4" fill="{css(GOLD)}"/>', 4, dice, 0.75
        )


def _dirt(color: Rgb, dice: Random) -> Iterator[str]:
    yield from _specks(color, dice)
    stone = f'<ellipse cy="1.5" rx="5.2" ry="3.2" fill="{css(darker(color, 0.22))}"/>'
    yield from _scatter(
        f'{stone}<ellipse rx="4.5" ry="2.9" fill="{css(lighter(color, 0.28))}"/>', 34, dice, 0.4
    )


def _drifts(color: Rgb, dice: Random) -> Iterator[str]:
    yield from _specks(color, dice)
    ridge = _line("M-16 1Q-8 -4 0 0T16 -1", darker(color, 0.1), 2)
    yield from _scatter(ridge + _line("M-15 -1Q-8 -6 0 -2T15 -3", mix(color, WHITE, 0.45), 1.6), 26, dice)


def _water(color: Rgb, dice: Random) -> Iterator[str]:
    for corners, luck in _cells(7, 12, 0.5, dice):
        yield _line(
            _pebble(corners, 0.98, 0.42), mix(color, WHITE, 0.5), 1.8, round(0.04 + 0.26 * luck**2, 2)
        )


def _cobble(color: Rgb, dice: Random) -> Iterator[str]:
    yield f'<rect width="{_SIDE}" height="{_SIDE}" fill="{css(darker(color, 0.3))}"/>'
    for corners, luck in _cells(15, 22, 0.42, dice):
        stone = mix(darker(color, 0.1), lighter(color, 0.17), luck)
        yield f'<path d="{_pebble(corners, 0.91, 0.3)}" fill="{css(stone)}"/>'
        yield f'<path d="{_pebble(corners, 0.7, 0.45, -1.4)}" fill="{css(lighter(stone, 0.1))}"/>'


def _cracks(color: Rgb, dice: Random) -> Iterator[str]:
    yield f'<rect width="{_SIDE}" height="{_SIDE}" fill="{css(mix(color, (200, 240, 255), 0.4))}"/>'
    for corners, luck in _cells(8, 12, 0.55, dice):
        slab = mix(darker(color, 0.2), lighter(color, 0.06), luck)
        yield f'<path d="{_pebble(corners, 0.955, 0.06)}" fill="{css(slab)}"/>'


def _furrows(color: Rgb, dice: Random) -> Iterator[str]:
    for y in range(0, _SIDE + 1, 24):
        wave = "q12 -2 24 0" + "t24 0" * (_SIDE // 24 + 1)
        yield _line(f"M-24 {y}{wave}", darker(color, 0.26), 7)
        yield _line(f"M-24 {y + 10}{wave}", lighter(color, 0.14), 4)
    yield from _specks(color, dice)


def _courses(color: Rgb, dice: Random, length: int, height: int, joint: float) -> Iterator[str]:
    yield f'<rect width="{_SIDE}" height="{_SIDE}" fill="{css(darker(color, 0.38))}"/>'
    for row, y in enumerate(range(0, _SIDE, height)):
        shades = [
            mix(darker(color, 0.1), lighter(color, 0.12), dice.random()) for _ in range(_SIDE // length)
        ]
        for index, shade in enumerate([*shades, shades[0]]):
            x = index * length - (row % 2) * length // 2 - length // 4
            size = f'width="{length - joint}" height="{height - joint}" rx="{joint}"'
            yield f'<rect x="{x}" y="{y}" {size} fill="{css(shade)}"/>'
            yield _line(f"M{x + 3} {y + 1.5}h{length - 8}", lighter(shade, 0.18), 1.2)


_PATTERNS: dict[str, Callable[[Rgb, Random], Iterator[str]]] = {
    "grass": _grass,
    "dirt": _dirt,
    "sand": _drifts,
    "snow": _drifts,
    LIQUID: _water,
    "cobble": _cobble,
    "cracks": _cracks,
    SOWN: _furrows,
    "planks": lambda color, dice: _courses(color, dice, 96, 16, 1.3),
    "bricks": lambda color, dice: _courses(color, dice, 32, 16, 2),
}
