"""Something too long for its room, which follows a finger and then glides to rest."""

import math
import time

from game.client.motion import ease

_GLIDE_SECONDS = 0.22  # a flick carries on for as far as it would have gone in this time
_SLIDE = 36  # how much of a turn is seen to move; the rest is at once, so that no tap has to wait
_WHEEL = 90


class Scroll:
    """Lengths are in layout units."""

    def __init__(self, sideways: bool) -> None:
        self.sideways = sideways
        self.offset = self.goal = 0.0
        self._limit = self._pitch = 0.0
        self._held_at: float | None = None
        self._moved_at = time.monotonic()

    @property
    def gliding(self) -> bool:
        return self._held_at is None and abs(self.goal - self.offset) > 2 * _SLIDE

    def advance(self, limit: float, pitch: float, lively: bool) -> float:
        """The offset for this frame. It comes to rest within `limit`, on a multiple of `pitch` if any."""
        now = time.monotonic()
        seconds, self._moved_at = now - self._moved_at, now
        if self._pitch and pitch != self._pitch:
            self.offset = self.goal = round(self.goal / self._pitch) * pitch
        self._limit, self._pitch = max(0.0, limit), pitch
        self.goal = min(self._limit, max(0.0, self.goal))
        if self._held_at is None:
            close = abs(self.goal - self.offset) < 0.5
            self.offset += (self.goal - self.offset) * (ease(seconds, 11) if lively and not close else 1)
        return self.offset

    def go_to(self, offset: float) -> None:
        if offset != self.goal:
            self.goal, self.offset = offset, offset - math.copysign(_SLIDE, offset - self.goal)

    def drag(self, units: float) -> None:
        if self._held_at is None:
            self._held_at = self.offset
        self.offset -= units * (1 if 0 <= self.offset <= self._limit else 0.3)
        self.goal = self.offset

    def release(self, speed: float) -> None:
        """`speed` is the finger's, in units a second."""
        start, self._held_at = self.offset if self._held_at is None else self._held_at, None
        self.goal = self.offset - speed * _GLIDE_SECONDS
        if self._pitch:
            # Leaning the way of the drag, so that a short one is enough to turn a page.
            lean = math.copysign(0.42, self.goal - start) * (self.goal != start)
            self.goal = round(self.goal / self._pitch + lean) * self._pitch

    def roll(self, notches: int) -> None:
        self.goal += notches * (self._pitch or _WHEEL)
