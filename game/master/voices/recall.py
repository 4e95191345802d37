"""Which memory comes to mind: by its meaning, its importance and how recent it is."""

import logging
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.engine.memories import HALF_LIFE
from game.engine.records import Memory
from ttc_lib import Embedder, Model, ToolError, open_embedder

MEANING = 2.0  # its weight beside the other two; likenesses of short texts lie close together
VECTORS = 2048

log = logging.getLogger(__name__)


class Recall:
    """It embeds, so it belongs on a worker. With no embedder to be had, it goes by shared words."""

    def __init__(self, model: Model | None) -> None:
        self._model, self._failed = model, False
        self._embedder: Embedder | None = None
        self._vector = lru_cache(VECTORS)(self._embed)

    def best(self, memories: Sequence[Memory], cue: str, now: float) -> Memory | None:
        def score(memory: Memory) -> float:
            recency = 0.5 ** ((now - memory.time) / HALF_LIFE)
            return float(MEANING * self._likeness(cue, memory.text) + memory.importance + recency)

        return max(memories, key=score, default=None)

    def _likeness(self, cue: str, text: str) -> float:
        if not self._failed:
            try:
                return float(self._vector(cue, True) @ self._vector(text, False))
            except ToolError as error:
                self._failed = True
                log.warning("Memories are being found by their words only. %s", error)
        asked, found = (set(re.findall(r"\w{4,}", each.lower())) for each in (cue, text))
        return len(asked & found) / max(1, len(asked))

    def _embed(self, text: str, query: bool) -> NDArray[np.float64]:
        self._embedder = self._embedder or open_embedder("auto", self._model)
        assert self._embedder
        vector = np.asarray(self._embedder.embed([text], query=query), dtype=np.float64)[0]
        return np.asarray(vector / (np.linalg.norm(vector) or 1))
