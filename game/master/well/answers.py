"""How a wish ends: as an offer in its wisher's hands, or given back with a reason."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from game.engine import stats
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import Request
from game.master.forge.forge import Forged
from game.master.well import gifts
from game.master.well.reforging import Reforging
from game.master.well.smith import Smith
from game.master.well.tidings import Tidings
from ttc_lib import ToolManager


class Answers:
    def __init__(
        self,
        engine: Engine,
        tools: ToolManager,
        save: Callable[[], Future[None]],
        smith: Smith,
        tidings: Tidings,
    ) -> None:
        self.listeners: list[Callable[[Request, Forged | str], None]] = []
        self._engine, self._world, self._tools = engine, engine.world, tools
        self._save, self._smith, self._tidings = save, smith, tidings
        self._saving: set[int] = set()

    def wrap(self, request: Request, forged: Forged, change: Reforging | None = None) -> None:
        """Make the offer, and note it in the request, which stays until that is handed over."""
        try:
            if change:
                forged = change.with_trigger(forged)
                gift = gifts.wrap(self._engine, request, forged, change.whole_wish, change.base)
            else:
                gift = gifts.wrap(self._engine, request, forged, request.text)
        except Refusal as refusal:
            self.refuse(request, str(refusal))
            return
        self.put(request.number, replace(request, answer=gift))
        self._announce(request, forged)

    def hand_over_once_saved(self, request: Request) -> None:
        """Its tool is on disk already; the artifact must be too, before its player hears of it."""
        if request.number not in self._saving:
            self._saving.add(request.number)
            self._save().add_done_callback(partial(self._smith.post, self._hand_over, request))

    def offer_matches(self, request: Request, found: list[Forged], why: str) -> None:
        """The wish is given back first: taking a match, or keeping the wish, spends it anew."""
        reason = f"{why} {nearness(found)}"
        try:
            gifts.offer_matches(self._engine, request, found, reason)
        except Refusal as refusal:
            self.refuse(request, f"{why} {refusal}")
        else:
            self.refuse(request, reason, offered=True)

    def refuse(self, request: Request, reason: str, *, offered: bool = False) -> None:
        """The refund is not left to a tool, which could run out of time on a busy machine."""
        with self._engine.upkeep():
            for stat, amount in request.refund.items() if request.soul in self._world.entities else ():
                stats.add(self._world, request.soul, stat, amount)
        self.put(request.number, None)
        self._tidings.refused(request, reason, offered=offered)
        self._announce(request, reason)

    def melt(self, request: Request) -> None:
        """No use may destroy a wished artifact, so the one that was reforged is removed from here."""
        with self._engine.upkeep():
            if (base := self._world.entities.get(request.text)) and base.holder == request.soul:
                self._world.remove(base.id)
            self._world.requests.put(str(request.number), None)

    def put(self, number: int, request: Request | None) -> None:
        with self._engine.upkeep():
            self._world.requests.put(str(number), request)

    def _hand_over(self, request: Request, saved: Future[None]) -> None:
        self._saving.discard(request.number)
        gone = str(request.number) not in self._world.requests  # its soul has left for good
        if gone or saved.exception():
            return
        handed = self._engine.execute("hand_over", {"gift": request.answer, "soul": request.soul})
        if not handed.success:
            with self._engine.upkeep():
                self._world.remove(request.answer)
            self.refuse(request, handed.message)
            return
        self.put(request.number, None)
        binding = gifts.prize_of(self._world, self._world.entities[request.answer]).binding
        source = self._tools.get_tool(binding.tool, binding.version).source if binding else ""
        self._tidings.granted(request, source)

    def _announce(self, request: Request, answer: Forged | str) -> None:
        for listener in self.listeners:
            listener(request, answer)


def nearness(found: list[Forged]) -> str:
    return "These come nearest in the library." if found else "Nothing in the library fits this wish."
