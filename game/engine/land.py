"""The terrain of every place: what was grown or laid as floor, under the tiles that were changed."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from game.engine.errors import Refusal
from game.engine.limits import CHUNK
from game.engine.records import Place
from game.engine.wilds import grow_chunk, seed_of
from game.engine.world import World

VOID = ""
CHUNKS_CACHED = 2048
SEARCH_RADIUS = 8
_OUTWARDS = sorted(
    (
        (dx, dy)
        for dx in range(-SEARCH_RADIUS, SEARCH_RADIUS + 1)
        for dy in range(-SEARCH_RADIUS, SEARCH_RADIUS + 1)
    ),
    key=lambda step: (step[0] ** 2 + step[1] ** 2, -step[1], step[0]),
)

IsOpen = Callable[[int, int], bool]


def chunk_key(place: str, cx: int, cy: int) -> str:
    return f"{cx} {cy} {place}"


def split_chunk_key(key: str) -> tuple[str, int, int]:
    cx, cy, place = key.split(" ", 2)
    return place, int(cx), int(cy)


def changed_tiles(
    world: World, before: dict[str, dict[int, str] | None]
) -> Iterator[tuple[str, int, int, str]]:
    """The place, x, y and terrain of each tile that differs from these earlier rows of `world.tiles`."""
    for key, old in before.items():
        place, cx, cy = split_chunk_key(key)
        for index, terrain in world.tiles[key].items():
            if (old or {}).get(index) != terrain:
                yield place, cx * CHUNK + index % CHUNK, cy * CHUNK + index // CHUNK, terrain


class Land:
    def __init__(self, world: World) -> None:
        self.world = world
        self._base = lru_cache(CHUNKS_CACHED)(self._make_base)
        world.places.watch = self._place_changed

    def terrain_at(self, place: str, x: int, y: int) -> str:
        cx, cy, index = x // CHUNK, y // CHUNK, y % CHUNK * CHUNK + x % CHUNK
        changed = self.world.tiles.get(chunk_key(place, cx, cy))
        return (changed and changed.get(index)) or self._base(place, cx, cy)[index]

    def terrain_before(self, before: dict[str, dict[int, str] | None], place: str, x: int, y: int) -> str:
        """What a tile was, given the earlier rows of `world.tiles`."""
        cx, cy, index = x // CHUNK, y // CHUNK, y % CHUNK * CHUNK + x % CHUNK
        if (key := chunk_key(place, cx, cy)) not in before:
            return self.terrain_at(place, x, y)
        return (before[key] or {}).get(index) or self._base(place, cx, cy)[index]

    def chunk(self, place: str, cx: int, cy: int) -> Sequence[str]:
        tiles = self._base(place, cx, cy)
        if changed := self.world.tiles.get(chunk_key(place, cx, cy)):
            tiles = tiles.copy()
            for index, terrain in changed.items():
                tiles[index] = terrain
        return tiles

    def set_tile(self, place: str, x: int, y: int, terrain: str) -> None:
        key = chunk_key(place, x // CHUNK, y // CHUNK)
        self.world.tiles.put(key, self.world.tiles.get(key, {}) | {y % CHUNK * CHUNK + x % CHUNK: terrain})

    def is_open(self, place: str, x: int, y: int) -> bool:
        terrain = self.world.terrains.get(self.terrain_at(place, x, y))
        return terrain is not None and not terrain.solid

    def nearest_open(self, place: str, x: int, y: int) -> tuple[int, int]:
        for dx, dy in _OUTWARDS:
            if self.is_open(place, x + dx, y + dy):
                return x + dx, y + dy
        raise Refusal("There is no room to stand there.")

    def _make_base(self, place_id: str, cx: int, cy: int) -> list[str]:
        place = self.world.places[place_id]
        if place.size:
            width, height = place.size
            return [
                place.floor if 0 <= x + width // 2 < width and 0 <= y + height // 2 < height else VOID
                for y in range(cy * CHUNK, (cy + 1) * CHUNK)
                for x in range(cx * CHUNK, (cx + 1) * CHUNK)
            ]
        if place.biomes:
            return grow_chunk(seed_of(self.world.clock.seed, place), place.biomes, cx, cy)
        return [place.floor] * (CHUNK * CHUNK)

    def _place_changed(self, place_id: str, old: Place | None, new: Place | None) -> None:
        if old and not (new and same_ground(old, new)):
            self._base.cache_clear()


def same_ground(old: Place, new: Place) -> bool:
    return (old.floor, old.size, old.biomes) == (new.floor, new.size, new.biomes)
