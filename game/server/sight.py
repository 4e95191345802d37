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
ENTITIES_WITHIN, TERRAIN_WITHIN = 1, 2  # chunks


@dataclass
class _News:
    motions: list[protocol.MotionRow] = field(default_factory=list)
    entities: list[protocol.EntityView] = field(default_factory=list)
    chunks: list[protocol.Chunk] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    events: list[protocol.Event] = field(default_factory=list)
    place: protocol.PlaceView | None = None
    stats: list[protocol.StatView] | None = None
    terrains: list[protocol.TerrainView] | None = None


class Sight:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._areas: dict[Guest, Area | None] = {}  # None: owed a full view
        self._entities: dict[str, Entity | None] = {}  # as they were at the last flush
        self._places: dict[str, Place | None] = {}
        self._tiles: set[str] = set()
        self._events: list[Event] = []
        self._redefined = False
        engine.on_commit.append(self._notice)

    def watch(self, guest: Guest) -> None:
        self._areas[guest] = None

    def forget(self, guest: Guest) -> None:
        self._areas.pop(guest, None)

    def flush(self) -> None:
        """Send what has changed since the last flush."""
        watchers: defaultdict[Area, list[Guest]] = defaultdict(list)
        for guest, area in self._areas.items():
            if area:
                watchers[area].append(guest)
        for area, news in self._gather(set(watchers)).items():
            self._send(news, watchers[area])
        told = [event for event in self._events if event.kind == "tell"]
        regrown = {
            k for k, old in self._places.items() if old and not same_ground(old, self._world.places[k])
        }
        for guest, area in self._areas.items():
            self._follow(guest, None if area and area[0] in regrown else area)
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

    def _gather(self, watched: set[Area]) -> dict[Area, _News]:
        world = self._world
        news: defaultdict[Area, _News] = defaultdict(_News)
        for key, old in self._entities.items() if watched else ():
            self._gather_entity(news, watched, old, world.entities.get(key))
        for event in self._events:
            if event.kind != "tell":
                area = event.place, event.at[0] // CHUNK, event.at[1] // CHUNK
                for viewer in watched & _around(area, ENTITIES_WITHIN) if event.place else watched:
                    news[viewer].events.append(views.event_view(event))
        for area in map(split_chunk_key, self._tiles):
            for viewer in watched & _around(area, TERRAIN_WITHIN):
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
        self, news: dict[Area, _News], watched: set[Area], old: Entity | None, new: Entity | None
    ) -> None:
        was, now = _seen_from(old), _seen_from(new)
        changed = not (old and new and views.looks_the_same(old, new))
        moved = not (old and new and old.motion is new.motion)
        if was == now and not changed and not moved:
            return
        if new and (viewers := watched & now):
            view, row = views.entity_view(new), views.motion_row(new, self._world.clock.time)
            for viewer in viewers:
                if changed or viewer not in was:
                    news[viewer].entities.append(view)
                if moved or viewer not in was:
                    news[viewer].motions.append(row)
        if old:
            for viewer in watched & (was - now):
                news[viewer].gone.append(old.id)

    def _follow(self, guest: Guest, was: Area | None) -> None:
        """Send what came into view, or went out of it, because the guest's own soul has moved."""
        world, now = self._world, self._world.entities[guest.soul].chunk
        if now == was:
            return
        self._areas[guest], news = now, _News()
        if was is None or was[0] != now[0]:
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
        message = encoded(
            ToClient.STATE, protocol.State(round(self._world.clock.time, 3), full=full, **vars(news))
        )
        for guest in guests:
            guest.send(message)


def _seen_from(entity: Entity | None) -> frozenset[Area]:
    return _around(entity.chunk, ENTITIES_WITHIN) if entity and views.is_visible(entity) else frozenset()


@lru_cache(4096)
def _around(area: Area, within: int) -> frozenset[Area]:
    place, cx, cy = area
    steps = range(-within, within + 1)
    return frozenset((place, cx + dx, cy + dy) for dx in steps for dy in steps)


def _newly(was: Area | None, now: Area, within: int) -> list[Area]:
    return sorted(_around(now, within) - (_around(was, within) if was else frozenset()))
