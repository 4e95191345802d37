"""Telling players what the Game Master is doing, if anyone is there to hear."""

from typing import Any, Protocol

from game.protocol import Activity


class Audience(Protocol):
    def publish(self, name: str, data: Any, soul: str | None = None, *, keep: bool = True) -> None: ...

    def report(self, activity: Activity) -> None: ...


class Herald:
    def __init__(self) -> None:
        self.audience: Audience | None = None
        self._told: dict[tuple[str, str | None], object] = {}

    def tell(self, feed: str, news: object, soul: str | None = None, *, keep: bool = True) -> None:
        """Publish what is new. What is kept is told to whoever connects later as well."""
        if self.audience and self._told.get((feed, soul)) != news:
            if keep:
                self._told[feed, soul] = news
            else:
                self._told.pop((feed, soul), None)
            self.audience.publish(feed, news, soul, keep=keep)

    def report(self, text: str, prompt: str = "") -> None:
        if self.audience:
            self.audience.report(Activity(text, prompt))
