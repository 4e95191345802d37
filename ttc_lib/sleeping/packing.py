"""Lessons as rows of tokens, in which a start that several share is computed only once."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

LOOK_AHEAD = 12  # lessons that may fail to fit before a row is called full


class Tokens(NamedTuple):
    """One lesson. Its answer begins at `start`."""

    ids: list[int]
    start: int


@dataclass
class Row:
    """A tree of tokens. Each sees only its ancestors, so every lesson reads as if it stood alone."""

    ids: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    targets: list[tuple[int, int]] = field(default_factory=list)
    """A place in the row, and the token of an answer that follows it."""
    paths: list[list[int]] = field(default_factory=list)
    """The places of each lesson's tokens."""
    _places: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, lesson: Tokens, size: int) -> bool:
        """Take the lesson, if the row then stays within `size`. An empty row takes any."""
        path: list[int] = []
        read = lesson.ids[:-1]  # nothing follows the last token
        for token in read:
            if (place := self._places.get((path[-1] if path else -1, token))) is None:
                break
            path.append(place)
        places, targets = (
            len(self.ids) + len(read) - len(path),
            len(self.targets) + len(lesson.ids) - lesson.start,
        )
        if self.ids and max(places, targets) > size:  # a repeated lesson takes no places, but costs memory
            return False
        for token in read[len(path) :]:
            self._places[path[-1] if path else -1, token] = len(self.ids)
            self.positions.append(len(path))
            path.append(len(self.ids))
            self.ids.append(token)
        self.targets += zip(path[lesson.start - 1 :], lesson.ids[lesson.start :], strict=True)
        self.paths.append(path)
        return True

    def sight(self, size: int) -> np.ndarray:
        """Which places each place sees, in a row padded to `size`."""
        sees = np.eye(size, dtype=bool)
        for path in self.paths:
            sees[np.ix_(path, path)] |= np.tri(len(path), dtype=bool)
        return sees


def packed(lessons: Sequence[Tokens], size: int, chance: random.Random) -> Iterator[Row]:
    """One pass over the lessons, in a random order."""
    waiting = chance.sample(list(lessons), len(lessons))
    while waiting:
        row, left_over = Row(), list[Tokens]()
        while waiting and len(left_over) < LOOK_AHEAD:
            if not row.add(lesson := waiting.pop(), size):
                left_over.append(lesson)
        waiting += reversed(left_over)
        yield row
