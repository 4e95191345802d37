"""A library that can be searched."""

import itertools
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ttc_lib.errors import ToolError
from ttc_lib.host_api import HostApi
from ttc_lib.library import Library, close_all, tag_tuple
from ttc_lib.models.base import Model
from ttc_lib.models.specs import open_model
from ttc_lib.retrieval.embedders import Embedder, open_embedder
from ttc_lib.tool import TOOL_CREATION, Tool

if TYPE_CHECKING:
    from ttc_lib.retrieval.search import Match, Search

_SPARE = 5  # matches to fall back on when a stored tool fails vetting
_INDEXER_PAUSE = 0.03  # seconds in which searches get their turn


class SearchableLibrary(Library):
    """Nothing is imported, downloaded or embedded for search until the first one."""

    def __init__(
        self,
        folder: str | Path,
        model: str | Model | None = None,
        *,
        api: HostApi | None = None,
        embedder: str | Embedder | None = "auto",
        index_dir: str | Path | None = None,
        index_at_once: int | None = None,
        seconds: float = 2.0,
        memory: int = 64 << 20,
    ) -> None:
        self._embedder = (
            open_embedder(embedder) if isinstance(embedder, str) and embedder != "auto" else embedder
        )
        self._own_models: list[Model] = []
        self.model = model
        super().__init__(folder, api, seconds, memory)
        self._parts.callback(close_all, self._own_models)
        self._index_dir = Path(index_dir).expanduser().absolute() if index_dir else self.folder / "index"
        self._search_lock = threading.Lock()
        self._search: Search | None = None
        self._index_at_once, self._indexing, self._closing = index_at_once, False, threading.Event()

    @property
    def model(self) -> Model | None:
        """Set it to a spec, a Model or None. The library closes only a model that it opened itself."""
        return self._model

    @model.setter
    def model(self, model: str | Model | None) -> None:
        self._model = open_model(model) if isinstance(model, str) else model
        if self._model not in self._own_models:
            close_all(self._own_models)
        if self._model and isinstance(model, str):
            self._own_models.append(self._model)

    @property
    def retrieval(self) -> str:
        """How the latest search worked and, if by keywords only, why."""
        return self._search.status if self._search else "nothing has been searched yet"

    def get_available_tools(self, context: str, k: int = 5, tags: Iterable[str] = ()) -> list[Tool]:
        """`tool_creation`, then the k tools that suit the context best among those with all of the tags."""
        names = (
            match.name for match in self.search(context, k + _SPARE, tags) if match.name != TOOL_CREATION.name
        )
        return [TOOL_CREATION, *itertools.islice(self.offerable(names), max(k, 0))]

    def search(self, context: str, k: int = 5, tags: Iterable[str] = ()) -> "list[Match]":
        """The names of the k best tools, with scores that tell a near match from the best of a bad lot."""
        if not isinstance(context, str):
            raise ToolError(f"The context of a search is text, not {type(context).__name__}.")
        with self._search_lock:
            search = self._search = self._search or self._open_search()
            changed = self._log.take_taught()
            with self._lock:
                if search.catch_up(changed | self._changed):
                    self._forget_latest()
                self._changed.clear()
            matches = search.find(context, k, tag_tuple(tags))
            if search.backlog and not self._indexing:
                self._indexing = True
                threading.Thread(
                    target=self._index_the_rest, args=(search,), name="index", daemon=True
                ).start()
        if model := self.model:
            model.watcher.note("retrieved", ", ".join(match.name for match in matches))
        return matches

    def _open_search(self) -> "Search":
        from ttc_lib.retrieval.search import Search
        from ttc_lib.retrieval.vectors import VectorIndex

        embedder = open_embedder("auto", self.model) if isinstance(self._embedder, str) else self._embedder
        vectors = VectorIndex(embedder, self._index_dir, self._store.id) if embedder else None
        search = Search(self._store, vectors, self._index_at_once)
        self._parts.callback(_close_when_idle, search, self._search_lock)
        self._parts.callback(self._closing.set)
        return search

    def _index_the_rest(self, search: "Search") -> None:
        """What is done by the time that the library closes is kept."""
        while not self._closing.wait(_INDEXER_PAUSE):
            with self._search_lock:
                if self._closing.is_set() or not search.backlog:
                    self._indexing = False
                    return
                search.index_more()


def _close_when_idle(search: "Search", lock: threading.Lock) -> None:
    # Waiting out a first download or a rebuild would hang the exit. Unsealed, the index is built again.
    if lock.acquire(timeout=2):
        try:
            search.close()
        finally:
            lock.release()
