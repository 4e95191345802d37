"""Looking about, and acting on what is near."""

from __future__ import annotations

import heapq
import math
from typing import Any

import msgspec

from game.engine import limits, motion, stats
from game.engine.api.forms import Amount, Coordinate, Name, Number, Part, Text, Where, Who, recorded
from game.engine.errors import Failure, Refusal
from game.engine.reach import check_tile
from game.engine.records import Drift, Entity, Kind
from game.engine.routes import WAYS, tile_of

FARTHEST_LOOK = 48
BESIDE = 2  # tiles


class Acting(Part):
    """Looking about, and acting on what is near"""

    def nearby(
        self, center: Where, radius: Amount = 4, kind: Kind = "soul", place: Name = ""
    ) -> list[Entity]:
        """The other souls within radius, nearest first. kind may also be "thing" or "artifact"."""
        here, x, y = self._spot(center)
        found = self._world.around(
            self._work.place(place) if place else here, x, y, min(radius, FARTHEST_LOOK)
        )
        return [entity for entity in found if entity.kind == kind and entity.id != center]

    def players(self, center: Who, radius: Amount | None = None) -> list[Entity]:
        """The 12 present players nearest to an entity, itself included. With no radius, in any place."""
        world, (place, x, y) = self._world, self._spot(center)
        found = [
            (math.hypot(s.x - x, s.y - y) if s.place == place else math.inf, s.id) for s in world.present()
        ]
        within = (pair for pair in found if radius is None or pair[0] <= radius)
        return [world.entities[key] for _, key in heapq.nsmallest(limits.PLAYERS_FOUND, within)]

    def artifact(self) -> Entity | None:
        """The artifact or the law that is being used."""
        return self._world.entities.get(self._work.artifact)

    def look(self, entity: Who) -> dict[str, Any]:
        """How an entity looks: its emoji, tint, size and glow, and the rest that set_look takes."""
        return msgspec.structs.asdict(self._work.entity(entity).look)

    def find(self, name: Text) -> Entity | None:
        """The entity with this id, or the nearest with this name, at any distance."""
        world = self._world
        named = world.named(name)
        return world.entities.get(name) or min(
            named, key=lambda e: world.gap(e, self._work.user), default=None
        )

    def held(self, holder: Who) -> list[Entity]:
        """What an entity holds."""
        return self._world.held(self._work.entity(holder).id)

    def distance(self, one: Where, other: Where) -> float:
        """The distance in tiles. It is very large between two places."""
        (place, *a), (other_place, *b) = self._spot(one), self._spot(other)
        return math.dist(a, b) if place == other_place else float(limits.LARGEST)

    def tile(self, x: Coordinate, y: Coordinate, place: Name = "") -> str:
        """The terrain of a tile."""
        return self._land.terrain_at(self._work.place(place), *tile_of((x, y)))

    def is_open(self, x: Coordinate, y: Coordinate, place: Name = "") -> bool:
        """Whether a soul can stand on a tile."""
        return self._land.is_open(self._work.place(place), *tile_of((x, y)))

    def beside(self, entity: Who, terrain: Name) -> bool:
        """Whether a terrain, or one of that pattern, lies under an entity or within two tiles of it."""
        place, x, y = self._spot(entity)
        steps = range(-BESIDE, BESIDE + 1) if place else ()
        names = {self._land.terrain_at(place, x + dx, y + dy) for dx in steps for dy in steps} - {""}
        return terrain in names or any(self._world.terrains[name].pattern == terrain for name in names)

    def bearing(self, one: Where, other: Where) -> str:
        """The way from one to the other, such as "north-east"; "here"; or "in" and another place's name."""
        (place, x, y), (other_place, to_x, to_y) = self._spot(one), self._spot(other)
        if place != other_place:
            return f"in {self._world.places[other_place].name}" if other_place else "nowhere"
        if (x, y) == (to_x, to_y):
            return "here"
        return WAYS[round(math.atan2(to_y - y, to_x - x) / math.tau * len(WAYS)) % len(WAYS)]

    def time(self) -> float:
        """The seconds since the world began."""
        return self._world.clock.now

    def move(self, entity: Who, x: Coordinate, y: Coordinate, place: Name = "") -> None:
        """Teleport an entity to a tile. One that was held is put down."""
        moved = self._work.entity(entity)
        place = self._work.place(place or self._world.bearer(moved).place)
        motion.put_at(self._land, moved, place, *tile_of((x, y)))

    def swap(self, one: Who, other: Who) -> None:
        """Make two entities change places."""
        first, second = self._work.standing(one), self._work.standing(other)
        motion.put_at(self._land, first, second.place, second.x, second.y)
        motion.put_at(self._land, second, first.place, first.x, first.y)

    def push(self, entity: Who, away_from: Where, tiles: Number = 3) -> None:
        """Knock an entity back."""
        motion.push(self._land, self._work.standing(entity), self._spot(away_from)[1:], tiles)

    def pull(self, entity: Who, towards: Where, tiles: Number = 3) -> None:
        """Drag an entity closer."""
        self.push(entity, towards, -tiles)

    @recorded
    def walk(self, entity: Who, direction: tuple[Coordinate, Coordinate], pace: Name) -> None:
        """Walk in a direction until told otherwise, as fast as the stat pace says. [0, 0] stops."""
        motion.walk(self._land, self._work.standing(entity), direction, pace)

    @recorded
    def walk_to(self, entity: Who, x: Coordinate, y: Coordinate, pace: Name) -> None:
        """Find a way to a tile and walk there, as fast as the stat pace says."""
        motion.walk_to(self._land, self._work.standing(entity), *tile_of((x, y)), pace)

    @recorded
    def set_tile(self, x: Coordinate, y: Coordinate, terrain: Name, place: Name = "") -> None:
        """Change the terrain of a tile."""
        tile = self._work.place(place), *tile_of((x, y))
        check_tile(self._work, *tile)
        if (ground := self._land.terrain_at(*tile)) not in ("", self._work.terrain(terrain)):
            self._work.ground.setdefault(tile, ground)
            self._work.spend("tiles", 1)
            self._land.set_tile(*tile, terrain)

    def boost(self, entity: Who, stat: Name, amount: Number, seconds: Amount = 5) -> None:
        """Raise a stat for a while, or lower it with a negative amount. It then goes back."""
        self._numeric(entity, stat)
        change = stats.add(self._world, entity, stat, self._work.capped(stat, amount))
        self._drift(Drift(self._work.due_in(seconds), entity, stat, -change, 1, "", undoes=True))

    def over_time(self, entity: Who, stat: Name, amount: Number, seconds: Amount = 5) -> None:
        """Add amount to a stat every second for a while. A negative amount takes away."""
        self._numeric(entity, stat)
        steps = max(1, round(seconds))
        if self._work.budget and self._world.stats[stat].springs_back:
            self.boost(entity, stat, amount, seconds)
            return
        self._work.due_in(steps)
        total = self._work.capped(stat, amount * steps)
        self._drift(Drift(self._work.due_in(1), entity, stat, total, steps, self._work.user.id))

    @recorded
    def show(
        self, effect: Name, at: Where, to: Where | None = None, color: Name = "", emoji: Name = ""
    ) -> None:
        """Show a "beam", "bolt" or "slash" from at to to; or a "burst", "ring", "sparkle" or "rise".

        "warn" marks a tile for one second, as about to be struck.
        """
        toward: dict[str, Any] = {}
        if to is not None:
            toward = {"to": self._spot(to)[1:], "target": to if isinstance(to, str) else ""}
        source = at if isinstance(at, str) else tile_of(at)
        self._work.announce("show", source, effect=effect, color=color, emoji=emoji, **toward)

    @recorded
    def sound(self, name: Name, at: Where) -> None:
        """Play a sound, such as "chime", "magic", "boom", "growl", "bell", "horn", "melody" or "fanfare".

        The others are "zap", "hit", "whoosh", "splash", "coin" and "drum".
        """
        self._work.announce("sound", at if isinstance(at, str) else tile_of(at), effect=name)

    @recorded
    def say(self, entity: Who, text: Text) -> None:
        """Show a speech bubble."""
        self._work.announce("say", entity, text=text)

    @recorded
    def tell(self, soul: Who, text: Text) -> None:
        """Give one soul a message that nobody else sees."""
        self._work.announce("tell", soul, text=text, target=soul)

    def refuse(self, reason: Text) -> None:
        """End the use at once, with no change and no cost."""
        raise Refusal(reason)

    def _numeric(self, entity: Who, stat: str) -> None:
        value = self._work.entity(entity).stats.get(stat)
        if value is None:
            self._work.set_stats(entity, {stat: 0})
        elif not stats.is_number(value):
            raise Failure(f"{stat} is not a number.")

    def _drift(self, drift: Drift) -> None:
        if drift.amount:
            self._work.spend("runs", drift.steps)
            self._world.timers.put(str(self._world.next_number()), drift)
