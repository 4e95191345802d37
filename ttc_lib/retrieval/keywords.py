"""BM25 over tools' words, kept in memory and changed one tool at a time."""

import math
import re
from collections import Counter, defaultdict

import numpy as np
from numpy.typing import NDArray

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual k1 and b
_STEM_LENGTH = 6  # cutting words short finds as much as a stemmer does, in any alphabet
_JOINTS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_")
_WORD = re.compile(r"[^\W_]+")
_FILLER = frozenset(
    _WORD.findall(
        """a about all also am an and any are as at based be been being but by can could did do does each
        find for from get give had has have he help her him his how i if in into is it its just know let
        like ll looking m me more most much my need no not now of on or other our out please provide re s
        she should show so some such t tell than that the their them then there these they this those to
        up us use using ve very want was we were what when where which while who why will with would you
        your"""
    )
)


def spelled_out(name: str) -> str:
    """`to_roman` and `toRoman` as separate words."""
    return _JOINTS.sub(" ", name)


def telling_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _FILLER]


def terms(text: str) -> list[str]:
    return [word.removesuffix("s")[:_STEM_LENGTH] for word in telling_words(text)]


def overlap(one: str, other: str) -> float:
    """The share of their words that two texts have in common."""
    ours, theirs = set(terms(one)), set(terms(other))
    return len(ours & theirs) / (len(ours | theirs) or 1)


class KeywordIndex:
    def __init__(self) -> None:
        self._slots: dict[str, int] = {}
        self._names: list[str] = []
        self._counts: list[Counter[str]] = []
        self._lengths = np.zeros(64)
        self._postings: dict[str, dict[int, int]] = defaultdict(dict)
        self._arrays: dict[str, tuple[NDArray[np.int64], NDArray[np.int64]]] = {}

    def put(self, name: str, text: str) -> None:
        """Set a tool's text. With none, it matches nothing."""
        slot = self._slots.setdefault(name, len(self._names))
        if slot == len(self._names):
            self._names.append(name)
            self._counts.append(Counter())
            if slot == len(self._lengths):
                self._lengths = np.pad(self._lengths, (0, slot))
        for term in self._counts[slot]:
            del self._postings[term][slot]
            self._arrays.pop(term, None)
        counts = self._counts[slot] = Counter(terms(text))
        for term, count in counts.items():
            self._postings[term][slot] = count
            self._arrays.pop(term, None)
        self._lengths[slot] = counts.total()

    def scores(self, query: str, also: list[str], limit: int, among: set[str] | None) -> dict[str, float]:
        """The scores of the best `limit` tools and of those in `also`. One rare word scores about 1."""
        size = np.count_nonzero(self._lengths) or 1
        damping = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * self._lengths * size / (self._lengths.sum() or 1)
        total = np.zeros(len(self._lengths))
        for term in sorted(set(terms(query)) & self._postings.keys()):
            slots, counts = self._posting(term)
            rarity = math.log(1 + (size - len(slots) + 0.5) / (len(slots) + 0.5)) / math.log(1 + size)
            total[slots] += rarity * counts * (_SATURATION + 1) / (counts + _SATURATION * damping[slots])
        chosen = np.flatnonzero(total)
        if among is not None:
            chosen = np.intersect1d(chosen, np.array([self._slots[name] for name in among], dtype=np.int64))
        best = chosen[np.argsort(-total[chosen], kind="stable")[:limit]]
        return {
            self._names[slot]: float(total[slot]) for slot in [*best, *map(self._slots.__getitem__, also)]
        }

    def _posting(self, term: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        if term not in self._arrays:
            posting = self._postings[term]
            self._arrays[term] = np.fromiter(posting, np.int64), np.fromiter(posting.values(), np.int64)
        return self._arrays[term]
