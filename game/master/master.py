"""Serving wishes: the queue on the world's thread, and the model's work on another."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from game.engine import stats
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import Request
from game.master.forge import Forge, Forged, Order
from game.master.genesis import add_ready_made, find_sources
from game.master.proving import Setting
from game.master.waking import Waking
from game.protocol import Activity, Forging
from ttc_lib import ToolError, ToolManager

WISH = "wish"
OWN_TOOLS = ("forge_artifact", "open_gift", "hand_over", "refund_wish")

log = logging.getLogger(__name__)


class Audience(Protocol):
    def publish(self, name: str, data: Any, soul: str | None = None, *, keep: bool = True) -> None: ...

    def report(self, activity: Activity) -> None: ...


@dataclass
class _Job:
    request: Request
    news: Forging
    cancel: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None


class Master:
    """Every method is called on the world's thread. Other threads hand it work through `_inbox`."""

    def __init__(
        self, engine: Engine, tools: ToolManager, assets: Path, save: Callable[[], Future[None]]
    ) -> None:
        self.audience: Audience | None = None
        self.on_answer: list[Callable[[Request, Forged | str], None]] = []
        self._engine, self._tools, self._save = engine, tools, save
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._forge = Forge(tools, assets)
        self._job: _Job | None = None
        self._saving: set[int] = set()
        self._told: dict[tuple[str, str | None], object] = {}
        self.waking = Waking(tools)
        sources = find_sources([assets / "tools"])
        for name in OWN_TOOLS:
            if name not in tools:
                add_ready_made(tools, sources[name])

    def step(self) -> None:
        """Take in what the workers have done, and start on the next wish. This never waits."""
        while not self._inbox.empty():
            self._inbox.get()()
        wishes = [request for request in self._engine.world.requests.values() if request.kind == WISH]
        for request in wishes:
            if request.answer and request.number not in self._saving:
                self._hand_over_once_saved(request)
        queue = sorted(
            (request for request in wishes if not request.answer), key=lambda request: request.number
        )
        if queue and self._job is None and not self.waking.loading:
            self._start(queue[0])
        for ahead, request in enumerate(queue):
            working = self._job.news if self._job and self._job.request == request else None
            self._tell("forge", working or Forging(request.text, "waiting", ahead), request.soul)
        self._tell("master", self.waking.state(busy=self._job is not None))

    def ask(self, soul: str, text: str) -> Request:
        """Put a wish in the queue at no cost, as the host may."""
        world = self._engine.world
        request = Request(world.next_number(), WISH, soul, text)
        with self._engine.upkeep():
            world.requests.put(str(request.number), request)
        return request

    def cancel(self, soul: str) -> None:
        for request in self._engine.world.requests.values():
            if (request.kind, request.soul, request.answer) == (WISH, soul, ""):
                if self._job and self._job.request == request:
                    self._job.cancel.set()
                self._refuse(request, "You took your wish back.")
                return
        raise Refusal("You have no wish waiting.")

    def close(self) -> None:
        """A wish that is cut short stays in the world, and is served when it next opens."""
        if self._job and self._job.thread:
            self._job.cancel.set()
            self._job.thread.join(timeout=3)
        self.waking.close()
        self._forge.close()

    def _start(self, request: Request) -> None:
        job = self._job = _Job(request, Forging(request.text, "writing"))
        job.thread = threading.Thread(
            target=self._work, args=(job, Setting.of(self._engine.world)), daemon=True
        )
        job.thread.start()

    def _work(self, job: _Job, setting: Setting) -> None:
        def on_event(kind: str, text: str) -> None:
            self._inbox.put(partial(self._progress, job, kind, text))

        answer: Forged | str
        try:
            answer = self._forge.grant(Order(job.request.text, setting, job.cancel, on_event))
            self.waking.note(None)
        except ToolError as error:
            answer = str(error)
            self.waking.note(error)
        except Exception:
            log.exception("The forge broke down.")
            answer = "The forge broke down."
        self._inbox.put(partial(self._finish, job, answer))

    def _progress(self, job: _Job, kind: str, text: str) -> None:
        news = job.news
        if kind == "text":
            job.news = replace(news, source=news.source + text)
            return
        if kind == "attempt":
            job.news = replace(news, stage="writing", attempt=news.attempt + 1, source="")
        elif kind == "trial":
            job.news = replace(news, stage="trying", source=text)
        elif kind == "rejected":
            job.news = replace(news, note=text)
        if self.audience:
            said = f"{kind}: {text}" if kind in ("attempt", "rejected", "stored") else kind
            self.audience.report(Activity(said, text if kind == "prompt" else ""))

    def _finish(self, job: _Job, answer: Forged | str) -> None:
        self._job = None
        request, world = job.request, self._engine.world
        if str(request.number) not in world.requests:  # it was taken back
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
                "stats": list(stats.starting(world)),
            },
        )
        if not made.success:
            self._refuse(request, made.message)
            return
        with self._engine.upkeep():
            world.requests.put(str(request.number), replace(request, answer=made.message))
        self._answered(request, answer)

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
        self._close(request)
        last = self._told.get(("forge", request.soul))
        source = last.source if isinstance(last, Forging) else ""
        self._tell("forge", Forging(request.text, "granted", source=source), request.soul, keep=False)

    def _refuse(self, request: Request, reason: str) -> None:
        self._engine.execute("refund_wish", {"soul": request.soul, "refund": request.refund})
        self._close(request)
        self._tell("forge", Forging(request.text, "refused", note=reason), request.soul, keep=False)
        self._answered(request, reason)

    def _close(self, request: Request) -> None:
        with self._engine.upkeep():
            self._engine.world.requests.put(str(request.number), None)

    def _answered(self, request: Request, answer: Forged | str) -> None:
        if isinstance(answer, Forged):
            self._tell("forge", Forging(request.text, "trying", source=answer.tool.source), request.soul)
        for listener in self.on_answer:
            listener(request, answer)

    def _tell(self, feed: str, news: object, soul: str | None = None, *, keep: bool = True) -> None:
        if self.audience and self._told.get((feed, soul)) != news:
            self._told[feed, soul] = news if keep else None
            self.audience.publish(feed, news, soul, keep=keep)
