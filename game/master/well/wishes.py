"""The queue of wishes. It lives on the world's thread, and its smith does the forging."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.engine import limits
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import Request
from game.master.care.waking import Waking
from game.master.forge.forge import PRIORITY, Forge, Forged, Order
from game.master.herald import Herald
from game.master.proving import Setting
from game.master.well import reforging
from game.master.well.answers import Answers, nearness
from game.master.well.charms import Arrivals
from game.master.well.smith import Matches, Smith, Unforged, Work, absence
from game.master.well.tidings import Tidings
from game.master.well.turns import Turns
from game.master.well.verdicts import Verdicts
from ttc_lib import Model, ToolError, ToolManager

WISH, KEPT, MELTING = "wish", "kept wish", "melting"  # the kinds of request that the well's tools make
WAKING, OPENING = "The Game Master is waking.", "The library is being opened, which takes a moment."
QUICK_FAILURE = 30.0  # seconds: a model that fails sooner is asked once more, and one that stalled is not
GRACE = 8.0  # seconds for which the queue waits for a model that has just failed to come back


@dataclass
class _Progress:
    """What has befallen one request since the world was opened."""

    direct: bool = False  # the host's own: it goes first, and takes the best match unasked
    retried: bool = False
    unheard: str = ""  # why no model will forge it, so that the library is asked instead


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
        self._world, self._tools, self._waking, self._herald = engine.world, tools, waking, herald
        self._smith, self._turns = Smith(Forge(tools, assets)), Turns()
        self._tidings, self._arrivals = Tidings(engine.world, herald), Arrivals(engine)
        self._answers = Answers(engine, tools, save, self._smith, self._tidings)
        self._verdicts = Verdicts(engine, tools)
        self.on_answer = self._answers.listeners
        self.wanted_at = time.monotonic()
        """When a player last chose words or waited for a wish, or else when the world was opened."""
        self._progress: dict[int, _Progress] = {}
        self._serving: int | None = None
        self._warmed: Model | None = None
        self._grace_until = 0.0
        self._library_open = False

    @property
    def busy(self) -> bool:
        return self._smith.busy

    @property
    def forging(self) -> bool:
        """Whether a wish is on the anvil. Warming up is busy, but not that."""
        return self.busy and self._serving is not None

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
                self._answers.melt(request)
            elif request.kind in (WISH, KEPT) and request.answer:
                self._answers.hand_over_once_saved(request)
        self._progress = {n: each for n, each in self._progress.items() if str(n) in self._world.requests}
        queue = self._turns.in_order(self.queued(), self._rank)
        if any(map(self._is_players, queue)):
            self.wanted_at = time.monotonic()
        model = self._waking.model
        expected = model is None and (self._waking.soon or time.monotonic() < self._grace_until)
        if idle and not (expected or self._tools.trouble):
            if queue:
                self._serve(queue[0], model)
            elif warms and self._herald.audience and model not in (None, self._warmed):
                self._warmed = model
                self._smith.warm_up(Setting.of(self._world))
        warming = self.busy and self._serving is None
        delay = WAKING if expected or (warming and model) else OPENING if warming else ""
        self._tidings.tell(self._wishes(), queue, self._turns, delay)

    def expect(self) -> None:
        """Someone is choosing words. With no model, that is the time to open the library's index."""
        self.wanted_at = time.monotonic()
        if not (self._library_open or self.busy or self._waking.model):
            self._library_open = True
            self._smith.match("a wand that heals", Setting.of(self._world), lambda _: None)

    def ask(self, soul: str, text: str, *, direct: bool = False) -> Request:
        """Put a wish in the queue at no cost, as the host may."""
        request = Request(self._world.next_number(), WISH, soul, text)
        self._answers.put(request.number, request)
        self._of(request).direct = direct
        return request

    def cancel(self, soul: str) -> None:
        """Take back the wish that its soul is being told of."""
        own = (request for request in self._wishes() if request.soul == soul and not request.answer)
        if (request := self._tidings.foremost(own)) is None:
            raise Refusal("You have no wish waiting.")
        if request.number == self._serving:
            self._smith.cancel.set()
        self._answers.refuse(request, "You took your wish back.")

    def close(self) -> None:
        """A wish that is cut short stays in the world, and is served when it next opens."""
        self._smith.close()
        self._verdicts.close()

    def _wishes(self) -> list[Request]:
        return [request for request in self._world.requests.values() if request.kind in (WISH, KEPT)]

    def _rank(self, request: Request) -> int:
        """What is begun is finished first, and so is a look in the library, which takes no model."""
        progress = self._of(request)
        if request.number == self._serving:
            return 0
        return 1 if progress.direct or progress.unheard else 2 if self._is_players(request) else 3

    def _serve(self, request: Request, model: Model | None) -> None:
        if self._world.count_held(request.soul) > limits.HELD - 2:  # room for the offer, and what it holds
            self._answers.refuse(request, f"Your bag is full: nobody carries more than {limits.HELD} things.")
            return
        progress, setting = self._of(request), Setting.of(self._world)
        try:
            change = reforging.read(self._world, request.soul, request.text)
            order = self._order(request, setting, change)
        except (Refusal, ToolError) as error:
            self._answers.refuse(request, str(error))
            return
        if model is None:
            progress.unheard = progress.unheard or absence(self._waking.state())
        if progress.unheard and progress.direct and self._waking.state().state != "absent":
            self._answers.refuse(request, progress.unheard)  # a match would hide that the model has failed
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
            again=self._verdicts.turned_down(request),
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
                self._answers.refuse(request, reason)
            case Forged():
                self._answers.wrap(request, work, change)

    def _bear_with_model(self, request: Request, failure: Unforged, seconds: float) -> None:
        """The wish stays in the queue, for one more try or for the library."""
        progress = self._of(request)
        if not progress.retried and seconds < QUICK_FAILURE:
            progress.retried, self._grace_until = True, time.monotonic() + GRACE
        else:
            progress.unheard = failure.reason

    def _offer_matches(self, request: Request, found: list[Forged]) -> None:
        progress = self._of(request)
        if progress.direct and found:
            self._answers.wrap(request, found[0])
        elif progress.direct or not self._is_players(request):
            self._answers.refuse(request, f"{progress.unheard} {nearness(found)}")
        else:
            self._answers.offer_matches(request, found, progress.unheard)

    def _of(self, request: Request) -> _Progress:
        return self._progress.setdefault(request.number, _Progress())

    def _is_players(self, request: Request) -> bool:
        soul = self._world.entities.get(request.soul)
        return soul is not None and soul.player
