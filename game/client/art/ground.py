"""Baking a square of tiles into ground with wandering edges, and the scenery that stands on it."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np
import pygame
from pygame import Surface

from game.client.art.colors import NIGHT, WHITE, Rgb, mix, parse_color
from game.client.art.patterns import BUILT, LIQUID, PATCH, SOWN, noise, spread, texture
from game.client.art.people import Pose
from game.client.art.shapes import film, shadow, stamp
from game.client.art.sprites import sprite, width_in_tiles
from game.protocol import Look, TerrainView

MARGIN = 2
"""Tiles of its neighbours that a patch must know, so that edges meet."""
SPAN = PATCH + 2 * MARGIN
VOID = TerrainView("", "", height=-9.0)
_UNDERFOOT = 0.7  # scenery narrower than this is painted into the ground


@dataclass(frozen=True)
class Plan:
    """All that decides how a patch looks. `cells` indexes `terrains`, column by column, margin included."""

    x: int
    y: int
    tile: int
    cells: bytes
    terrains: tuple[TerrainView, ...]

    def grid(self) -> np.ndarray:
        return np.frombuffer(self.cells, np.uint8).reshape(SPAN, SPAN)


class Prop(NamedTuple):
    """A piece of scenery. Its feet are at x, y, in tiles."""

    x: float
    y: float
    image: Surface
    look: Look


@dataclass(frozen=True)
class Patch:
    plan: Plan
    image: Surface
    props: list[Prop]
    ripples: list[tuple[float, float]]  # places in open water


def terrain_color(terrain: TerrainView) -> Rgb:
    return NIGHT if terrain is VOID else parse_color(terrain.color, (140, 150, 130))


def rough(plan: Plan) -> Patch:
    """Plain colours that stand in until the patch is baked."""
    colors = np.array([terrain_color(terrain) for terrain in plan.terrains], np.uint8)
    tiles = pygame.surfarray.make_surface(colors[plan.grid()[MARGIN:-MARGIN, MARGIN:-MARGIN]]).convert()
    return Patch(plan, pygame.transform.smoothscale(tiles, (PATCH * plan.tile,) * 2), [], [])


def bake(plan: Plan) -> Patch:
    image = _blend(plan) if len(plan.terrains) > 1 else _surface(plan.terrains[0], plan.tile).copy()
    left, top = plan.x * PATCH - 0.5, plan.y * PATCH - 0.5
    standing = []
    for prop, inside in _scenery(plan):
        x, y = (prop.x - left) * plan.tile, (prop.y - top) * plan.tile
        stamp(image, shadow(round(prop.image.width * 0.95)), x, y - prop.image.width * 0.06)
        if width_in_tiles(prop.look) < _UNDERFOOT and not prop.look.glow:
            stamp(image, prop.image, x, y - prop.image.height // 2)
        elif inside:
            standing.append(prop)
    return Patch(plan, image, standing, list(_ripples(plan)))


def _surface(terrain: TerrainView, tile: int) -> Surface:
    if terrain is VOID:
        dark = Surface((PATCH * tile,) * 2)
        dark.fill(NIGHT)
        return dark
    return texture(terrain_color(terrain), terrain.pattern, tile)


@lru_cache(maxsize=4)
def _basis(tile: int, pad: int, softness: float) -> np.ndarray:
    """How much each tile along an axis counts at each pixel."""
    pixels = (np.arange(-pad, PATCH * tile + pad) + 0.5) / tile + MARGIN - 0.5
    apart = (pixels[:, None] - np.arange(SPAN)) ** 2
    weights = np.exp(np.maximum((apart.min(axis=1, keepdims=True) - apart) / softness**2, -30))
    basis: np.ndarray = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return basis


@lru_cache(maxsize=12)
def _wobble(tile: int, pad: int, name: str) -> np.ndarray:
    """Each terrain has its own, since two that shook alike would meet in a straight line."""
    size, seed = PATCH * tile, zlib.crc32(ascii(name).encode())
    return np.pad(1 + noise(size, 7, seed) * 0.4 + noise(size, 22, seed) * 0.13, pad, mode="wrap")


def _is_straight(terrain: TerrainView) -> bool:
    return terrain is VOID or terrain.pattern in BUILT


def _blend(plan: Plan) -> Surface:
    """Each pixel goes to the terrain whose blurred, shaken mask is strongest there."""
    tile, grid = plan.tile, plan.grid()
    pad = tile // 2
    inner = (slice(pad, -pad), slice(pad, -pad))
    image = Surface((PATCH * tile,) * 2)
    strongest = np.full((PATCH * tile + 2 * pad,) * 2, -9, np.float32)
    height, walls, wet = np.zeros((3, *strongest.shape), np.float32)
    # Water comes after the land that it laps, so that it knows how far off its shore is.
    order = sorted(
        enumerate(plan.terrains), key=lambda pair: (_is_straight(pair[1]), pair[1].pattern == LIQUID)
    )
    for index, terrain in order:
        straight = _is_straight(terrain)
        share = spread(_basis(tile, pad, 0.1 if straight else 0.74), grid == index)
        layer = _surface(terrain, tile).convert_alpha()
        if straight:
            cover = (share > 0.5).astype(np.float32)
        else:
            # Multiplied, not added: a terrain must not show beyond the patches that know of it.
            share *= _wobble(tile, pad, terrain.name)
            lead = (share - strongest) / (share + np.abs(strongest) + 1e-9)
            cover = (
                np.clip(lead * (tile * 0.7) + 0.5, 0, 1) if terrain is not order[0][1] else np.ones_like(lead)
            )
            np.maximum(strongest, share, out=strongest)
            if terrain.pattern == LIQUID and terrain is not order[0][1]:
                _add_shore(layer, terrain_color(terrain), lead[inner])
        pygame.surfarray.pixels_alpha(layer)[:] = cover[inner] * 255
        image.blit(layer)
        height += (min(9.0, max(-9.0, terrain.height)) - height) * cover
        if straight and terrain.solid:
            walls += cover
        wet += ((terrain.pattern == LIQUID) - wet) * cover
    _add_relief(image, height, walls, wet[inner], tile, pad)
    return image


def _add_shore(water: Surface, color: Rgb, depth: np.ndarray) -> None:
    water.blit(film(mix(color, (190, 255, 240), 0.55), (0.95 - depth) * 1.1))
    foam = np.maximum((0.27 - depth) * 16, 0.45 - np.abs(depth - 0.62) * 13)
    water.blit(film(mix(color, WHITE, 0.9), foam))


def _add_relief(
    image: Surface, height: np.ndarray, walls: np.ndarray, wet: np.ndarray, tile: int, pad: int
) -> None:
    """Higher ground has a bright upper lip and shades what lies below it; a wall shows its face."""

    def moved(field: np.ndarray, across: int, down: int) -> np.ndarray:
        return field[pad + across : pad + across + image.width, pad + down : pad + down + image.height]

    here, thin = moved(height, 0, 0), max(1, tile // 24)
    beside = np.maximum(moved(height, thin, 0), moved(height, -thin, 0))
    shade = np.maximum(np.minimum((moved(height, 0, -(tile // 9)) - here) * 0.7, 0.33), 0)
    shade = np.maximum(shade, np.minimum((beside - here) * 0.5, 0.2))
    if walls.any():
        shade = np.maximum(shade, (moved(walls, 0, 0) - moved(walls, 0, pad)) * 0.42)
    image.blit(film((36, 24, 70), shade * (1 - 0.8 * wet)))  # shade would turn foam grey
    image.blit(film((255, 252, 220), np.minimum((here - moved(height, 0, -thin)) * 0.5, 0.24)))


def _tiles(plan: Plan) -> Iterator[tuple[int, int, TerrainView, bool]]:
    for index, cell in enumerate(plan.cells):
        column, row = index // SPAN - MARGIN, index % SPAN - MARGIN
        inside = 0 <= column < PATCH and 0 <= row < PATCH
        yield plan.x * PATCH + column, plan.y * PATCH + row, plan.terrains[cell], inside


def _scenery(plan: Plan) -> Iterator[tuple[Prop, bool]]:
    """The dice are seeded by position, so that every patch and every player sees the same tree."""
    for x, y, terrain, inside in _tiles(plan):
        if terrain.scenery and (dice := Random(x * 92821 + y * 68917 + x * y)).random() < terrain.density:
            look = dice.choice(terrain.scenery)
            look = msgspec.structs.replace(look, size=look.size * dice.choice((0.84, 1.0, 1.12)))
            image = sprite(look, plan.tile, Pose(right=dice.random() < 0.5))
            stray = 0.0 if terrain.pattern == SOWN else 1.0
            across, down = dice.uniform(-0.26, 0.26) * stray, 0.25 + dice.uniform(-0.2, 0.2) * stray
            yield Prop(x + across, y + down, image, look), inside


def _ripples(plan: Plan) -> Iterator[tuple[float, float]]:
    wet = np.array([terrain.pattern == LIQUID for terrain in plan.terrains])[plan.grid()]
    for index, (x, y, _, inside) in enumerate(_tiles(plan)):
        column, row = divmod(index, SPAN)
        if inside and wet[column - 1 : column + 2, row - 1 : row + 2].all():
            dice = Random(x * 7919 + y * 104729)
            if dice.random() < 0.4:
                yield x + dice.uniform(-0.5, 0.5), y + dice.uniform(-0.5, 0.5)
