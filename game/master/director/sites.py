"""Where an act can happen: ground that a player can walk to, and land with room for more."""

import math
import random
from collections import deque
from dataclasses import dataclass

import numpy as np

from game.engine import routes, wilds
from game.engine.errors import Refusal
from game.engine.land import Land
from game.engine.records import Entity
from game.engine.world import World

Tile = tuple[int, int]

WAYS = {way: index * math.tau / len(routes.WAYS) for index, way in enumerate(routes.WAYS)}
HERE, HOME, PEAK = "here", "home", "the highest peak"
NEAR, FAR = 4, 20  # steps from a player
ELBOW_ROOM = 2.5  # tiles between something new and what is fixed in the world
LAND_RADIUS = 13
MARGIN = 6  # tiles beyond a new land's radius, over which its ragged edge may reach
FARTHEST_LAND = 240
SURVEYED, SURVEY_STEP = 160, 5  # tiles each way from the middle of the world, in the search for its peak


@dataclass(frozen=True)
class Site:
    place: str
    x: int
    y: int
    radius: int = LAND_RADIUS


def outdoors(world: World, player: Entity) -> Site | None:
    """Where the player stands in endless land or, if indoors, the middle of the first such land."""
    endless = [key for key, place in world.places.items() if place.size is None]
    if player.place in endless:
        return Site(player.place, player.x, player.y)
    return Site(min(endless, key=lambda key: world.places[key].number), 0, 0) if endless else None


def within_walk(land: Land, player: Entity, steps: int, way: str = "") -> Tile:
    """A free tile about so many steps from a player, or as far as the walls allow."""
    start, place = (player.x, player.y), player.place
    walked, edge = {start: 0}, deque([start])
    while edge and walked[edge[0]] < steps:
        x, y = edge.popleft()
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if tile not in walked and land.is_open(place, *tile):
                walked[tile] = walked[x, y] + 1
                edge.append(tile)
    taken = [(e.x, e.y) for e in land.world.around(place, *start, steps + ELBOW_ROOM) if e.fixed]
    angle = WAYS.get(way, random.uniform(0, math.tau))
    aim = start[0] + steps * math.cos(angle), start[1] + steps * math.sin(angle)

    def merit(tile: Tile) -> tuple[bool, float]:
        return all(math.dist(tile, other) > ELBOW_ROOM for other in taken), -math.dist(tile, aim)

    return max(list(walked)[len(walked) // 2 :], key=merit)


def clear_land(world: World, player: Entity, way: str) -> Site:
    """The nearest room in that direction where new land covers nothing that was put there, and nobody."""
    if (origin := outdoors(world, player)) is None:
        raise Refusal("This world has no endless land.")
    room = LAND_RADIUS + MARGIN
    hearts = [biome.heart[:2] for biome in world.places[origin.place].biomes if biome.heart]
    for gap in range(room + 2, FARTHEST_LAND, 5):
        for angle in (WAYS[way] + turn for turn in (0, 0.18, -0.18, 0.35, -0.35)):
            x, y = round(origin.x + gap * math.cos(angle)), round(origin.y + gap * math.sin(angle))
            taken = any(e.fixed or e.player or e.nature for e in world.around(origin.place, x, y, room))
            if not taken and all(math.dist(heart, (x, y)) > room for heart in hearts):
                return Site(origin.place, x, y)
    raise Refusal(f"There is no room for new land to the {way}.")


def destinations(world: World, player: Entity) -> list[str]:
    """The names that `destination` knows."""
    lands = [biome.name for place in world.places.values() for biome in place.biomes if biome.heart]
    places = [place.name for place in world.places.values()]
    return list(dict.fromkeys([HERE, HOME, *[PEAK] * bool(outdoors(world, player)), *WAYS, *lands, *places]))


def destination(land: Land, player: Entity, name: str) -> Site:
    world = land.world
    if name == HERE or name in WAYS:
        return Site(player.place, *within_walk(land, player, 2 if name == HERE else FAR, name))
    if name == PEAK and (origin := outdoors(world, player)):
        return _peak(land, origin.place)
    for key, place in sorted(world.places.items(), key=lambda item: item[1].number):
        if name in (HOME, place.name):
            return Site(key, *land.nearest_open(key, 0, 2))
        for heart in (biome.heart for biome in place.biomes if biome.name == name and biome.heart):
            return Site(key, *land.nearest_open(key, round(heart[0]), round(heart[1])))
    raise Refusal(f"There is nowhere called {name}.")


def _peak(land: Land, key: str) -> Site:
    """The highest open ground: by its terrain, and then by how the land rises."""
    world, place = land.world, land.world.places[key]
    line = np.arange(-SURVEYED, SURVEYED + 1, SURVEY_STEP, dtype=np.int64)
    x, y = (axis.ravel() for axis in np.meshgrid(line, line))
    seed = wilds.seed_of(world.clock.seed, place)
    grown = wilds.grow(seed, place.biomes, x, y) if place.biomes else [place.floor] * len(x)
    standing = [-math.inf if world.terrains[name].solid else world.terrains[name].height for name in grown]
    best = int(np.argmax(np.array(standing) + wilds.heights(seed, x, y) / 4))
    return Site(key, *land.nearest_open(key, int(x[best]), int(y[best])))
