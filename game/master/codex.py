"""What is known of each tool, for the window and the command line alike. It reads the disk: use a worker."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from game.engine.world import World
from game.master.genesis import READY_MADE
from game.protocol.codex import BLOCK, Article, Browsing, Edition, Listed, Listing, Ordering
from ttc_lib import ToolManager
from ttc_lib.store import Summary, Usage

BY = "by "  # starts the tag that names who wished for a tool
FRESH_FOR = 20  # times as long as the last reading took, so that browsing takes little of a core
MOST_VERSIONS, MOST_ARTIFACTS = 50, 8
_ORDERS: dict[Ordering, Callable[[Listed], float]] = {
    # What came with the world has no age to speak of, so the most used of it follows all that was forged.
    "newest": lambda entry: 1 / (1 + entry.uses) if entry.how == READY_MADE else -entry.made,
    "used": lambda entry: -entry.uses,
    "name": lambda entry: 0,
}


class Codex:
    def __init__(self, tools: ToolManager) -> None:
        self._tools = tools
        self._lock = threading.Lock()
        self._entries: dict[str, tuple[Listed, str]] = {}  # each with the text that is searched
        self._stale_at = 0.0

    def find(self, asked: Browsing) -> list[Listed]:
        words = asked.find.lower().split()
        found = [
            entry
            for entry, text in self._read().values()
            if asked.shelf in ("all", READY_MADE if entry.how == READY_MADE else "forged")
            and all(word in text for word in words)
        ]
        return sorted(found, key=_ORDERS[asked.order])  # they were in the order of their names

    def listing(self, asked: Browsing) -> Listing:
        found = self.find(asked)
        return Listing(len(found), asked.start, found[asked.start : asked.start + BLOCK])

    def article(self, name: str, artifacts: list[str]) -> Article:
        """Raises UnknownTool."""
        versions = self._tools.versions(name)
        if (known := self._read().get(name)) is None or known[0].version != versions[-1].version:
            self._stale_at = 0
        editions = [Edition(v.version, v.how, v.description, v.source) for v in versions[-MOST_VERSIONS:]]
        return Article(self._read()[name][0], editions, artifacts)

    def _read(self) -> dict[str, tuple[Listed, str]]:
        with self._lock:
            if (started := time.monotonic()) >= self._stale_at:
                usage = self._tools.usage()
                entries = (_listed(t, usage.get(t.name, Usage())) for t in self._tools.summaries())
                self._entries = {
                    e.name: (e, f"{e.name} {e.description} {e.wisher} {' '.join(e.tags)}".lower())
                    for e in entries
                }
                self._stale_at = started + FRESH_FOR * (time.monotonic() - started)
            return self._entries


def artifacts_of(world: World, tool: str) -> list[str]:
    """It reads the world, so it belongs on the world's thread."""
    bound = [each for each in world.entities.values() if each.binding and each.binding.tool == tool]
    counts = Counter(each.name for each in bound)
    holders = {each.name: by for each in bound if (by := world.bearer(each)).kind == "soul"}
    return [
        f"{name} ×{count}"
        if count > 1
        else f"{name}, held by {soul.name}"
        if (soul := holders.get(name))
        else name
        for name, count in counts.most_common(MOST_ARTIFACTS)
    ]


def _listed(tool: Summary, usage: Usage) -> Listed:
    wisher = ", ".join(tag.removeprefix(BY) for tag in tool.tags if tag.startswith(BY))
    tags = tuple(tag for tag in tool.tags if not tag.startswith(BY))
    return Listed(
        tool.name, tool.description[:300], tool.how, tool.version, *usage, wisher, tool.made_at, tags
    )
