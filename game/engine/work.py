"""One use in progress: who is acting, with what reach, and what is to be seen of it."""

from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from game.engine import limits, stats
from game.engine.errors import Failure, Refusal
from game.engine.land import Land
from game.engine.records import Budget, Entity, Event, Kind, Stat
from game.engine.toolbox import Toolbox
from game.engine.world import World, slug


@dataclass
class Work:
    land: Land
    toolbox: Toolbox
    user: Entity  # as it was when the use began
    owners: tuple[str, ...]  # the souls who answer for it
    budget: Budget | None  # None is world reach
    budget_id: str = ""
    artifact: str = ""  # or law; none for a timer, or for the Game Master's own use
    events: list[Event] = field(default_factory=list)
    aimed: tuple[str, ...] = ()  # the entities among its arguments
    ground: dict[tuple[str, int, int], str] = field(default_factory=dict)  # as it was before the use
    declared: set[str] = field(default_factory=set)  # stats
    left_behind: bool = False  # it made something that will draw on its budget

    @property
    def world(self) -> World:
        return self.land.world

    def needs_world_reach(self, doing: str) -> None:
        if self.budget:
            raise Refusal(f"{doing} is beyond this artifact's reach.")

    def spend(self, what: str, amount: float) -> None:
        """Draw on the budget's `change`, `spawns`, `tiles` or `runs`."""
        if self.budget and amount:
            left = getattr(self.budget, what) - amount
            if left < 0:
                raise Refusal(f"That is more than one use can do: it is past its limit of {what}.")
            self.budget = replace(self.budget, **{what: left})

    def leave_behind(self) -> None:
        self.spend("spawns", 1)
        self.left_behind = True

    def due_in(self, seconds: float) -> float:
        due = self.world.clock.time + max(seconds, limits.SHORTEST_WAIT)
        if self.budget and due >= self.budget.until:
            raise Refusal(f"Nothing that one use starts can last longer than {limits.LIFETIME} seconds.")
        return due

    def capped(self, stat: str, amount: float) -> float:
        """A change of a stat, cut down to what the artifact's trials allow."""
        cap = self.budget.caps.get(stat) if self.budget else None
        return amount if cap is None else max(-cap, min(amount, cap))

    def entity(self, entity_id: str) -> Entity:
        if entity := self.world.entities.get(entity_id):
            return entity
        raise Failure(f"There is no entity {entity_id[: limits.NAME]!r}. Pass the entity itself.")

    def standing(self, entity_id: str) -> Entity:
        entity = self.entity(entity_id)
        if not entity.place:
            raise Refusal(f"{entity.name} is not standing anywhere.")
        return entity

    def place(self, name: str) -> str:
        """The id of a place; by default the user's, or else the first that was made."""
        places = self.world.places
        if name:
            if slug(name) not in places:
                raise Failure(f"There is no place {name!r}. There are: {', '.join(places) or 'none'}.")
            return slug(name)
        if not places:
            raise Failure("There is no place yet. Make one first.")
        here = self.world.bearer(self.world.entities.get(self.user.id, self.user)).place
        return here or min(places, key=lambda place: places[place].number)

    def terrain(self, name: str) -> str:
        if name not in self.world.terrains:
            raise Failure(f"There is no terrain {name!r}. There are: {', '.join(self.world.terrains)}.")
        return name

    def amounts(self, what: str, amounts: dict[str, float] | None) -> dict[str, float]:
        """A cost or a refund, if all that it names are stats."""
        if unknown := [stat for stat in amounts or {} if stat not in self.world.stats]:
            raise Failure(f"The {what} names {unknown[0]!r}, which is not a stat.")
        return amounts or {}

    def make(self, kind: Kind, name: str, **fields: Any) -> Entity:
        self.leave_behind()
        number = self.world.next_number()
        entity = Entity(f"{slug(name)[:24]}_{number}", number, kind, name, budget=self.budget_id, **fields)
        return self.world.put(entity)

    def declare(self, name: str, stat: Stat) -> None:
        stats.check_name(name)
        if self.world.stats.get(name) == stat:  # a tool declares its own stat at each use
            return
        if name in self.world.stats and name not in self.declared:
            self.needs_world_reach("Redefining a stat")
        elif len(self.world.stats) >= limits.DEFINITIONS:
            raise Refusal(f"A world holds {limits.DEFINITIONS} stats at most.")
        self.spend("spawns", 1)
        self.world.stats.put(name, stat)
        self.declared.add(name)

    def set_stats(self, entity_id: str, values: dict[str, Any], dropped: tuple[str, ...] = ()) -> None:
        """Stats are clamped when the use ends, so that a tool may change them in any order."""
        kept = {name: value for name, value in self.entity(entity_id).stats.items() if name not in dropped}
        for name, value in values.items():
            if name not in self.world.stats:
                # A wished stat is there to be seen; a world file's own are bookkeeping until it says so.
                shown = self.budget and stats.is_number(value)
                self.declare(name, Stat(show="number" if shown else "hidden"))
            kept[name] = stats.checked(name, value, kept.get(name, stats.typical(self.world.stats[name])))
        if len(kept) > limits.STATS_EACH:
            raise Failure(f"An entity holds {limits.STATS_EACH} stats at most.")
        self.world.update(entity_id, stats=kept)

    def announce(self, kind: Any, source: str | tuple[int, int], **fields: Any) -> None:
        """Add an event at an entity or a tile. Past the limit, those that are only for show are dropped."""
        if len(self.events) >= limits.EVENTS and kind == "show":
            return
        if len(self.events) >= 2 * limits.EVENTS:
            self.needs_world_reach("Saying so much at once")
        if isinstance(source, str):
            at = self.world.bearer(self.entity(source))
            self.events.append(Event(kind, at.place, (at.x, at.y), at.id, **fields))
        else:
            self.events.append(Event(kind, self.place(""), source, **fields))
