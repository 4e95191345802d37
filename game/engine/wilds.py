"""Endless land, made from a seed and a table of biomes.

Saved worlds hold only the tiles that were changed, so what this module makes is a stored format too.
"""

import numpy as np
from numpy.typing import NDArray

from game.engine.limits import CHUNK
from game.engine.records import Biome, Place

Field = NDArray[np.float64]
Whole = NDArray[np.int64]

CLIMATE_OCTAVES = ((96, 0.62), (29, 0.28), (9, 0.1))  # tiles between random values, and their weight
CLIMATE_CONTRAST = 1.7  # a sum of octaves crowds round one half
RAGGED_OCTAVES = ((17, 0.7), (5, 0.3))
RAGGED = 14  # tiles by which the edge of a heart comes and goes
WINDING_OCTAVES = ((130, 0.9), (31, 0.1))
TAPER = 10  # tiles over which a winding band dwindles before a heart


def grow_chunk(seed: int, biomes: tuple[Biome, ...], cx: int, cy: int) -> list[str]:
    """The terrain of each tile of a chunk, row by row."""
    y, x = np.divmod(np.arange(CHUNK * CHUNK, dtype=np.int64), CHUNK)
    return grow(seed, biomes, x + cx * CHUNK, y + cy * CHUNK)


def heights(seed: int, x: Whole, y: Whole) -> Field:
    """How high the land lies at each of some tiles."""
    return _climate(seed, x, y)


def seed_of(world_seed: int, place: Place) -> int:
    return world_seed + 1009 * place.number


def grow(seed: int, biomes: tuple[Biome, ...], x: Whole, y: Whole) -> list[str]:
    """The terrain of each of some tiles."""
    climate = np.stack([_climate(seed + 101 * axis, x, y) for axis in range(3)], axis=1)
    wanted = np.array([biome.climate for biome in biomes])
    misfits = ((climate[:, None, :] - wanted) ** 2).sum(axis=2)
    misfits[:, [bool(biome.heart or biome.winding) for biome in biomes]] = np.inf
    nearest = misfits.argmin(axis=1)
    ragged, clear = (_mixed(seed + 5, x, y, RAGGED_OCTAVES) - 0.5) * RAGGED, np.ones(len(x))
    for index, biome in enumerate(biomes):
        if biome.heart:
            outside = np.hypot(x - biome.heart[0], y - biome.heart[1]) + ragged - biome.heart[2]
            nearest[outside < 0] = index
            clear = np.minimum(clear, outside / TAPER)
    for index, biome in enumerate(biomes):
        if biome.winding:
            nearest[_from_contour(seed + 977 * index, x, y) < clear * biome.winding / 2] = index
    chances = _hashed(seed + 7, x, y)
    return [_strew(biomes[i], chance) for i, chance in zip(nearest.tolist(), chances.tolist(), strict=True)]


def _strew(biome: Biome, chance: float) -> str:
    for terrain, share in biome.scatter.items():
        chance -= share
        if chance < 0:
            return terrain
    return biome.ground


def _climate(seed: int, x: Whole, y: Whole) -> Field:
    return 0.5 + (_mixed(seed, x, y, CLIMATE_OCTAVES) - 0.5) * CLIMATE_CONTRAST


def _from_contour(seed: int, x: Whole, y: Whole) -> Field:
    """About how many tiles each point lies from the line along which a noise is one half."""
    spots = np.concatenate([x, x + 1, x]), np.concatenate([y, y, y + 1])
    here, east, south = _mixed(seed, *spots, WINDING_OCTAVES).reshape(3, -1)
    return np.asarray(np.abs(here - 0.5) / (np.hypot(east - here, south - here) + 1e-9))


def _mixed(seed: int, x: Whole, y: Whole, octaves: tuple[tuple[int, float], ...]) -> Field:
    """Value noise from 0 to 1. All octaves and corners go through numpy together: a call costs the most."""
    steps, weights = (np.array(each)[:, None] for each in zip(*octaves, strict=True))
    (left, across), (top, down) = np.divmod(x, steps), np.divmod(y, steps)
    u, v = (share * share * (3 - 2 * share) for share in (across / steps, down / steps))
    corners = _hashed(seed + steps, np.array([[left, left + 1]]), np.array([[top], [top + 1]]))
    upper, lower = corners[:, 0] * (1 - u) + corners[:, 1] * u
    return np.asarray(np.sum(weights * (upper * (1 - v) + lower * v), axis=0))


def _hashed(seed: int | Whole, x: Whole, y: Whole) -> Field:
    """A number from 0 to 1 for each point, the same on every machine."""
    mask = 0x7FFFFFFF
    mixed = (x * 374761393 + y * 668265263 + (seed & mask) * 1442695041) & mask
    mixed = ((mixed ^ (mixed >> 13)) * 1274126177) & mask
    mixed = ((mixed ^ (mixed >> 16)) * 1103515245) & mask
    return (mixed ^ (mixed >> 15)) / (mask + 1)
