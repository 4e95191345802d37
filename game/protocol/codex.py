"""The codex: every tool of a world, and what is known of it."""

import time
from typing import Annotated, Literal

from msgspec import Meta

from game.protocol import Message

Shelf = Literal["all", "forged", "ready-made"]
Ordering = Literal["newest", "used", "name"]
BLOCK = 50
"""The entries in one answer."""


class Browsing(Message, frozen=True):
    shelf: Shelf = "all"
    order: Ordering = "newest"
    find: Annotated[str, Meta(max_length=200)] = ""  # words of its name, description, tags or wisher
    start: Annotated[int, Meta(ge=0)] = 0


class Listed(Message, frozen=True):
    name: str
    description: str
    how: str  # ready-made, reused, composed or written
    version: int
    uses: int
    failures: int
    wisher: str
    made: float  # seconds since the epoch
    tags: tuple[str, ...]

    @property
    def day(self) -> str:
        return (
            time.strftime("%d %B %Y", time.localtime(self.made)).lstrip("0") if 0 < self.made < 1e10 else ""
        )


class Listing(Message, frozen=True):
    total: int
    start: int
    entries: list[Listed]


class Edition(Message, frozen=True):
    version: int
    how: str
    description: str
    source: str


class Article(Message, frozen=True):
    entry: Listed
    versions: list[Edition]  # the oldest first
    artifacts: list[str]  # some that run it, each with its holder
