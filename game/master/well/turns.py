"""Whose wish is forged next, and how long the others may have to wait."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from statistics import median

from game.engine.records import Request

HALF_LIFE = 300.0  # seconds after which half of a soul's use of the forge is forgotten
REMEMBERED = 8  # forgings, from which a wait is estimated


class Turns:
    """A wish counts as made later by the seconds that its soul has lately had of the forge.

    So those who wish often let others past, and yet every wish comes to the front in time.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._had: dict[str, tuple[float, float]] = {}  # by soul: seconds, and when that was so
        self._due: dict[int, float] = {}  # by request
        self._lengths: deque[float] = deque(maxlen=REMEMBERED)
        self._began = 0.0

    def in_order(self, requests: Iterable[Request], rank: Callable[[Request], int]) -> list[Request]:
        """A lower rank goes first, whatever its soul has had."""
        now, waiting = self._clock(), list(requests)
        self._due = {r.number: self._due.get(r.number, now + self._lately(r.soul, now)) for r in waiting}
        return sorted(waiting, key=lambda r: (rank(r), self._due[r.number], r.number))

    def begin(self) -> None:
        self._began = self._clock()

    def end(self, request: Request, *, typical: bool) -> float:
        """Charge a turn to its soul, and return its length. A wish that is left goes to the back."""
        now = self._clock()
        seconds = now - self._began
        self._had[request.soul] = self._lately(request.soul, now) + seconds, now
        self._due.pop(request.number, None)
        if typical:
            self._lengths.append(seconds)
        return seconds

    def wait(self, ahead: int) -> int:
        """About how many seconds so many wishes will take, the first being under way; 0 if unknown."""
        if not (ahead and self._lengths):
            return 0
        usual = median(self._lengths)
        left = max(usual - (self._clock() - self._began), 0) + (ahead - 1) * usual
        return 5 * max(1, round(left / 5))

    def _lately(self, soul: str, now: float) -> float:
        seconds, then = self._had.get(soul, (0.0, now))
        return float(seconds * 0.5 ** ((now - then) / HALF_LIFE))
