"""The world's tables, the journal that can undo changes to them, and the indexes of entities."""

import hashlib
import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, TypeVar

import msgspec

from game.engine.limits import CHUNK
from game.engine.records import (
    Act,
    Budget,
    Clock,
    Drift,
    Entity,
    Later,
    Lesson,
    Line,
    Memory,
    Place,
    Request,
    Stat,
    Terrain,
)

T = TypeVar("T")
Entry = tuple["Table[Any]", str, Any]
Changes = dict[str, dict[str, Any]]
"""By table and key, the record as it was before; None if there was none."""
Habits = dict[str, dict[str, float]]

MASTER = "master"


def slug(name: str) -> str:
    """The id of a place, and the form in which names are compared."""
    return re.sub(r"\s+", "_", name.strip().lower())


class Table(dict[str, T], Generic[T]):
    """Records by key. Read it as a dict; write only through `put`."""

    def __init__(self, name: str, shape: Any, journal: list[Entry]) -> None:
        self.name, self.shape, self._journal = name, shape, journal
        self.watch: Callable[[str, T | None, T | None], None] = lambda key, old, new: None

    def put(self, key: str, record: T | None) -> None:
        self._journal.append((self, key, self.get(key)))
        self.restore(key, record)

    def restore(self, key: str, record: T | None) -> None:
        self.watch(key, self.get(key), record)
        if record is None:
            self.pop(key, None)
        else:
            self[key] = record


class World:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.journal: list[Entry] = []
        self.tables: dict[str, Table[Any]] = {}
        self.entities: Table[Entity] = self._table("entities", Entity)
        self.stats: Table[Stat] = self._table("stats", Stat)
        self.terrains: Table[Terrain] = self._table("terrains", Terrain)
        self.places: Table[Place] = self._table("places", Place)
        self.tiles: Table[dict[int, str]] = self._table("tiles", dict[int, str])  # changed ones, by chunk
        self.discovered: Table[bool] = self._table("discovered", bool)  # by chunk
        self.timers: Table[Drift | Later] = self._table("timers", Drift | Later)
        self.budgets: Table[Budget] = self._table("budgets", Budget)
        self.requests: Table[Request] = self._table("requests", Request)
        self.chronicle: Table[Line] = self._table("chronicle", Line)
        self.acts: Table[Act] = self._table("acts", Act)
        self.making: Table[str] = self._table("making", str)  # of a world that a model makes, by step
        self.players: Table[str] = self._table("players", str)  # souls, by the hash of a token
        self.memories: Table[tuple[Memory, ...]] = self._table("memories", tuple[Memory, ...])  # by soul
        self.lessons: Table[dict[str, Lesson]] = self._table("lessons", dict[str, Lesson])  # by kind and aim
        # By player, situation and tool, its share of the latest uses. Under "", of all players together.
        self.habits: Table[Habits] = self._table("habits", Habits)
        self._index: defaultdict[Hashable, set[str]] = defaultdict(set)
        self._in_order: dict[Hashable, list[str]] = {}
        self.entities.watch = self._reindex

    @classmethod
    def new(cls, seed: int) -> "World":
        """An empty world. The Game Master is in it, nowhere, as the user of world files."""
        world = cls(Clock(seed))
        world.put(Entity(MASTER, world.next_number(), "thing", "The Game Master", fixed=True))
        return world

    def _table(self, name: str, shape: Any) -> Table[Any]:
        self.tables[name] = Table(name, shape, self.journal)
        return self.tables[name]

    # Changing

    def next_number(self) -> int:
        self.clock.numbers += 1
        return self.clock.numbers

    def put(self, entity: Entity) -> Entity:
        self.entities.put(entity.id, entity)
        return entity

    def update(self, entity_id: str, **fields: Any) -> Entity:
        return self.put(msgspec.structs.replace(self.entities[entity_id], **fields))

    def remove(self, entity_id: str) -> None:
        """Remove an entity with all that it holds."""
        for held in self.held(entity_id):
            self.remove(held.id)
        self.entities.put(entity_id, None)
        if entity_id in self.memories:
            self.memories.put(entity_id, None)

    def changes(self, since: int = 0) -> Changes:
        """What has changed since the journal was `since` entries long."""
        changes: Changes = {}
        for table, key, old in self.journal[since:]:
            changes.setdefault(table.name, {}).setdefault(key, old)
        return changes

    def pairs(self, changes: Changes) -> list[tuple[Entity | None, Entity | None]]:
        """Each changed entity as it was and as it is. One that came and went is left out."""
        pairs = [(old, self.entities.get(key)) for key, old in changes.get("entities", {}).items()]
        return [(old, new) for old, new in pairs if old or new]

    def drifts(self, changes: Changes) -> dict[str, Drift]:
        """The changed timers that are drifts of an entity that is still there."""
        timers = [(key, self.timers.get(key)) for key in changes.get("timers", ())]
        return {key: t for key, t in timers if isinstance(t, Drift) and t.entity in self.entities}

    def undo(self) -> None:
        while self.journal:
            table, key, old = self.journal.pop()
            table.restore(key, old)

    # Looking

    def held(self, holder: str) -> list[Entity]:
        return self._indexed(("holder", holder))

    def count_held(self, holder: str) -> int:
        return len(self._index.get(("holder", holder), ()))

    def named(self, name: str) -> list[Entity]:
        return self._indexed(("name", slug(name)))

    def made_with(self, budget: str) -> list[Entity]:
        return self._indexed(("budget", budget))

    def laws(self, trigger: str, holder: str = "") -> list[Entity]:
        """With no holder, those that watch the whole world."""
        return self._indexed(("law", trigger, holder))

    def traps(self, place: str, x: int, y: int) -> list[Entity]:
        """The laws that fire when this tile is stepped on."""
        return self._indexed(("step", place, x, y))

    def souls(self) -> list[Entity]:
        return self._indexed("souls")

    def present(self) -> list[Entity]:
        """The souls of the players who are not away."""
        return self._indexed("present")

    def absent(self) -> list[Entity]:
        return self._indexed("absent")

    def set_aside(self) -> list[Entity]:
        """The artifacts that wait to be mended."""
        return self._indexed("aside")

    def fixtures_in(self, place: str, cx: int, cy: int) -> list[Entity]:
        return self._indexed(("fixtures", place, cx, cy))

    def in_chunk(self, place: str, cx: int, cy: int) -> list[Entity]:
        """In no fixed order."""
        return [self.entities[key] for key in self._index.get((place, cx, cy), ())]

    def around(self, place: str, x: float, y: float, radius: float) -> list[Entity]:
        """The entities that stand within `radius`, nearest first."""
        entities, index = self.entities, self._index
        found = [
            (gap, entity.number, entity)
            for cx in range(int((x - radius) // CHUNK), int((x + radius) // CHUNK) + 1)
            for cy in range(int((y - radius) // CHUNK), int((y + radius) // CHUNK) + 1)
            for entity in map(entities.__getitem__, index.get((place, cx, cy), ()))
            if (gap := math.hypot(entity.x - x, entity.y - y)) <= radius
        ]
        return [entity for _, _, entity in sorted(found)]

    def bearer(self, entity: Entity) -> Entity:
        """Whoever carries the entity, or else the entity itself: that is where it is."""
        while entity.holder in self.entities:
            entity = self.entities[entity.holder]
        return entity

    def gap(self, one: Entity, other: Entity) -> float:
        one, other = self.bearer(one), self.bearer(other)
        return math.hypot(one.x - other.x, one.y - other.y) if one.place == other.place else math.inf

    def digest(self) -> str:
        """A hash of all that is saved but the counters, and the budgets, which depend on wall time."""
        tables = {name: dict(table) for name, table in self.tables.items() if table is not self.budgets}
        plain = json.loads(msgspec.json.encode(tables), parse_int=float)  # loading turns 0 into 0.0
        return hashlib.sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()

    def _indexed(self, key: Hashable) -> list[Entity]:
        if key not in self._index:
            return []
        if (ids := self._in_order.get(key)) is None:
            ids = self._in_order[key] = sorted(self._index[key], key=lambda each: self.entities[each].number)
        return list(map(self.entities.__getitem__, ids))

    def _reindex(self, entity_id: str, old: Entity | None, new: Entity | None) -> None:
        if old and new and _filed_alike(old, new):
            return
        for key in _index_keys(old) if old else ():
            self._in_order.pop(key, None)
            self._index[key].discard(entity_id)
            if not self._index[key]:
                del self._index[key]
        for key in _index_keys(new) if new else ():
            self._in_order.pop(key, None)
            self._index[key].add(entity_id)


def _filed_alike(old: Entity, new: Entity) -> bool:
    """A quick answer for the commonest change: a soul that stays within its chunk."""
    if old.binding or new.binding:  # or an artifact in hand, whose cooldown has begun
        placed = bool(
            old.holder
            and old.binding
            and new.binding
            and (old.binding.trigger, old.binding.aside) == (new.binding.trigger, new.binding.aside)
        )
    else:
        placed = old.chunk == new.chunk and (old.player, old.away) == (new.player, new.away)
    return placed and (old.holder, old.name, old.budget) == (new.holder, new.name, new.budget)


def _index_keys(entity: Entity) -> Iterator[Hashable]:
    binding = entity.binding
    yield "name", slug(entity.name)
    if entity.kind == "soul":
        yield "souls"
    if entity.player:
        yield "absent" if entity.away else "present"
    if binding and binding.aside:
        yield "aside"
    if entity.budget:
        yield "budget", entity.budget
    if entity.holder:
        yield "holder", entity.holder
    elif entity.place:
        yield entity.chunk
        if binding and binding.trigger == "step":
            yield "step", entity.place, entity.x, entity.y
        if binding and binding.near is not None:
            yield "fixtures", *entity.chunk
    if binding and binding.trigger and (entity.holder or not entity.place):
        yield "law", binding.trigger, entity.holder
