"""Declaring stats, terrains, biomes and places."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from game.engine import limits, stats
from game.engine.api.forms import (
    Amount,
    Coordinate,
    Looks,
    Name,
    Number,
    Part,
    Text,
    Title,
    as_look,
    recorded,
)
from game.engine.errors import Failure, Refusal
from game.engine.records import Biome, Place, Showing, Stat, Terrain, Value
from game.engine.world import slug


class Shaping(Part):
    """Shaping the world"""

    @recorded
    def define_stat(
        self,
        name: Title,
        icon: Name = "",
        color: Name = "",
        weight: Number = 0,
        low: Number | Name | None = None,
        high: Number | Name | None = None,
        start: Value | None = None,
        whole: bool = False,
        show: Showing = "number",
        guarded: bool = False,
        trial: tuple[Number, Number, Number] | None = None,
        need: bool = False,
        springs_back: Amount = 0,
    ) -> None:
        """Declare a stat. weight is how much souls want one point of it, and a bound may name a stat.

        Every new soul has start. show is "bar", "number", "text" or "hidden". trial is what the user,
        target and bystander have on the proving ground. World reach is needed to redefine a stat, to give
        it a start, and to change one that is guarded. A need is worth more, the lower it is. What local
        reach does to a stat that springs back is undone after so many seconds.
        """
        if start is not None:
            self._work.needs_world_reach("Giving every new soul a stat")
            stats.checked(name, start, None)
        self._work.declare(
            name, Stat(icon, color, weight, low, high, start, whole, show, guarded, trial, need, springs_back)
        )

    @recorded
    def define_terrain(
        self,
        name: Title,
        color: Name,
        pattern: Name = "",
        height: Number = 0,
        solid: bool = False,
        scenery: list[Looks] | None = None,
        density: Amount = 0,
    ) -> None:
        """Declare a terrain. One look of scenery stands on density of its tiles.

        pattern is grass, dirt, sand, water, cobble, cracks, furrows, planks, bricks or snow.
        Redefining a terrain needs world reach.
        """
        terrains = self._world.terrains
        number = terrains[name].number if name in terrains else len(terrains)
        terrain = Terrain(
            number, color, pattern, height, solid, tuple(map(as_look, scenery or ())), min(density, 1)
        )
        if terrains.get(name) == terrain:
            return
        if name in terrains:
            self._work.needs_world_reach("Redefining a terrain")
        elif len(terrains) >= limits.DEFINITIONS:
            raise Refusal(f"A world holds {limits.DEFINITIONS} terrains at most.")
        if len(scenery or ()) > limits.SCENERY:
            raise Failure(f"A terrain has {limits.SCENERY} looks of scenery at most.")
        self._work.spend("spawns", 1)
        terrains.put(name, terrain)

    def make_place(
        self, name: Title, floor: Name, description: Text = "", size: tuple[int, int] | None = None
    ) -> str:
        """Make a place centred on 0, 0, endless if it has no size, and return its id. Needs world reach."""
        self._work.needs_world_reach("Making a place")
        places, place_id = self._world.places, slug(name)
        if not place_id:
            raise Failure("A place needs a name.")
        if place_id in places:
            raise Failure(f"There is a place {place_id!r} already.")
        if size and not all(0 < side <= limits.FARTHEST for side in size):
            raise Failure("A place's size is its width and height, each at least 1.")
        places.put(place_id, Place(name, len(places), self._work.terrain(floor), description, size))
        return place_id

    @recorded
    def add_biome(
        self,
        name: Title,
        ground: Name,
        climate: tuple[Number, Number, Number],
        scatter: dict[Name, Amount] | None = None,
        place: Name = "",
        heart: tuple[Coordinate, Coordinate, Amount] | None = None,
        winding: Amount = 0,
    ) -> None:
        """Let a biome grow in an endless place, wherever its climate is the nearest. Needs world reach.

        climate is height, wetness and warmth, each from 0 to 1. scatter maps terrains to their share.
        With a heart (x, y, radius) it grows there instead, on every seed. With winding it is a band of
        that width, such as a river or a road, which keeps out of hearts. Later ones lie over earlier.
        """
        for terrain in (ground, *(scatter or ())):
            self._work.terrain(terrain)
        biomes = self._world.places[self._work.place(place)].biomes
        others = (biome for biome in biomes if biome.name != name)
        self._reshape(place, biomes=(*others, Biome(name, ground, climate, scatter or {}, heart, winding)))

    @recorded
    def set_sky(self, light: Name, icon: Name = "", falling: Name = "", place: Name = "") -> None:
        """Set a place's colour of light, its emoji, and the emoji that falls there. Needs world reach."""
        self._reshape(place, light=light, icon=icon, falling=falling)

    @recorded
    def add_exit(self, place: Name, way: Title, to: Name) -> None:
        """Note that a way leads from one place to another. Needs world reach."""
        exits = self._world.places[self._work.place(place)].exits
        self._reshape(place, exits=exits | {way: self._work.place(to)})

    def place(self, name: Name = "") -> dict[str, Any]:
        """The id, name, description, exits, icon and falling of a place; by default of the user's."""
        place_id = self._work.place(name)
        place = self._world.places[place_id]
        told = ("name", "description", "exits", "icon", "falling")
        return {"id": place_id} | {field: getattr(place, field) for field in told}

    def _reshape(self, place: str, **fields: Any) -> None:
        self._work.needs_world_reach("Changing a whole place")
        place_id = self._work.place(place)
        self._world.places.put(place_id, replace(self._world.places[place_id], **fields))
