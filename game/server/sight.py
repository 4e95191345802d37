"""Sending each guest what is near. Guests in one chunk see the same, and share each packet.

News is filed with each audience as it is committed, and sent once it has waited a little for more.
Since audiences' waits begin at different times, sending is spread out, and never holds up an action.
"""

import time
from collections import deque
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from game import protocol
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.land import same_ground, split_chunk_key
from game.engine.records import Entity, Event
from game.protocol import CHUNK, ToClient
from game.server import limits, views
from game.server.guests import Guest
from game.server.post import Post

Area = tuple[str, int, int]
Eye = tuple[str, int, int, int]
"""The chunk from which a guest looks, and by how many chunks it sees farther than a soul."""
ENTITIES_WITHIN, TERRAIN_WITHIN, OVERSEER_FARTHER = 1, 2, 1  # chunks
LONGEST_STRETCH = 0.003  # seconds spent on whole views in one flush


@dataclass
class _News:
    motions: list[protocol.MotionRow] = field(default_factory=list)
    entities: dict[str, protocol.EntityView] = field(default_factory=dict)
    chunks: set[Area] = field(default_factory=set)
    gone: set[str] = field(default_factory=set)
    events: list[protocol.Event] = field(default_factory=list)
    middle: tuple[int, int] | None = None
    place: bool = False
    definitions: bool = False
    latecomers: dict[Guest, int] = field(default_factory=dict)
    """How many of the events came before each did. The rest of the news does no harm if told twice."""


@dataclass(eq=False)
class _Audience:
    eye: Eye
    guests: set[Guest] = field(default_factory=set)
    news: _News | None = None


class Sight:
    def __init__(self, engine: Engine, post: Post) -> None:
        self._engine, self._world, self._post = engine, engine.world, post
        self._watchers: dict[str, Guest] = {}  # by soul
        self._seats: dict[Guest, _Audience] = {}
        self._audiences: dict[Eye, _Audience] = {}
        self._seeing: dict[Area, set[_Audience]] = {}  # whose entities
        self._due: deque[tuple[float, _Audience, _News]] = deque()
        self._moved: dict[Guest, bool] = {}  # whether it is owed a whole view
        self._told: list[Event] = []
        self._pace = 1
        engine.on_commit.append(self._notice)

    def watch(self, guest: Guest) -> None:
        self._watchers[guest.soul], self._moved[guest] = guest, True

    def renew(self, guest: Guest) -> None:
        """Send the whole view again to a guest who has asked for it. Its soul may be another by now."""
        if guest in self._seats or guest in self._moved:
            self._watchers = {soul: each for soul, each in self._watchers.items() if each is not guest}
            self.watch(guest)

    def forget(self, guest: Guest) -> None:
        self._watchers.pop(guest.soul, None)
        self._moved.pop(guest, None)
        self._unseat(guest)

    def flush(self, pace: int) -> None:
        now = time.monotonic()
        if pace != self._pace:
            self._pace = pace
            for audience in self._audiences.values():
                self._news(audience)
        wait = limits.CROWD_NEWS_WAIT if len(self._seats) > limits.CROWD else limits.NEWS_WAIT
        while self._due and self._due[0][0] + wait <= now:
            _, audience, news = self._due.popleft()
            if audience.news is news:
                self._catch_up(audience)
        for guest, audience in self._seats.items():
            if guest.gaze or audience.eye[3]:
                self._moved.setdefault(guest, False)
        deadline = time.monotonic() + LONGEST_STRETCH
        while self._moved and time.monotonic() < deadline:
            guest, began = next(iter(self._moved)), time.monotonic()
            self._follow(guest, self._moved.pop(guest))
            if guest.gaze:  # one cheap command can send it anywhere
                guest.charge(time.monotonic() - began)
        told, self._told = self._told, []
        for event in told:
            if (watcher := self._watchers.get(event.target)) in self._seats and watcher:
                self._send(_News(events=[self._event_view(event)]), "", {watcher})
            elif watcher:  # it has yet to be sent its view
                self._told.append(event)

    def _notice(self, commit: Commit) -> None:
        if not self._watchers:
            return
        for old, new in commit.entities:
            self._notice_entity(old, new)
        for event in commit.events:
            if event.kind == "tell":
                self._told.append(event)
                continue
            area, view = (event.place, event.at[0] // CHUNK, event.at[1] // CHUNK), self._event_view(event)
            for audience in self._seeing.get(area, ()) if event.place else self._audiences.values():
                self._news(audience).events.append(view)
        changes = commit.changes
        for former in changes.get("players", {}).values():
            self._notice_entity(None, self._world.entities.get(former))
        for area in map(split_chunk_key, changes.get("tiles", ())):
            for eye in _eyes_on(area) & self._audiences.keys():
                self._news(self._audiences[eye]).chunks.add(area)
        for key, earlier in changes.get("places", {}).items():
            for audience in (each for each in self._audiences.values() if each.eye[0] == key):
                self._news(audience).place = True
                if earlier and not same_ground(earlier, self._world.places[key]):
                    self._moved |= dict.fromkeys(audience.guests, True)
        if "stats" in changes or "terrains" in changes:
            for audience in self._audiences.values():
                self._news(audience).definitions = True

    def _entity_view(self, entity: Entity) -> Any:
        """Views are censored as they are made: once, and not for each audience."""
        return self._post.censored(views.entity_view(self._world, entity))

    def _event_view(self, event: Event) -> Any:
        return self._post.censored(views.event_view(event))

    def _notice_entity(self, old: Entity | None, new: Entity | None) -> None:
        before, after = _area_of(old), _area_of(new)
        if before != after and new and (guest := self._watchers.get(new.id)):
            self._moved.setdefault(guest, False)
        was, now = self._seeing.get(before, _NOBODY), self._seeing.get(after, _NOBODY)
        if new and now:
            changed = not (old and views.looks_the_same(old, new))
            moved = not (old and old.motion is new.motion)
            newly = _NOBODY if was is now else now - was
            if seeing := now if changed else newly:
                view = self._entity_view(new)
                for news in map(self._news, seeing):
                    news.entities[new.id] = view
                    news.gone.discard(new.id)
            if seeing := now if moved else newly:
                row = views.motion_row(new, self._world.clock.time)
                for audience in seeing:
                    (audience.news or self._news(audience)).motions.append(row)
        if old and was is not now:
            for news in map(self._news, was - now):
                news.entities.pop(old.id, None)
                news.gone.add(old.id)

    def _news(self, audience: _Audience) -> _News:
        if audience.news is None:
            audience.news = _News()
            self._due.append((time.monotonic(), audience, audience.news))
        return audience.news

    def _catch_up(self, audience: _Audience) -> None:
        news, audience.news = audience.news, None
        if news and audience.guests:
            self._tell(news, audience.eye[0], audience.guests)

    def _tell(self, news: _News, place: str, guests: set[Guest]) -> None:
        late = {guest for guest, missed in news.latecomers.items() if missed and guest in guests}
        for guest in late:
            self._send(replace(news, events=news.events[news.latecomers[guest] :]), place, {guest})
        self._send(news, place, guests - late if late else guests)

    def _eye(self, guest: Guest, was: Eye | None) -> Eye:
        own, gaze = self._world.entities[guest.soul].chunk, guest.gaze
        if gaze is None:
            return *own, 0
        if not gaze.soul:
            return gaze.place, gaze.at[0] // CHUNK, gaze.at[1] // CHUNK, OVERSEER_FARTHER
        if (followed := self._world.entities.get(gaze.soul)) and followed.place:
            return *followed.chunk, OVERSEER_FARTHER
        return was or (*own, OVERSEER_FARTHER)  # it stays where the soul was last seen

    def _follow(self, guest: Guest, whole: bool) -> None:
        """Send what came into view, or went out of it, because the guest's soul or gaze has moved."""
        left = self._seats.get(guest)
        was = left.eye if left else None
        if (now := self._eye(guest, was)) == was and not whole:
            return
        if left and left.news:
            self._tell(left.news, left.eye[0], {guest})
        self._unseat(guest)
        self._seat(guest, now)
        news = _News(middle=now[1:3] if guest.gaze else None)
        if whole or was is None or (was[0], was[3]) != (now[0], now[3]):
            was, news.place, news.definitions = None, True, True
        if now[0]:
            news.chunks = _newly(was, now, TERRAIN_WITHIN)
        for entity in self._visible(_newly(was, now, ENTITIES_WITHIN)):
            news.entities[entity.id] = self._entity_view(entity)
            news.motions.append(views.motion_row(entity, self._world.clock.time))
        if was:
            news.gone = {entity.id for entity in self._visible(_newly(now, was, ENTITIES_WITHIN))}
        self._send(news, now[0], {guest}, full=was is None)

    def _seat(self, guest: Guest, eye: Eye) -> None:
        if eye not in self._audiences:
            self._audiences[eye] = _Audience(eye)
            for area in _seen(eye, ENTITIES_WITHIN):
                self._seeing.setdefault(area, set()).add(self._audiences[eye])
        audience = self._seats[guest] = self._audiences[eye]
        audience.guests.add(guest)
        if audience.news:
            audience.news.latecomers[guest] = len(audience.news.events)

    def _unseat(self, guest: Guest) -> None:
        if audience := self._seats.pop(guest, None):
            audience.guests.remove(guest)
            if not audience.guests:
                del self._audiences[audience.eye]
                for area in _seen(audience.eye, ENTITIES_WITHIN):
                    self._seeing[area].remove(audience)
                    if not self._seeing[area]:
                        del self._seeing[area]

    def _visible(self, areas: set[Area]) -> list[Entity]:
        return [
            entity for area in areas for entity in self._world.in_chunk(*area) if views.is_visible(entity)
        ]

    def _send(self, news: _News, place: str, guests: set[Guest], *, full: bool = False) -> None:
        world, censored = self._world, self._post.censored
        state = protocol.State(
            round(world.clock.time, 3),
            news.motions,
            full,
            censored(views.place_view(world, place)) if news.place else None,
            censored(views.stat_views(self._engine)) if news.definitions else None,
            censored(views.terrain_views(world)) if news.definitions else None,
            [views.chunk_view(self._engine, *area) for area in sorted(news.chunks)],
            list(news.entities.values()),
            list(news.gone),
            news.events,
            self._pace,
            news.middle,
        )
        parcel = self._post.event(ToClient.STATE, state, wordless=True)
        for guest in guests:
            guest.send(parcel)


_NOBODY: set[_Audience] = set()
_NOWHERE: Area = "", 0, 1 << 40


def _area_of(entity: Entity | None) -> Area:
    return entity.chunk if entity and views.is_visible(entity) else _NOWHERE


@lru_cache(1024)
def _eyes_on(area: Area) -> frozenset[Eye]:
    """Those that see its terrain."""
    return frozenset(
        (*near, farther)
        for farther in (0, OVERSEER_FARTHER)
        for near in _seen((*area, farther), TERRAIN_WITHIN)
    )


@lru_cache(1024)
def _seen(eye: Eye, within: int) -> frozenset[Area]:
    place, cx, cy, farther = eye
    steps = range(-within - farther, within + farther + 1)
    return frozenset((place, cx + dx, cy + dy) for dx in steps for dy in steps)


def _newly(was: Eye | None, now: Eye, within: int) -> set[Area]:
    return set(_seen(now, within) - _seen(was, within) if was else _seen(now, within))
