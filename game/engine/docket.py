"""The laws that are waiting to fire, and how deep in one another's consequences they are."""

from collections import deque
from collections.abc import Callable, Iterable

from game.engine import laws, limits
from game.engine.commits import Commit
from game.engine.land import Land
from game.engine.laws import Firing


class Docket:
    def __init__(self, land: Land, fire: Callable[[Firing], object]) -> None:
        self._land, self._fire = land, fire
        self._waiting: deque[tuple[Firing, int]] = deque()
        self.depth = 0
        """Of the law that is firing; 0 if none is."""

    def notice(self, commit: Commit) -> None:
        if self.depth < limits.LAW_DEPTH:
            self.add(laws.firings(self._land, commit))

    def add(self, firings: Iterable[Firing]) -> None:
        self._waiting.extend([(firing, self.depth + 1) for firing in firings])

    def fire_all(self) -> None:
        if self.depth or not self._waiting:  # with a depth, the loop below is running already
            return
        try:
            for _ in range(limits.LAW_FIRINGS):
                if not self._waiting:
                    break
                firing, self.depth = self._waiting.popleft()
                self._fire(firing)
        finally:
            self.depth = 0
            self._waiting.clear()
