"""Motions: a tool starts one, and the engine carries it on."""

import math
from collections.abc import Sequence

from game.engine import limits, routes
from game.engine.errors import Refusal
from game.engine.land import IsOpen, Land
from game.engine.records import Entity, Motion, Point
from game.engine.stats import number

HORIZON = 8  # tiles planned ahead of an entity that walks in a direction
RENEW_WITHIN = 3  # plan again when so few are left, so that clients never run out


def position(entity: Entity, time: float) -> Point:
    return _ahead(entity, time)[0]


def is_moving(entity: Entity) -> bool:
    return entity.motion is not None and len(entity.motion.points) > 1 and entity.motion.speed > 0


def next_look(entity: Entity, time: float) -> float | None:
    """When `carry_on` is next due: after half a tile."""
    return time + 0.5 / entity.motion.speed if entity.motion and is_moving(entity) else None


def walk(land: Land, entity: Entity, direction: Point, pace: str) -> None:
    here, size = position(entity, land.world.clock.time), math.hypot(*direction)
    if size == 0:
        _start(land, entity, (here,), pace)
    else:
        unit = round(direction[0] / size, 3), round(direction[1] / size, 3)
        _start(land, entity, routes.heading(_ground(land, entity), here, unit, HORIZON), pace, unit)


def walk_to(land: Land, entity: Entity, x: int, y: int, pace: str) -> None:
    if math.hypot(x - entity.x, y - entity.y) > limits.LONGEST_PATH:
        raise Refusal("That is too far to find the way.")
    here = position(entity, land.world.clock.time)
    points = routes.way_to(_ground(land, entity), here, land.nearest_open(entity.place, x, y))
    if points is None:
        raise Refusal("There is no way there.")
    _start(land, entity, points, pace)


def put_at(land: Land, entity: Entity, place: str, x: int, y: int) -> None:
    """Set an entity down at once; a soul, on the nearest tile where it can stand."""
    if entity.kind == "soul":
        x, y = land.nearest_open(place, x, y)
    still = Motion(land.world.clock.time, 0, ((x, y),))
    land.world.update(entity.id, place=place, x=x, y=y, holder="", motion=still)


def push(land: Land, entity: Entity, origin: Point, tiles: float) -> None:
    """Slide an entity away from a point until something is in the way. Pulled, it stops beside it."""
    gap = math.hypot(entity.x - origin[0], entity.y - origin[1])
    dx, dy = ((entity.x - origin[0]) / gap, (entity.y - origin[1]) / gap) if gap else (1.0, 0.0)
    if tiles < 0:
        dx, dy, tiles = -dx, -dy, min(-tiles, max(0, gap - 1))
    way = routes.heading(_ground(land, entity), (entity.x, entity.y), (dx, dy), min(tiles, limits.RADIUS))
    put_at(land, entity, entity.place, *routes.tile_of(way[-1]))


def carry_on(land: Land, entity: Entity) -> None:
    """Bring an entity's tile up to the present, and its speed and way up to date."""
    if (motion := entity.motion) is None or len(motion.points) < 2:
        return
    ahead = _ahead(entity, land.world.clock.time)
    x, y = routes.tile_of(ahead[0])
    stepped = (x, y) != (entity.x, entity.y)
    if stepped and not land.is_open(entity.place, x, y):  # the ground has changed since it set out
        _start(land, entity, ((entity.x, entity.y),), motion.pace)
    elif motion.direction and _running_out(motion, ahead):
        walk(land, entity, motion.direction, motion.pace)
    elif len(ahead) == 1 or motion.speed != _speed(entity, motion.pace):
        _start(land, entity, ahead, motion.pace, motion.direction)
    elif stepped:
        land.world.update(entity.id, x=x, y=y)


def _running_out(motion: Motion, ahead: tuple[Point, ...]) -> bool:
    return len(ahead) == 1 or routes.length(ahead) < RENEW_WITHIN < routes.length(motion.points)


def _ahead(entity: Entity, time: float) -> tuple[Point, ...]:
    if (motion := entity.motion) is None:
        return ((entity.x, entity.y),)
    return routes.along(motion.points, max(0.0, time - motion.time) * motion.speed)


def _speed(entity: Entity, pace: str) -> float:
    return min(max(0.0, number(entity, pace)), limits.FASTEST)


def _ground(land: Land, entity: Entity) -> IsOpen:
    """As `Land.is_open`, but quicker for many tiles that lie together."""
    terrains, side, chunks = land.world.terrains, limits.CHUNK, dict[tuple[int, int], Sequence[str]]()

    def is_open(x: int, y: int) -> bool:
        if (tiles := chunks.get(key := (x // side, y // side))) is None:
            tiles = chunks[key] = land.chunk(entity.place, *key)
        terrain = terrains.get(tiles[y % side * side + x % side])
        return terrain is not None and not terrain.solid

    return is_open


def _start(
    land: Land, entity: Entity, points: tuple[Point, ...], pace: str, direction: Point | None = None
) -> None:
    here = round(points[0][0], 3), round(points[0][1], 3)
    motion = Motion(land.world.clock.time, _speed(entity, pace), (here, *points[1:]), pace, direction)
    x, y = routes.tile_of(here)
    land.world.update(entity.id, x=x, y=y, motion=motion)
