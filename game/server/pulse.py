"""Keeping the world's time in step with real time."""

import time
from collections import deque

from game.engine.engine import Engine

LONGEST_LEAP = 1.0  # seconds: a machine that was asleep does not make up the time
LONGEST_STRETCH = 0.003  # for which players wait while the world catches up
NOTICEABLE = 0.05  # world seconds
TICKS_KEPT = 1000


class Pulse:
    def __init__(self, engine: Engine) -> None:
        self.ticks: deque[float] = deque([0.0], maxlen=TICKS_KEPT)
        """How long each of the latest ticks took."""
        self._engine = engine
        self._synced = time.monotonic()
        self._owed = 0.0  # world seconds

    def keep_time(self, pace: int, stretch: float) -> None:
        """Bring the world up to the present. If much is due at once, the rest is left for the next call."""
        now, clock = time.monotonic(), self._engine.world.clock
        self._owed = min(self._owed + (now - self._synced) * pace, LONGEST_LEAP * pace)
        self._synced, aim = now, clock.time + self._owed
        self._engine.advance(aim, deadline=now + stretch * pace)
        self._owed = max(0.0, aim - clock.time)

    @property
    def behind(self) -> bool:
        return self._owed > NOTICEABLE

    def health(self) -> dict[str, float]:
        ticks = sorted(self.ticks)
        seconds = {
            "tickMs": sum(ticks) / len(ticks),
            "tickP99Ms": ticks[len(ticks) * 99 // 100],
            "behindMs": self._owed,
        }
        return {name: round(value * 1000, 2) for name, value in seconds.items()}
