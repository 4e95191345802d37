"""Ranking a library's tools for a request."""

import itertools
import logging
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ttc_lib.errors import ModelError
from ttc_lib.retrieval.keywords import KeywordIndex, overlap, spelled_out
from ttc_lib.retrieval.vectors import Entry, NoServer, VectorIndex
from ttc_lib.store import Store, Summary
from ttc_lib.tool import Tool

# Weights beside a cosine, chosen on MetaTool's past requests and not on its queries.
KEYWORD_WEIGHT = 0.03
NEAR_WORD_WEIGHT = 0.5
NEAR_WORDS = 20
CANDIDATES = 40
MAX_QUERY = 2000
BACKLOG_STEP = 16  # tools: a search may have to wait for so many
RETRY_SECONDS = 60
SERVER_RETRY_SECONDS = 2  # to ask after a Chroma server costs next to nothing

Scores = dict[str, float]
log = logging.getLogger("ttc_lib")


@dataclass(frozen=True)
class Match:
    name: str
    score: float
    """For ranking: meaning and keywords together. It is 0 where keywords alone serve and none matches."""
    similarity: float
    """From 0 to 1: the cosine, or the share of words in common if that is higher."""


class Search:
    """Not thread-safe. It follows the store, and falls back on keywords while vectors are not to be had."""

    def __init__(self, store: Store, vectors: VectorIndex | None, at_once: int | None = None) -> None:
        self._store, self._vectors, self._at_once = store, vectors, at_once
        self.backlog: list[str] = []
        """The tools past `at_once` that are left to `index_more`. Until then, keywords find them."""
        self._keywords = KeywordIndex()
        self._entries: dict[str, Entry] = {}
        self._tagged: dict[str, set[str]] = {}
        self._unindexed: set[str] = set()
        self._seen_changes: int | None = None
        self._trouble = ""
        self._retry_at = 0.0

    @property
    def status(self) -> str:
        if self._vectors is None:
            return "keywords only"
        if self._trouble:
            return f"keywords only: {self._trouble}"
        return f"meaning ({self._vectors.embedder.name}) and keywords"

    def close(self) -> None:
        if self._vectors:
            self._vectors.close()

    def catch_up(self, changed: Collection[str]) -> bool:
        """Take in changed tools. If someone else has written to the store, take in all, and return True."""
        changes = self._store.outside_changes()
        everything, self._seen_changes = changes != self._seen_changes, changes
        tools: Sequence[Summary | Tool]
        if everything or len(changed) > 500:
            tools, requests = self._store.summaries(), self._store.requests()
            changed = list(self._entries)
        else:
            tools = [found for name in changed if (found := self._store.load(name))]
            requests = {
                name: served for tool in tools for name, served in self._store.requests(tool.name).items()
            }
        for name in set(changed) - {tool.name for tool in tools}:
            self._put(name, None)
        for tool in tools:
            heading = f"{spelled_out(tool.name)}: {tool.description}"
            self._put(
                tool.name, Entry(heading, tool.description, tuple(requests.get(tool.name, ())), tool.tags)
            )
        return everything

    def index_more(self) -> None:
        names, self.backlog = self.backlog[:BACKLOG_STEP], self.backlog[BACKLOG_STEP:]
        assert self._vectors
        try:
            self._vectors.renew(self._entries, self._vectors.stale(self._entries, names))
        except Exception:  # the next search meets the same fault, and deals with it
            self._unindexed.update(names, self.backlog)
            self.backlog = []

    def find(self, context: str, limit: int, tags: Sequence[str]) -> list[Match]:
        """The best tools that have all of these tags, filled up to `limit` with any that do."""
        among = set.intersection(*(self._tagged.get(tag, set()) for tag in tags)) if tags else None
        allowed = self._entries.keys() if among is None else among
        if not allowed or limit <= 0:
            return []
        if len(context) > MAX_QUERY:  # in a long conversation, the task stands first and the latest turn last
            context = f"{context[: MAX_QUERY // 4]} {context[-MAX_QUERY // 4 :]}"
        context = context.encode(errors="replace").decode()
        wanted = min(max(CANDIDATES, limit), len(allowed))
        cosines, near_words = self._nearest(context, wanted, tags)
        cosines = {name: cosine for name, cosine in cosines.items() if name in allowed}
        scores = self._scores(
            cosines, near_words, self._keywords.scores(context, list(cosines), wanted, among)
        )
        best = sorted(scores, key=lambda name: (-scores[name], name))[:limit]
        if len(best) < limit:
            others = (name for name in self._entries if name in allowed and name not in scores)
            best += itertools.islice(others, limit - len(best))
        return [
            Match(
                name,
                scores.get(name, 0),
                max(cosines.get(name, 0), overlap(context, self._entries[name].heading)),
            )
            for name in best
        ]

    def _scores(self, cosines: Scores, near_words: Scores, keywords: Scores) -> Scores:
        """Single words count most for a tool that has served no request, as little else is known of it."""
        # Whatever is not among the nearest can be no nearer than the last of them.
        floor, word_floor = (min(found.values(), default=0.0) for found in (cosines, near_words))
        scores = {}
        for name, keyword_score in keywords.items():
            entry = self._entries[name]
            near_word = max(
                (near_words[word] - word_floor for word in entry.words & near_words.keys()), default=0
            )
            by_keywords = KEYWORD_WEIGHT * keyword_score
            while_new = (by_keywords + NEAR_WORD_WEIGHT * near_word) / (1 + len(entry.requests))
            scores[name] = cosines.get(name, floor) + by_keywords + while_new
        return scores

    def _put(self, name: str, entry: Entry | None) -> None:
        if (old := self._entries.get(name)) == entry:
            return
        for tag in old.tags if old else ():
            self._tagged[tag].discard(name)
        for tag in entry.tags if entry else ():
            self._tagged.setdefault(tag, set()).add(name)
        if entry:
            self._entries[name] = entry
        else:
            del self._entries[name]
        self._keywords.put(name, " ".join([entry.heading, *entry.requests]) if entry else "")
        self._unindexed.add(name)

    def _index(self, changed: Collection[str]) -> None:
        def company(name: str) -> int:
            return max(
                (len(self._tagged[tag]) for tag in self._entries[name].tags), default=len(self._entries)
            )

        assert self._vectors
        stale = self._vectors.stale(self._entries, changed)
        if self._at_once is not None and len(stale) > self._at_once:
            # So that a search by a rare tag is complete at once. A small part of a crowd is not worth a wait.
            stale.sort(key=company)
            rare = sum(company(name) <= self._at_once for name in stale[: self._at_once])
            stale, self.backlog = stale[:rare], [*stale[rare:], *self.backlog]
        self._vectors.renew(self._entries, stale)

    def _nearest(self, context: str, limit: int, tags: Sequence[str]) -> tuple[Scores, Scores]:
        """The nearest tools, and the nearest words."""
        if self._vectors is None or not context.strip() or time.monotonic() < self._retry_at:
            return {}, {}
        wait = RETRY_SECONDS
        for _ in range(2):
            try:
                query = self._vectors.embed_query(context)
                self._index(self._unindexed)
                self._unindexed.clear()
                nearest = (
                    self._vectors.nearest(query, limit, tags),
                    self._vectors.nearest_words(query, NEAR_WORDS),
                )
            except ModelError as error:
                self._unindexed.update(self._entries)
                trouble, wait = str(error), SERVER_RETRY_SECONDS if isinstance(error, NoServer) else wait
                break
            except Exception as error:  # Chroma's errors share no base class; the index is only a cache
                self._vectors.close(sound=False)
                trouble = f"The index failed, even when rebuilt: {error}"
            else:
                self._trouble = ""
                return nearest
        if not self._trouble:
            log.warning("Tools are being found by keywords only. %s", trouble)
        self._trouble, self._retry_at = trouble, time.monotonic() + wait
        return {}, {}
