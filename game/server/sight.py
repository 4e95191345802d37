"""Sending each guest what is near. Guests in one chunk see the same, and share each packet."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from game import protocol
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.land import same_ground, split_chunk_key
from game.engine.records import Entity, Event, Place
from game.protocol import CHUNK, ToClient
from game.server import views
from game.server.guests import Guest, encoded

Area = tuple[str, int, int]
Eye = tuple[str, int, int, int]
"""The chunk from which a guest looks, and by how many chunks it sees farther than a soul."""
ENTITIES_WITHIN, TERRAIN_WITHIN, OVERSEER_FARTHER = 1, 2, 1  # chunks


@dataclass
class _News:
    motions: list[protocol.MotionRow] = field(default_factory=list)
    entities: list[protocol.EntityView] = field(default_factory=list)
    chunks: list[protocol.Chunk] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    events: list[protocol.Event] = field(default_factory=list)
    middle: tuple[int, int] | None = None
    place: protocol.PlaceView | None = None
    stats: list[protocol.StatView] | None = None
    terrains: list[protocol.TerrainView] | None = None


class Sight:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._eyes: dict[Guest, Eye | None] = {}  # None: owed a full view
        self._entities: dict[str, Entity | None] = {}  # as they were at the last flush
        self._places: dict[str, Place | None] = {}
        self._tiles: set[str] = set()
        self._events: list[Event] = []
        self._redefined = False
        self._pace = 1
        engine.on_commit.append(self._notice)

    def watch(self, guest: Guest) -> None:
        self._eyes[guest] = None

    def renew(self, guest: Guest) -> None:
        if guest in self._eyes:
            self.watch(guest)

    def forget(self, guest: Guest) -> None:
        self._eyes.pop(guest, None)

    def flush(self, pace: int) -> None:
        """Send what has changed since the last flush."""
        watchers: defaultdict[Eye, list[Guest]] = defaultdict(list)
        for guest, eye in self._eyes.items():
            if eye:
                watchers[eye].append(guest)
        if pace != self._pace:
            self._pace = pace
            self._send(_News(), [guest for guests in watchers.values() for guest in guests])
        for eye, news in self._gather(set(watchers)).items():
            self._send(news, watchers[eye])
        told = [event for event in self._events if event.kind == "tell"]
        regrown = {
            k for k, old in self._places.items() if old and not same_ground(old, self._world.places[k])
        }
        for guest, eye in self._eyes.items():
            self._follow(guest, None if eye and eye[0] in regrown else eye)
            if own := [views.event_view(event) for event in told if event.target == guest.soul]:
                self._send(_News(events=own), [guest])
        self._entities, self._places, self._tiles, self._events, self._redefined = {}, {}, set(), [], False

    def _notice(self, commit: Commit) -> None:
        changes = commit.changes
        for key, old in changes.get("entities", {}).items():
            self._entities.setdefault(key, old)
        for key, old in changes.get("places", {}).items():
            self._places.setdefault(key, old)
        self._tiles.update(changes.get("tiles", ()))
        self._events += commit.events
        self._redefined |= "stats" in changes or "terrains" in changes

    def _gather(self, watched: set[Eye]) -> dict[Eye, _News]:
        world = self._world
        news: defaultdict[Eye, _News] = defaultdict(_News)
        for key, old in self._entities.items() if watched else ():
            self._gather_entity(news, watched, old, world.entities.get(key))
        for event in self._events:
            if event.kind != "tell":
                area = event.place, event.at[0] // CHUNK, event.at[1] // CHUNK
                for viewer in watched & _eyes_on(area, ENTITIES_WITHIN) if event.place else watched:
                    news[viewer].events.append(views.event_view(event))
        for area in map(split_chunk_key, self._tiles):
            for viewer in watched & _eyes_on(area, TERRAIN_WITHIN):
                news[viewer].chunks.append(views.chunk_view(self._engine, *area))
        for viewer in watched:
            if viewer[0] in self._places:
                news[viewer].place = views.place_view(world, viewer[0])
            if self._redefined:
                news[viewer].stats, news[viewer].terrains = (
                    views.stat_views(world),
                    views.terrain_views(world),
                )
        return news

    def _gather_entity(
        self, news: dict[Eye, _News], watched: set[Eye], old: Entity | None, new: Entity | None
    ) -> None:
        was, now = _seen_from(old), _seen_from(new)
        changed = not (old and new and views.looks_the_same(old, new))
        moved = not (old and new and old.motion is new.motion)
        if was is now and not changed and not moved:
            return
        if new and (viewers := watched & now):
            view, row = views.entity_view(new), views.motion_row(new, self._world.clock.time)
            for viewer in viewers:
                if changed or viewer not in was:
                    news[viewer].entities.append(view)
                if moved or viewer not in was:
                    news[viewer].motions.append(row)
        if old:
            for viewer in (watched & was) - now:
                news[viewer].gone.append(old.id)

    def _eye(self, guest: Guest) -> Eye:
        own, gaze = self._world.entities[guest.soul].chunk, guest.gaze
        if gaze is None:
            return *own, 0
        if not gaze.soul:
            return gaze.place, gaze.at[0] // CHUNK, gaze.at[1] // CHUNK, OVERSEER_FARTHER
        if (followed := self._world.entities.get(gaze.soul)) and followed.place:
            return *followed.chunk, OVERSEER_FARTHER
        return self._eyes.get(guest) or (*own, OVERSEER_FARTHER)  # it stays where the soul was last seen

    def _follow(self, guest: Guest, was: Eye | None) -> None:
        """Send what came into view, or went out of it, because the guest's soul or gaze has moved."""
        world, now = self._world, self._eye(guest)
        if now == was:
            return
        self._eyes[guest], news = now, _News(middle=now[1:3] if guest.gaze else None)
        if was is None or (was[0], was[3]) != (now[0], now[3]):
            was, news.place = None, views.place_view(world, now[0])
            news.stats, news.terrains = views.stat_views(world), views.terrain_views(world)
        if now[0]:
            news.chunks = [views.chunk_view(self._engine, *area) for area in _newly(was, now, TERRAIN_WITHIN)]
        for entity in self._visible(_newly(was, now, ENTITIES_WITHIN)):
            news.entities.append(views.entity_view(entity))
            news.motions.append(views.motion_row(entity, world.clock.time))
        if was:
            news.gone = [entity.id for entity in self._visible(_newly(now, was, ENTITIES_WITHIN))]
        self._send(news, [guest], full=was is None)

    def _visible(self, areas: list[Area]) -> list[Entity]:
        return [
            entity for area in areas for entity in self._world.in_chunk(*area) if views.is_visible(entity)
        ]

    def _send(self, news: _News, guests: list[Guest], *, full: bool = False) -> None:
        state = protocol.State(round(self._world.clock.time, 3), full=full, pace=self._pace, **vars(news))
        message = encoded(ToClient.STATE, state)
        for guest in guests:
            guest.send(message)


def _seen_from(entity: Entity | None) -> frozenset[Eye]:
    return _eyes_on(entity.chunk, ENTITIES_WITHIN) if entity and views.is_visible(entity) else frozenset()


@lru_cache(1024)
def _eyes_on(area: Area, within: int) -> frozenset[Eye]:
    return frozenset(
        (*near, farther) for farther in (0, OVERSEER_FARTHER) for near in _seen((*area, farther), within)
    )


def _seen(eye: Eye, within: int) -> set[Area]:
    place, cx, cy, farther = eye
    steps = range(-within - farther, within + farther + 1)
    return {(place, cx + dx, cy + dy) for dx in steps for dy in steps}


def _newly(was: Eye | None, now: Eye, within: int) -> list[Area]:
    return sorted(_seen(now, within) - (_seen(was, within) if was else set()))
