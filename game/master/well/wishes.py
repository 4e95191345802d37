"""The queue of wishes. It lives on the world's thread, and its smith does the forging."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine import stats
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import Request
from game.master.care.waking import Waking
from game.master.forge.forge import PRIORITY, Forge, Forged, Order
from game.master.herald import Herald
from game.master.proving import Setting
from game.master.well import gifts, reforging
from game.master.well.charms import Arrivals
from game.master.well.smith import Matches, Smith, Unforged, Work, absence
from game.master.well.tidings import Tidings
from game.master.well.turns import Turns
from ttc_lib import Model, ToolError, ToolManager

WISH, KEPT, MELTING = "wish", "kept wish", "melting"  # the kinds of request that the well's tools make
QUICK_FAILURE = 30.0  # seconds: a model that fails sooner is asked once more, and one that stalled is not
GRACE = 8.0  # seconds for which the queue waits for a model that has just failed to come back


@dataclass
class _Progress:
    """What has befallen one request since the world was opened."""

    direct: bool = False  # the host's own: it goes first, and takes the best match unasked
    retried: bool = False
    unheard: str = ""  # why no model will forge it, so that the library is asked instead
    saving: bool = False


class Wishes:
    def __init__(
        self,
        engine: Engine,
        tools: ToolManager,
        assets: Path,
        save: Callable[[], Future[None]],
        waking: Waking,
        herald: Herald,
    ) -> None:
        self.on_answer: list[Callable[[Request, Forged | str], None]] = []
        self._engine, self._world, self._tools = engine, engine.world, tools
        self._save, self._waking, self._herald = save, waking, herald
        self._smith, self._turns = Smith(Forge(tools, assets)), Turns()
        self._tidings, self._arrivals = Tidings(engine.world, herald), Arrivals(engine)
        self._progress: dict[int, _Progress] = {}
        self._serving: int | None = None
        self._turned_down: Counter[tuple[str, str]] = Counter()  # by soul and wish
        self._warmed: Model | None = None
        self._grace_until = 0.0
        self._library_open = False
        engine.on_commit.append(self._notice)

    @property
    def busy(self) -> bool:
        return self._smith.busy

    @property
    def pressing(self) -> bool:
        """Whether a player's wish is being forged, or waits its turn."""
        return any(self._is_players(request) for request in self.queued())

    def queued(self) -> list[Request]:
        """The wishes that want the forge. A kept one does only while there is a model to try."""
        hopeful = self._waking.model is not None
        return [
            request
            for request in self._wishes()
            if not request.answer and (request.kind == WISH or hopeful or self._rank(request) < 2)
        ]

    def step(self, *, warms: bool = True) -> None:
        """Take in what the smith has done, and start it on the next wish or, with `warms`, on warming up."""
        idle = not self.busy  # asked first, so that its last word is delivered
        self._smith.deliver()
        self._arrivals.step()
        for request in list(self._world.requests.values()):
            if request.kind == MELTING:
                self._melt(request)
            elif request.kind in (WISH, KEPT) and request.answer and not self._of(request).saving:
                self._hand_over_once_saved(request)
        queue = self._turns.in_order(self.queued(), self._rank)
        model = self._waking.model
        expected = model is None and (self._waking.soon or time.monotonic() < self._grace_until)
        if idle and not (expected or self._tools.trouble):
            if queue:
                self._serve(queue[0], model)
            elif warms and self._herald.audience and model not in (None, self._warmed):
                self._warmed = model
                self._smith.warm_up(Setting.of(self._world))
        warming = model is not None and self.busy and self._serving is None
        self._tidings.tell(self._wishes(), queue, self._turns, waking=expected or warming)

    def expect(self) -> None:
        """Someone is choosing words. With no model, that is the time to open the library's index."""
        if not (self._library_open or self.busy or self._waking.model):
            self._library_open = True
            self._smith.match("a wand that heals", Setting.of(self._world), lambda _: None)

    def ask(self, soul: str, text: str, *, direct: bool = False) -> Request:
        """Put a wish in the queue at no cost, as the host may."""
        request = Request(self._world.next_number(), WISH, soul, text)
        self._put(request.number, request)
        self._of(request).direct = direct
        return request

    def cancel(self, soul: str) -> None:
        """Take back the wish that its soul is being told of."""
        own = (request for request in self._wishes() if request.soul == soul and not request.answer)
        if (request := self._tidings.foremost(own)) is None:
            raise Refusal("You have no wish waiting.")
        if request.number == self._serving:
            self._smith.cancel.set()
        self._refuse(request, "You took your wish back.")

    def close(self) -> None:
        """A wish that is cut short stays in the world, and is served when it next opens."""
        self._smith.close()

    def _wishes(self) -> list[Request]:
        return [request for request in self._world.requests.values() if request.kind in (WISH, KEPT)]

    def _rank(self, request: Request) -> int:
        """What is begun is finished first, and so is a look in the library, which takes no model."""
        progress = self._of(request)
        if request.number == self._serving:
            return 0
        return 1 if progress.direct or progress.unheard else 2 if self._is_players(request) else 3

    def _serve(self, request: Request, model: Model | None) -> None:
        progress, setting = self._of(request), Setting.of(self._world)
        try:
            change = reforging.read(self._world, request.soul, request.text)
            order = self._order(request, setting, change)
        except (Refusal, ToolError) as error:
            self._refuse(request, str(error))
            return
        if model is None:
            progress.unheard = progress.unheard or absence(self._waking.state())
        if progress.unheard and progress.direct and self._waking.state().state != "absent":
            self._refuse(request, progress.unheard)  # a match would hide that the model has failed
            return
        if progress.unheard and (change or not self._is_players(request)):
            self._offer_matches(request, [])
            return
        self._serving, then = request.number, partial(self._finish, request, change)
        self._turns.begin()
        self._tidings.begin(request, "Looking in the library" if progress.unheard else "Reading your wish")
        if progress.unheard:
            self._smith.match(request.text, setting, then)
        else:
            self._smith.grant(order, then)

    def _order(self, request: Request, setting: Setting, change: reforging.Reforging | None) -> Order:
        binding, soul = change.base.binding if change else None, self._world.entities.get(request.soul)
        return Order(
            change.change if change else request.text,
            setting,
            threading.Event(),
            partial(self._smith.post, self._tidings.hear),
            base=self._tools.get_tool(binding.tool, binding.version) if binding else None,
            base_wish=change.base.description if change else "",
            again=self._turned_down[request.soul, request.text],
            wisher=soul.name if soul else "",
            priority=PRIORITY if self._is_players(request) else 0,
        )

    def _finish(self, request: Request, change: reforging.Reforging | None, work: Work) -> None:
        seconds = self._turns.end(request, typical=isinstance(work, Forged))
        self._serving = None
        self._tidings.end()
        if str(request.number) not in self._world.requests:  # it was taken back
            return
        match work:
            case Matches(found):
                self._offer_matches(request, found)
            case Unforged(model_failed=True):
                self._bear_with_model(request, work, seconds)
            case Unforged(reason):
                self._refuse(request, reason)
            case Forged():
                self._wrap(request, work, change)

    def _bear_with_model(self, request: Request, failure: Unforged, seconds: float) -> None:
        """The wish stays in the queue, for one more try or for the library."""
        progress = self._of(request)
        if not progress.retried and seconds < QUICK_FAILURE:
            progress.retried, self._grace_until = True, time.monotonic() + GRACE
        else:
            progress.unheard = failure.reason

    def _offer_matches(self, request: Request, found: list[Forged]) -> None:
        """The wish is given back first: taking a match, or keeping the wish, spends it anew."""
        progress = self._of(request)
        if progress.direct and found:
            self._wrap(request, found[0], None)
            return
        fitting = "These come nearest in the library." if found else "Nothing in the library fits this wish."
        reason, offered = f"{progress.unheard} {fitting}", self._is_players(request) and not progress.direct
        try:
            if offered:
                gifts.offer_matches(self._engine, request, found, reason)
        except Refusal as refusal:
            reason, offered = f"{progress.unheard} {refusal}", False
        self._refuse(request, reason, offered=offered)

    def _wrap(self, request: Request, forged: Forged, change: reforging.Reforging | None) -> None:
        try:
            if change:
                forged = change.with_trigger(forged)
                gift = gifts.wrap(self._engine, request, forged, change.whole_wish, change.base)
            else:
                gift = gifts.wrap(self._engine, request, forged, request.text)
        except Refusal as refusal:
            self._refuse(request, str(refusal))
            return
        self._put(request.number, replace(request, answer=gift))
        self._answered(request, forged)

    def _hand_over_once_saved(self, request: Request) -> None:
        """Its tool is on disk already; the artifact must be too, before its player hears of it."""
        self._of(request).saving = True
        self._save().add_done_callback(partial(self._smith.post, self._hand_over, request))

    def _hand_over(self, request: Request, saved: Future[None]) -> None:
        if str(request.number) not in self._world.requests:  # its soul has left for good
            self._progress.pop(request.number, None)
            return
        self._of(request).saving = False
        if saved.exception():
            return
        handed = self._engine.execute("hand_over", {"gift": request.answer, "soul": request.soul})
        if not handed.success:
            with self._engine.upkeep():
                self._world.remove(request.answer)
            self._refuse(request, handed.message)
            return
        self._put(request.number, None)
        binding = gifts.prize_of(self._world, self._world.entities[request.answer]).binding
        source = self._tools.get_tool(binding.tool, binding.version).source if binding else ""
        self._tidings.granted(request, source)

    def _refuse(self, request: Request, reason: str, *, offered: bool = False) -> None:
        """The refund is not left to a tool, which could run out of time on a busy machine."""
        with self._engine.upkeep():
            for stat, amount in request.refund.items() if request.soul in self._world.entities else ():
                stats.add(self._world, request.soul, stat, amount)
        self._put(request.number, None)
        self._tidings.refused(request, reason, offered=offered)
        self._answered(request, reason)

    def _melt(self, request: Request) -> None:
        """No use may destroy a wished artifact, so the one that was reforged is removed from here."""
        with self._engine.upkeep():
            if (base := self._world.entities.get(request.text)) and base.holder == request.soul:
                self._world.remove(base.id)
            self._world.requests.put(str(request.number), None)

    def _notice(self, commit: Commit) -> None:
        """Count the offers that are turned down, so that the next forging of that wish differs."""
        if (use := commit.use) and use.tool == gifts.GIFT:
            gift = commit.changes["entities"].get(use.artifact)
            if gift and gift.binding:
                key = use.user, gift.binding.args.get("wish") or gift.description
                self._turned_down[key] += 1
                if use.args.get("choice") == "take it":
                    del self._turned_down[key]

    def _of(self, request: Request) -> _Progress:
        return self._progress.setdefault(request.number, _Progress())

    def _is_players(self, request: Request) -> bool:
        soul = self._world.entities.get(request.soul)
        return soul is not None and soul.player

    def _put(self, number: int, request: Request | None) -> None:
        if request is None:
            self._progress.pop(number, None)
        with self._engine.upkeep():
            self._world.requests.put(str(number), request)

    def _answered(self, request: Request, answer: Forged | str) -> None:
        for listener in self.on_answer:
            listener(request, answer)
