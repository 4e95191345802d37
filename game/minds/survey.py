"""Where each kind of ground lies, so that a mind can aim at it."""

import math

from game.engine.commits import Commit
from game.engine.land import Land, split_chunk_key
from game.engine.limits import CHUNK

Tile = tuple[int, int]
Grounds = dict[str, list[Tile]]

SAMPLES = 5  # tiles of each terrain, in each chunk
CHUNKS = 2048


class Survey:
    def __init__(self, land: Land) -> None:
        self._land = land
        self._chunks: dict[tuple[str, int, int], Grounds] = {}

    def around(self, place: str, x: int, y: int) -> list[Grounds]:
        """The four chunks that are nearest to a tile."""
        left, top = (x - CHUNK // 2) // CHUNK, (y - CHUNK // 2) // CHUNK
        return [self._of((place, left + dx, top + dy)) for dx in (0, 1) for dy in (0, 1)]

    def notice(self, commit: Commit) -> None:
        for key in commit.changes.get("tiles", ()):
            self._chunks.pop(split_chunk_key(key), None)

    def _of(self, chunk: tuple[str, int, int]) -> Grounds:
        if chunk not in self._chunks:
            if len(self._chunks) >= CHUNKS:
                self._chunks.clear()
            self._chunks[chunk] = self._surveyed(*chunk)
        return self._chunks[chunk]

    def _surveyed(self, place: str, cx: int, cy: int) -> Grounds:
        """Only tiles that a soul can stand beside."""
        tiles, terrains = self._land.chunk(place, cx, cy), self._land.world.terrains
        free = [name in terrains and not terrains[name].solid for name in tiles]
        found: Grounds = {}
        for index, name in enumerate(tiles):
            y, x = divmod(index, CHUNK)
            sides = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            beside = (free[b * CHUNK + a] for a, b in sides if 0 <= a < CHUNK and 0 <= b < CHUNK)
            if name and (free[index] or any(beside)):
                found.setdefault(name, []).append((cx * CHUNK + x, cy * CHUNK + y))
        return {name: spots[:: math.ceil(len(spots) / SAMPLES)] for name, spots in found.items()}
