"""Telling each soul how its wish is getting on."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from game.engine.records import Request
from game.engine.world import World
from game.master.forge.commission import SECOND_OPINION
from game.master.herald import Herald
from game.master.well.turns import Turns
from game.protocol.wishing import Forging

FEED = "forge"


class Tidings:
    def __init__(self, world: World, herald: Herald) -> None:
        self._world, self._herald = world, herald
        self._owed: dict[str, Forging] = {}  # refusals, to players who were away
        self._forged: Request | None = None
        self._news = Forging("", "writing")
        self._places: dict[int, int] = {}  # in the queue, by request

    def foremost(self, requests: Iterable[Request]) -> Request | None:
        """A soul may have a kept wish and a new one, and is told of the one that is nearer its turn."""
        return min(requests, key=self._place, default=None)

    def tell(self, waiting: list[Request], queue: list[Request], turns: Turns, delay: str) -> None:
        """`delay` says why no wish is being served, if that is known."""
        for soul in [soul for soul in self._owed if not self._is_away(soul)]:
            self._herald.tell(FEED, self._owed.pop(soul), soul, keep=False)
        self._places = {request.number: ahead for ahead, request in enumerate(queue)}
        for request in {r.soul: r for r in sorted(waiting, key=self._place, reverse=True)}.values():
            if request.answer:  # it is being saved
                continue
            if self._forged and request.number == self._forged.number:
                news = self._news
            elif (ahead := self._places.get(request.number)) is None:
                news = Forging(request.text, "kept", note="It will be forged when the Game Master is awake.")
            elif delay:
                news = Forging(request.text, "waiting", ahead, note=delay)
            else:
                news = Forging(request.text, "waiting", ahead, seconds=turns.wait(ahead))
            self._herald.tell(FEED, news, request.soul)

    def begin(self, request: Request, doing: str) -> None:
        self._forged, self._news = request, Forging(request.text, "writing", doing=doing)

    def hear(self, kind: str, text: str) -> None:
        """Take in one event of the forge."""
        news = self._news
        match kind:
            case "attempt":
                self._news = replace(news, stage="writing", attempt=news.attempt + 1, source="", doing="")
            case "text":
                self._news = replace(news, source=(news.source + text).removeprefix("```python\n"))
            case "trial":
                self._news = replace(news, stage="trying", source=text, doing="")
            case "rejected":
                passed = SECOND_OPINION in text
                self._news = replace(news, note=text if passed else _fault_in(text), passed=passed)
            case "doing":
                self._news = replace(news, doing=text)
        if kind in ("attempt", "rejected", "stored"):
            self._herald.report(f"{kind}: {text}")

    def end(self) -> None:
        self._forged = None

    def granted(self, request: Request, source: str) -> None:
        self._herald.tell(FEED, Forging(request.text, "granted", source=source), request.soul, keep=False)

    def refused(self, request: Request, reason: str, *, offered: bool) -> None:
        news = Forging(request.text, "refused", note=reason, offered=offered)
        self._herald.tell(FEED, news, request.soul, keep=False)
        if self._is_away(request.soul):
            self._owed[request.soul] = news

    def _is_away(self, soul_id: str) -> bool:
        soul = self._world.entities.get(soul_id)
        return soul is not None and soul.away is not None

    def _place(self, request: Request) -> tuple[float, int]:
        return self._places.get(request.number, float("inf")), -request.number


def _fault_in(rejection: str) -> str:
    """Its first sentence. The rest tells the model what to write instead."""
    return re.split(r"(?<=\.)\s", rejection, maxsplit=1)[0]
