"""How near a model's own words are to the words that the game knows.

A schema cannot match them: held to a list that it has not read, a model that means "spooky" says "spaceship".
"""

import logging
import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from ttc_lib import ToolError, ToolManager
from ttc_lib.retrieval.embedders import Embedder, open_embedder
from ttc_lib.retrieval.keywords import overlap

log = logging.getLogger(__name__)


def named_in(phrase: str, words: Collection[str]) -> str | None:
    """The last of the words that the phrase has, since that is what the others describe."""
    head = re.split(r" (?:of|with|in) ", phrase.lower())[0]
    for part in (head, phrase.lower()):
        found = [
            (hit.end(), len(word), word)
            for word in words
            if word in part and (hit := re.search(rf"\b{re.escape(word)}(?:e?s)?\b", part))
        ]
        if found:
            return max(found)[2]
    return None


class Likeness:
    """It may download and run an embedder, so use it off the world's thread."""

    def __init__(self, tools: ToolManager) -> None:
        self._tools = tools
        self._embedder: Embedder | None = None
        self._vectors: dict[str, NDArray[np.float64]] = {}
        self._failed = False

    def of(self, phrase: str, texts: Sequence[str]) -> list[float]:
        """Up to 1 for each text: by meaning or, with no embedder, by the words that they share."""
        if not self._failed:
            try:
                meant, *vectors = self._embedded([phrase.lower(), *texts])
                return [float(vector @ meant) for vector in vectors]
            except ToolError as error:
                log.warning("Words are matched by their spelling alone: %s", error)
                self._failed = True
        return [overlap(phrase, text) for text in texts]

    def nearest(self, phrase: str, words: Collection[str]) -> str:
        """The word that the phrase names, or else the nearest."""
        listed = list(words)
        return named_in(phrase, words) or listed[int(np.argmax(self.of(phrase, listed)))]

    def _embedded(self, texts: list[str]) -> list[NDArray[np.float64]]:
        self._embedder = self._embedder or open_embedder("auto", self._tools.model)
        if self._embedder and (new := [text for text in texts if text not in self._vectors]):
            for text, vector in zip(new, np.array(self._embedder.embed(new), float), strict=True):
                self._vectors[text] = vector / np.linalg.norm(vector)
        return [self._vectors[text] for text in texts]
