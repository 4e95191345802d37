"""The world as this client has been told of it."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from game.client.motion import Motion, Point, Tile, WorldClock, ease, tile_at
from game.protocol import CHUNK, EntityView, Event, MotionRow, PlaceView, State, StatView, TerrainView

LONGEST_SLIP = 2.5
"""A correction of fewer tiles than this is smoothed over; a longer one is a jump."""
_KEPT_CHUNKS = 4


@dataclass(eq=False)
class Figure:
    """An entity, and where it is drawn."""

    entity: EntityView
    motion: Motion
    x: float
    y: float
    tile: Tile
    heading: Point | None = None
    slip: Point = (0.0, 0.0)  # how far the picture still is from the truth, after a correction
    right: bool = False
    away: bool = False

    def number(self, stat: str) -> float:
        value = self.entity.stats.get(stat, 0.0)
        return 0.0 if isinstance(value, str) or not math.isfinite(value) else float(value)

    def high(self, stat: StatView) -> float:
        return self.number(stat.high) if isinstance(stat.high, str) else stat.high or 0.0

    def fullness(self, stat: StatView) -> float:
        high = self.high(stat)
        return min(1.0, max(0.0, self.number(stat.name) / high)) if high > 0 else 1.0

    def advance(self, now: float, fade: float) -> None:
        (x, y), self.heading = self.motion.at(now)
        self.slip = self.slip[0] * fade, self.slip[1] * fade
        self.x, self.y, self.tile = x + self.slip[0], y + self.slip[1], tile_at((x, y))
        if self.heading:
            across, down = self.heading
            self.right = across > 0 if abs(across) > 0.1 else self.right
            self.away = down < -0.8


@dataclass(frozen=True)
class Change:
    figure: Figure
    stat: StatView
    amount: float


@dataclass(frozen=True)
class Passing:
    """A figure has come into the view, or gone from it."""

    figure: Figure
    came: bool


class View:
    def __init__(self) -> None:
        self.clock = WorldClock()
        self.soul_id = ""
        self.place: PlaceView | None = None
        self.stats: list[StatView] = []
        self.terrains: list[TerrainView] = []
        self.figures: dict[str, Figure] = {}
        self.land_revision = 0
        self.chronicle: deque[Event] = deque(maxlen=40)
        self.happenings: deque[Event | Change | Passing] = deque(maxlen=400)
        """What has yet to be shown."""
        self._chunks: dict[Tile, np.ndarray] = {}
        self._middle: Tile | None = None  # of an overseer's view, in chunks
        self._now = 0.0

    @property
    def me(self) -> Figure | None:
        return self.figures.get(self.soul_id)

    @property
    def main_bar(self) -> StatView | None:
        """The stat whose loss is a hit."""
        return next((stat for stat in self.stats if stat.show == "bar"), None)

    def apply(self, state: State, arrived: float) -> None:
        self.clock.hear(state.time, arrived, state.pace)
        if state.full:
            self.figures, self._chunks, self._middle = {}, {}, None
        self._middle = state.middle or self._middle
        self.place = state.place or self.place
        self.stats = self.stats if state.stats is None else state.stats
        self.terrains = self.terrains if state.terrains is None else state.terrains
        for gone in state.gone:
            if figure := self.figures.pop(gone, None):
                self.happenings.append(Passing(figure, came=False))
        newcomers = {entity.id for entity in state.entities} - self.figures.keys()
        for entity in state.entities:
            self._meet(entity)
        for row in state.motions:
            self.move(row, smooth=bool(row) and row[0] not in newcomers)
        if not state.full:
            self.happenings.extend(
                Passing(self.figures[key], True) for key in newcomers & self.figures.keys()
            )
        if state.chunks or state.full or state.terrains is not None:
            self._survey(state)
        self.chronicle.extend(event for event in state.events if event.kind == "record")
        self.happenings.extend(state.events)

    def move(self, row: MotionRow, smooth: bool = True) -> None:
        motion = Motion.from_row(row)
        figure = self.figures.get(str(row[0])) if motion else None
        if motion is None or figure is None or motion.start < figure.motion.start:
            return
        (x, y), _ = motion.at(self._now)
        slip = figure.x - x, figure.y - y
        figure.motion = motion
        slight = math.hypot(*slip) < LONGEST_SLIP * max(1, self.clock.pace / 3)
        figure.slip = slip if smooth and slight else (0.0, 0.0)
        figure.advance(self._now, 1.0)

    def advance(self, seconds: float) -> None:
        self.clock.advance(seconds)
        self._now, fade = self.clock.now(), 1 - ease(seconds, 9)
        for figure in self.figures.values():
            if figure.heading or abs(figure.slip[0]) + abs(figure.slip[1]) > 1e-4:
                figure.advance(self._now, fade)

    def tiles(self, left: int, top: int, side: int) -> np.ndarray:
        """A square of terrain indexes, as `[x, y]`. What is void or unknown is -1."""
        square = np.full((side, side), -1, np.int16)
        for chunk_x in range(left // CHUNK, (left + side - 1) // CHUNK + 1):
            for chunk_y in range(top // CHUNK, (top + side - 1) // CHUNK + 1):
                if (chunk := self._chunks.get((chunk_x, chunk_y))) is not None:
                    x, y = chunk_x * CHUNK - left, chunk_y * CHUNK - top
                    part = chunk[max(0, -x) : side - x, max(0, -y) : side - y]
                    square[max(0, x) : x + CHUNK, max(0, y) : y + CHUNK] = part
        square[square >= len(self.terrains)] = -1
        return square

    def steps_to(self, tile: Tile) -> int:
        x, y = self.me.tile if self.me else tile
        return math.isqrt((tile[0] - x) ** 2 + (tile[1] - y) ** 2)

    def terrain_at(self, tile: Tile) -> TerrainView | None:
        chunk = self._chunks.get((tile[0] // CHUNK, tile[1] // CHUNK))
        index = -1 if chunk is None else chunk.item(tile[0] % CHUNK, tile[1] % CHUNK)
        return self.terrains[index] if 0 <= index < len(self.terrains) else None

    def is_open(self, tile: Tile) -> bool:
        terrain = self.terrain_at(tile)
        return terrain is not None and not terrain.solid

    def _meet(self, entity: EntityView) -> None:
        figure = self.figures.get(entity.id)
        if figure is None:
            if motion := Motion.from_row([entity.id, entity.x, entity.y, -1e11, 0.0]):
                self.figures[entity.id] = Figure(entity, motion, entity.x, entity.y, (entity.x, entity.y))
            return
        shown = [stat for stat in self.stats if stat.show in ("bar", "number")]
        before = [figure.number(stat.name) for stat in shown]
        figure.entity = entity
        for stat, old in zip(shown, before, strict=True):
            if amount := figure.number(stat.name) - old:
                self.happenings.append(Change(figure, stat, amount))

    def _survey(self, state: State) -> None:
        for chunk in state.chunks:
            tiles = [index if 0 <= index < 2**15 else -1 for index in chunk.tiles]
            self._chunks[chunk.x, chunk.y] = np.array(tiles, np.int16).reshape(CHUNK, CHUNK).T
        me = self.me
        if middle := self._middle or (me and (me.tile[0] // CHUNK, me.tile[1] // CHUNK)):
            x, y = middle
            self._chunks = {
                key: chunk
                for key, chunk in self._chunks.items()
                if max(abs(key[0] - x), abs(key[1] - y)) <= _KEPT_CHUNKS
            }
        self.land_revision += 1
