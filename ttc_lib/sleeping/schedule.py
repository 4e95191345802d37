"""How long training lasts, and its learning rate from step to step."""

import math
from collections.abc import Callable

MINUTES = 45.0
ROW_TOKENS = 384  # in one step: fewer would starve the processor, and more would make too few steps
LONGEST_LESSON = 2048  # tokens
ENOUGH_STEPS = 1200  # a course is repeated until it fills about so many
MOST_PASSES = 20
PEAK_RATE = 8e-4  # for a model of this width; a wider one gets less
USUAL_WIDTH = 960
WARM_UP = 0.03


def passes(rows: float) -> int:
    """How often to go through a course that fills so many rows."""
    return min(MOST_PASSES, math.ceil(ENOUGH_STEPS / max(rows, 1)))


class Schedule:
    """Follows the steps or the clock, whichever is further on. So the rate always comes down in time."""

    def __init__(self, steps: int, seconds: float, width: int, clock: Callable[[], float]) -> None:
        self._steps, self._seconds, self._clock = steps, seconds, clock
        self._peak = PEAK_RATE * min(1.0, USUAL_WIDTH / width)
        self._started, self._spent, self._slowest = clock(), 0.0, 0.0
        self.done = 0

    def step(self) -> None:
        spent = self._clock() - self._started
        self._slowest = max(0.9 * self._slowest, spent - self._spent)  # of the latest steps
        self._spent, self.done = spent, self.done + 1

    @property
    def total(self) -> int:
        """The steps that will have been taken in the end. One is begun only if two would fit."""
        room = self._seconds - self._spent - self._slowest
        if not self._spent:
            return self._steps
        if room < self._slowest:
            return self.done
        return min(self._steps, self.done + math.ceil(room * self.done / self._spent))

    @property
    def seconds_left(self) -> float:
        return (self.total - self.done) * self._spent / max(self.done, 1)

    @property
    def rate(self) -> float:
        through = max((self.done + 0.5) / self._steps, self._spent / self._seconds)
        return self._peak * max(0.0, min(through / WARM_UP, 1.0, 1.5 * (1 - through)))
