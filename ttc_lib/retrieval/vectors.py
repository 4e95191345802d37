"""Vectors in Chroma: one for each tool, and one for each word that describes a tool."""

import hashlib
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ttc_lib.errors import ModelError
from ttc_lib.retrieval.embedders import Embedder
from ttc_lib.retrieval.index_folder import IndexFolder
from ttc_lib.retrieval.keywords import telling_words

BATCH = 64  # Chroma holds the GIL while it adds, so a large batch would stall the host's other threads
PAGE = 5000
WORDS_OF_A_TOOL = 40
REMEMBERED_TEXTS = 4096
Vector = NDArray[np.float32]


class NoServer(ModelError):
    """The Chroma server is down, for now."""


@dataclass(frozen=True)
class Entry:
    """All that the index knows of a tool."""

    heading: str
    description: str
    requests: tuple[str, ...]
    tags: tuple[str, ...]

    @property
    def texts(self) -> dict[str, float]:
        """Each text with its weight. A name often misleads, so the description also counts without it."""
        return dict.fromkeys(self.requests, 1.0) | {
            self.heading: 0.65,
            self.description or self.heading: 0.65,
        }

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(
            [word[:30] for word in telling_words(self.heading) if word.isalpha()][:WORDS_OF_A_TOOL]
        )

    @property
    def digest(self) -> str:
        return short_hash((self.texts, self.tags))


def short_hash(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest()


class VectorIndex:
    """A cache: all of it can be built again from the store."""

    def __init__(self, embedder: Embedder, folder: Path, library_id: str) -> None:
        self.embedder = embedder
        self._home = folder / f"chroma-{short_hash(library_id)}"
        self._folder: IndexFolder | None = None
        self._client: Any = None
        self._collection: Any = None
        self._words: Any = None
        self._digests: dict[str, str] = {}
        self._vectors: dict[str, Vector] = {}

    def embed_query(self, text: str) -> Vector:
        return self._embed([text], query=True)[0]  # type: ignore[no-any-return]

    def stale(self, entries: Mapping[str, Entry], changed: Collection[str]) -> list[str]:
        """Those of the changed tools that need new vectors; on opening, of all. The gone are dropped."""
        if self._collection is None:
            self._open()
            changed = {*entries, *self._digests}
        if gone := [name for name in changed if name in self._digests and name not in entries]:
            for start in range(0, len(gone), PAGE):
                self._collection.delete(ids=gone[start : start + PAGE])
            self._digests = {name: digest for name, digest in self._digests.items() if name in entries}
        return sorted(n for n in changed if n in entries and self._digests.get(n) != entries[n].digest)

    def renew(self, entries: Mapping[str, Entry], names: Sequence[str]) -> None:
        for start in range(0, len(names), BATCH):
            self._put({name: entries[name] for name in names[start : start + BATCH]})

    def nearest(self, query: Vector, limit: int, tags: Sequence[str]) -> dict[str, float]:
        """The cosine similarity of the nearest tools that have all of these tags."""
        conditions = [{"tags": {"$contains": tag}} for tag in tags]
        where = {"$and": conditions} if len(conditions) > 1 else next(iter(conditions), None)
        return _cosines(self._collection, query, limit, where)

    def nearest_words(self, query: Vector, limit: int) -> dict[str, float]:
        return _cosines(self._words, query, limit, None)

    def close(self, *, sound: bool = True) -> None:
        """An index that is not sound is thrown away."""
        if self._client and not sound:
            with suppress(Exception):
                self._client.delete_collection(self._collection.name)
                self._client.delete_collection(self._words.name)
        if self._client:
            self._client.close()
        if self._folder:
            self._folder.release(sound=sound)
        self._client = self._collection = self._words = self._folder = None
        self._vectors.clear()

    def _open(self) -> None:
        import chromadb
        from chromadb.config import Settings

        # Left alone, Chroma takes its settings from a .env file in the working directory.
        settings = Settings(_env_file=None, anonymized_telemetry=False)  # type: ignore[call-arg]
        name = "tools"
        if url := os.environ.get("CHROMA_URL"):
            try:
                self._client = chromadb.HttpClient(url, settings=settings)
            except Exception:
                raise NoServer("No Chroma server answers at CHROMA_URL. Start one with: chroma run") from None
            name = f"ttc-{short_hash((str(self._home), self.embedder.name))}"
        else:
            self._folder = IndexFolder(self._home, self.embedder.name)
            self._client = chromadb.PersistentClient(self._folder.path, settings=settings)
        options = {"embedding_function": None, "configuration": {"hnsw": {"space": "cosine"}}}
        self._words = self._client.get_or_create_collection(f"{name}-words", **options)
        self._collection = self._client.get_or_create_collection(name, **options)
        self._digests = {}
        for offset in range(0, self._collection.count(), PAGE):
            page = self._collection.get(limit=PAGE, offset=offset, include=["metadatas"])
            self._digests.update(
                zip(page["ids"], (data["digest"] for data in page["metadatas"]), strict=True)
            )

    def _put(self, entries: Mapping[str, Entry]) -> None:
        self._put_words(sorted({word for entry in entries.values() for word in entry.words}))
        if len(self._vectors) > REMEMBERED_TEXTS:
            self._vectors.clear()
        texts = list(
            {text: None for entry in entries.values() for text in entry.texts if text not in self._vectors}
        )
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            self._vectors.update(zip(batch, self._embed(batch, query=False), strict=True))
        self._collection.upsert(
            ids=list(entries),
            embeddings=[
                sum(self._vectors[t] * weight for t, weight in e.texts.items()) for e in entries.values()
            ],
            # Chroma takes no empty list, and keeps an old value if its key is left out.
            metadatas=[{"digest": entry.digest, "tags": ["", *entry.tags]} for entry in entries.values()],
        )
        self._digests.update({name: entry.digest for name, entry in entries.items()})

    def _put_words(self, words: list[str]) -> None:
        known = set(self._words.get(ids=words, include=[])["ids"]) if words else set()
        new = [word for word in words if word not in known]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            self._words.upsert(ids=batch, embeddings=self._embed(batch, query=False))

    def _embed(self, texts: list[str], *, query: bool) -> Vector:
        try:
            vectors = np.asarray(self.embedder.embed(texts, query=query), dtype=np.float32)
            vectors = vectors.reshape(len(texts), -1)
        except ModelError:
            raise
        except Exception as error:  # an embedder may be the caller's own
            raise ModelError(f"The embedder {self.embedder.name} failed: {error}") from error
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)  # type: ignore[no-any-return]


def _cosines(collection: Any, query: Vector, limit: int, where: object) -> dict[str, float]:
    found = collection.query([query], n_results=limit, where=where, include=["distances"])
    return {key: 1 - distance for key, distance in zip(found["ids"][0], found["distances"][0], strict=True)}
