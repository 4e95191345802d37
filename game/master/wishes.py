"""The queue of wishes. It lives on the world's thread, and one worker at a time does the forging."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import msgspec
from msgspec.structs import replace

from game.engine import stats
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import Request
from game.master.forge import Forge, Forged, Order
from game.master.herald import Herald
from game.master.proving import Setting
from game.master.waking import Waking
from game.protocol.wishing import Forging
from ttc_lib import Model, ToolError, ToolManager

WISH = "wish"
FEED = "forge"

log = logging.getLogger(__name__)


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
        self._forge = Forge(tools, assets)
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()  # what other threads want done here
        self._worker: threading.Thread | None = None
        self._cancel = threading.Event()
        self._forging: dict[int, Forging] = {}  # by request: one at most
        self._saving: set[int] = set()
        self._warmed: Model | None = None

    @property
    def busy(self) -> bool:
        return self._worker is not None and self._worker.is_alive()

    def step(self) -> None:
        """Take in what the worker has done, and start it on the next wish."""
        idle = (
            not self.busy and not self._waking.loading
        )  # asked first, so that its last word is in the inbox
        while not self._inbox.empty():
            self._inbox.get()()
        wishes = sorted((r for r in self._world.requests.values() if r.kind == WISH), key=lambda r: r.number)
        for request in wishes:
            if request.answer and request.number not in self._saving:
                self._hand_over_once_saved(request)
        queue = [request for request in wishes if not request.answer]
        if idle and queue:
            self._forging = {queue[0].number: Forging(queue[0].text, "writing")}
            self._start(partial(self._grant, queue[0]))
        elif idle and self._herald.audience and self._tools.model not in (None, self._warmed):
            self._warmed = self._tools.model
            self._start(self._warm_up)
        for ahead, request in enumerate(queue):
            news = self._forging.get(request.number) or Forging(request.text, "waiting", ahead)
            self._herald.tell(FEED, news, request.soul)

    def ask(self, soul: str, text: str) -> Request:
        """Put a wish in the queue at no cost, as the host may."""
        request = Request(self._world.next_number(), WISH, soul, text)
        self._put(request.number, request)
        return request

    def cancel(self, soul: str) -> None:
        for request in self._world.requests.values():
            if (request.kind, request.soul, request.answer) == (WISH, soul, ""):
                if request.number in self._forging:
                    self._cancel.set()
                self._refuse(request, "You took your wish back.")
                return
        raise Refusal("You have no wish waiting.")

    def close(self) -> None:
        """A wish that is cut short stays in the world, and is served when it next opens."""
        self._cancel.set()
        if self._worker:
            self._worker.join(timeout=3)
        self._forge.close()

    # On the worker

    def _start(self, work: Callable[[Setting, threading.Event], None]) -> None:
        self._cancel = threading.Event()
        self._worker = threading.Thread(
            target=work, args=(Setting.of(self._world), self._cancel), daemon=True
        )
        self._worker.start()

    def _warm_up(self, setting: Setting, cancel: threading.Event) -> None:
        with suppress(ToolError):  # the first wish will meet the same fault, and report it
            self._forge.warm_up(setting, cancel)

    def _grant(self, request: Request, setting: Setting, cancel: threading.Event) -> None:
        def on_event(kind: str, text: str) -> None:
            self._inbox.put(partial(self._progress, request, kind, text))

        answer: Forged | str
        try:
            answer = self._forge.grant(Order(request.text, setting, cancel, on_event))
            self._waking.note(None)
        except ToolError as error:
            answer = str(error)
            self._waking.note(error)
        except Exception:
            answer = "The forge broke down."
            if not cancel.is_set():
                log.exception(answer)
        self._inbox.put(partial(self._finish, request, answer))

    # Back on the world's thread

    def _progress(self, request: Request, kind: str, text: str) -> None:
        news = self._forging[request.number]
        self._forging[request.number] = {
            "attempt": replace(news, stage="writing", attempt=news.attempt + 1, source=""),
            "text": replace(news, source=(news.source + text).removeprefix("```python\n")),
            "trial": replace(news, stage="trying", source=text),
            "rejected": replace(news, note=text),
        }.get(kind, news)
        if kind == "prompt":
            self._herald.report("The Game Master is asked.", text)
        elif kind in ("attempt", "rejected", "stored"):
            self._herald.report(f"{kind}: {text}")

    def _finish(self, request: Request, answer: Forged | str) -> None:
        self._forging = {}
        if str(request.number) not in self._world.requests:  # it was taken back
            return
        if isinstance(answer, str):
            self._refuse(request, answer)
            return
        made = self._engine.execute(
            "forge_artifact",
            {
                "name": answer.name,
                "emoji": answer.emoji,
                "tool": answer.tool.name,
                "wish": request.text,
                "proof": msgspec.to_builtins(answer.proof),
                "power": answer.power,
                "refund": request.refund,
                "stats": list(stats.starting(self._world)),
            },
        )
        if made.success:
            self._put(request.number, replace(request, answer=made.message))
            self._answered(request, answer)
        else:
            self._refuse(request, made.message)

    def _hand_over_once_saved(self, request: Request) -> None:
        """Its tool is on disk already; the artifact must be too, before its player hears of it."""
        self._saving.add(request.number)
        self._save().add_done_callback(
            lambda saved: self._inbox.put(partial(self._hand_over, request, saved))
        )

    def _hand_over(self, request: Request, saved: Future[None]) -> None:
        self._saving.discard(request.number)
        if saved.exception():
            return
        handed = self._engine.execute("hand_over", {"gift": request.answer, "soul": request.soul})
        if not handed.success:
            self._refuse(request, handed.message)
            return
        self._put(request.number, None)
        bindings = (prize.binding for prize in self._world.held(request.answer) if prize.binding)
        source = "".join(self._tools.get_tool(binding.tool, binding.version).source for binding in bindings)
        self._herald.tell(FEED, Forging(request.text, "granted", source=source), request.soul, keep=False)

    def _refuse(self, request: Request, reason: str) -> None:
        self._engine.execute("refund_wish", {"soul": request.soul, "refund": request.refund})
        self._put(request.number, None)
        self._herald.tell(FEED, Forging(request.text, "refused", note=reason), request.soul, keep=False)
        self._answered(request, reason)

    def _put(self, number: int, request: Request | None) -> None:
        with self._engine.upkeep():
            self._world.requests.put(str(number), request)

    def _answered(self, request: Request, answer: Forged | str) -> None:
        for listener in self.on_answer:
            listener(request, answer)
