"""Where things are between messages: motions, and the estimate of world time that drives them."""

import math
import time
from dataclasses import dataclass
from itertools import pairwise

from game.protocol import PACES, MotionRow

Point = tuple[float, float]
Tile = tuple[int, int]
_FARTHEST = 1e12


def tile_at(point: Point) -> Tile:
    return math.floor(point[0] + 0.5), math.floor(point[1] + 0.5)


def ease(seconds: float, rate: float) -> float:
    """The share of the remaining way to go in this frame, whatever the frame rate."""
    return 1 - math.exp(-rate * seconds)


@dataclass(frozen=True)
class Motion:
    start: float
    speed: float
    points: tuple[Point, ...]

    @classmethod
    def from_row(cls, row: MotionRow) -> "Motion | None":
        numbers = [value for value in row[1:] if not isinstance(value, str) and abs(value) < _FARTHEST]
        if len(numbers) != len(row) - 1 or len(numbers) < 4 or len(numbers) % 2:
            return None
        x, y, start, speed, *rest = numbers
        return cls(start, speed, ((x, y), *zip(rest[::2], rest[1::2], strict=True)))

    def at(self, now: float) -> tuple[Point, Point | None]:
        """The position, and the direction of travel if it is still under way."""
        if len(self.points) == 1 or self.speed <= 0:
            return self.points[0], None
        left = max(0.0, now - self.start) * self.speed
        for (x, y), (next_x, next_y) in pairwise(self.points):
            length = math.hypot(next_x - x, next_y - y)
            if left < length:
                across, down = (next_x - x) / length, (next_y - y) / length
                return (x + across * left, y + down * left), (across, down)
            left -= length
        return self.points[-1], None


class WorldClock:
    """World time as the server has it, running evenly although messages arrive unevenly."""

    def __init__(self) -> None:
        self.pace = 1
        self._offset = 0.0
        self._aim: float | None = None

    def hear(self, world_time: float, arrived: float, pace: int = 1) -> None:
        if not abs(world_time) < _FARTHEST or pace not in PACES:
            return
        sample = world_time - arrived * pace
        if self._aim is None or pace != self.pace or abs(sample - self._aim) > pace:
            self._offset, self._aim, self.pace = sample, sample, pace
        else:
            # Delay only ever makes a sample too early, so a later one deserves more trust.
            self._aim += (sample - self._aim) * (0.5 if sample > self._aim else 0.05)

    def advance(self, seconds: float) -> None:
        if self._aim is not None:
            self._offset += (self._aim - self._offset) * ease(seconds, 4)

    def now(self) -> float:
        return time.monotonic() * self.pace + self._offset
