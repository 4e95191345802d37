"""One stay in a world: all that the server has said, and the two things that can be asked of it."""

import logging
import math
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar, cast

import msgspec

from game.client.connection import OUT_OF_REACH, Answered, Dropped, News, Received
from game.client.view import View
from game.protocol import Action, Activity, Command, Feed, Message, Perform, Result, ToClient, ToServer
from game.protocol.waking import MasterState
from game.protocol.wishing import Forging

log = logging.getLogger(__name__)
Answer = TypeVar("Answer")
MOST_FIGURES = 10_000
MOST_ACTIVITY = 200
MOST_FEEDS, MOST_UNREAD = 64, 32
MOST_NOTICES = 2  # more would cover the soul on a small screen


class Send(Protocol):
    def __call__(self, event: ToServer, message: Message, then: Callable[[Result], None]) -> None: ...


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Literal["done", "refused", "told"]
    at: float = field(default_factory=time.monotonic)


@dataclass
class _Feed:
    data: Any = None
    checked: dict[object, Any] = field(default_factory=dict)  # by the kind that it was read as
    unread: deque[Any] = field(default_factory=lambda: deque(maxlen=MOST_UNREAD))


class Visit:
    def __init__(self, send: Send) -> None:
        self.view = View()
        self.host = False
        self.online = False
        self.ended: str | None = None
        self.needs_code = False
        self.trouble = ""
        """Why the link is down, while it is being tried again."""
        self.away: list[str] = []
        """What happened while the player was away, until it has been shown."""
        self.actions: list[Action] | None = None
        self.master: MasterState | None = None
        self.forging: Forging | None = None
        self.notices: deque[Notice] = deque(maxlen=MOST_NOTICES)
        self.activity: deque[Activity] = deque(maxlen=MOST_ACTIVITY)
        """What the Game Master has been doing, the latest last."""
        self._feeds: dict[str, _Feed] = {}
        self._send = send
        self._ready_at: dict[str, float] = {}

    @property
    def arrived(self) -> bool:
        return self.view.me is not None and self.actions is not None

    @property
    def held(self) -> list[Action]:
        """The buttons that the soul carries, as against those that stand in the world."""
        return [action for action in self.in_slot("bar") if action.near is None]

    def in_slot(self, slot: str) -> list[Action]:
        return [action for action in self.actions or () if action.slot == slot]

    def action(self, artifact_id: str) -> Action | None:
        return next((action for action in self.actions or () if action.artifact_id == artifact_id), None)

    def wait_for(self, action: Action) -> float:
        """Seconds until the action is ready."""
        ready_at = max(action.ready_at, self._ready_at.get(action.artifact_id, 0.0))
        return max(0.0, ready_at - self.view.clock.now()) if math.isfinite(ready_at) else 0.0

    def is_near(self, action: Action) -> bool:
        if action.near is None:
            return True
        me, fixture = self.view.me, self.view.figures.get(action.artifact_id)
        return me is not None and fixture is not None and math.dist(me.tile, fixture.tile) <= action.near

    def notify(self, text: str, tone: Literal["done", "refused", "told"]) -> None:
        if text.strip():
            self.notices = deque(
                (notice for notice in self.notices if notice.text != text), maxlen=MOST_NOTICES
            )
            self.notices.append(Notice(text, tone))

    def perform(
        self, action: Action, args: dict[str, Any], then: Callable[[Result], None] = lambda _: None
    ) -> None:
        def answered(result: Result) -> None:
            if result.motion:
                self.view.move(result.motion)
            if result.ready_at is not None:
                self._ready_at[action.artifact_id] = result.ready_at
            then(result)

        # With an id it is done once, even if the link drops. A way to walk would be out of date by then.
        once = None if action.slot == "stick" else secrets.token_urlsafe(9)
        self._ask(ToServer.PERFORM, Perform(action.artifact_id, args, once), answered)

    def command(self, name: str, **args: Any) -> None:
        self._ask(ToServer.COMMAND, Command(name, args), lambda _: None)

    def ask(self, name: str, then: Callable[[Result], None], **args: Any) -> None:
        """Run a command, and hear whether it was refused."""
        self._ask(ToServer.COMMAND, Command(name, args), then)

    def fetch(
        self, name: str, kind: type[Answer], then: Callable[[Answer | None], None], **args: Any
    ) -> None:
        """Run a command for its answer. `then` is given None if there is no usable one."""
        self._ask(
            ToServer.COMMAND,
            Command(name, args),
            lambda result: then(_read(name, result.data, kind) if result.success else None),
        )

    def latest(self, name: str, kind: type[Answer]) -> Answer | None:
        """The last that a feed has said, if it is of this kind. Cheap enough for every frame."""
        if (feed := self._feeds.get(name)) is None:
            return None
        if kind not in feed.checked:
            feed.checked[kind] = _read(name, feed.data, kind)
        return cast("Answer | None", feed.checked[kind])

    def take(self, name: str, kind: type[Answer]) -> list[Answer]:
        """All that a feed has said since it was last taken."""
        unread = self._feeds.get(name, _Feed()).unread
        said = [_read(name, unread.popleft(), kind) for _ in range(len(unread))]
        return [each for each in said if each is not None]

    def hear(self, news: News) -> None:
        if isinstance(news, Received) and news.event is ToClient.FEED:
            self._keep(news.payload)
        match news:
            case Answered(result, then):
                then(result)
            case Dropped(reason, needs_code, trouble):
                self.trouble = trouble
                self.online, self.ended, self.needs_code = False, reason, needs_code
            case Received(ToClient.WELCOME, welcome):
                self.host, self.forging = welcome.host, None  # a wish may have ended while the link was down
            case Received(ToClient.SOUL, soul_id):
                self.view.soul_id = soul_id
            case Received(ToClient.ACTIONS, actions):
                self.actions, self._ready_at = actions, {}
            case Received(ToClient.FEED, Feed(name="master", data=data)):
                self.master = _read("master", data, MasterState)
            case Received(ToClient.FEED, Feed(name="forge", data=data)):
                self.forging = _read("forge", data, Forging)
            case Received(ToClient.FEED, Feed(name="away", data=data)):
                self.away += _read("away", data, list[str]) or []
            case Received(ToClient.DEBUG, activity):
                self.activity.append(activity)
            case Received(ToClient.STATE, state, at):
                self.online = self.online or state.full
                self.view.apply(state, at)
                if len(self.view.figures) > MOST_FIGURES:
                    self.ended = "That world sends more than a window can show."
                for event in state.events:
                    if event.kind == "tell":
                        self.notify(event.text, "told")

    def _keep(self, said: Feed) -> None:
        if said.name in self._feeds or len(self._feeds) < MOST_FEEDS:
            feed = self._feeds.setdefault(said.name, _Feed())
            feed.data, feed.checked = said.data, {}
            feed.unread.append(said.data)

    def _ask(self, event: ToServer, message: Message, then: Callable[[Result], None]) -> None:
        def answered(result: Result) -> None:
            self.notify(result.message, "done" if result.success else "refused")
            then(result)

        if self.online:
            self._send(event, message, answered)
        else:
            answered(OUT_OF_REACH)


def _read(name: str, data: Any, kind: type[Answer]) -> Answer | None:
    try:
        return None if data is None else msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        log.warning("Ignored a malformed %s: %s", name, error)
        return None
