"""Ways across open ground, as lists of points."""

import math
from itertools import pairwise

from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from game.engine.land import IsOpen
from game.engine.records import Point

STRIDE = 0.25  # tiles between the points at which a way is tested
CLEARANCE = 0.3  # how far short of a solid tile a walker stops
GLANCING = 0.3  # a walker slides along a wall if this much of its direction runs along it
WAYS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
DETOURS = (4, 12)  # how far from the straight line a way is sought, in a first and a second try


def tile_of(point: Point) -> tuple[int, int]:
    return math.floor(point[0] + 0.5), math.floor(point[1] + 0.5)


def length(points: tuple[Point, ...]) -> float:
    return sum(math.dist(one, other) for one, other in pairwise(points))


def along(points: tuple[Point, ...], distance: float) -> tuple[Point, ...]:
    """What is left of a way after `distance`, starting with the point reached."""
    for index, (one, other) in enumerate(pairwise(points)):
        leg = math.dist(one, other)
        if distance < leg:
            share = distance / leg
            here = one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share
            return here, *points[index + 1 :]
        distance -= leg
    return points[-1:]


def heading(is_open: IsOpen, start: Point, direction: Point, distance: float) -> tuple[Point, ...]:
    """The way in one direction, sliding along whatever is in the way."""
    # Every turn of every walker comes here, so a tile is asked about only when it is not the last one.
    (x, y), (dx, dy), floor = start, direction, math.floor
    step_x, step_y = dx * STRIDE, dy * STRIDE
    ahead_x, ahead_y = math.copysign(CLEARANCE, dx), math.copysign(CLEARANCE, dy)
    corners: list[Point] = []
    free_x = free_y = False
    tile_x = tile_y = last = None
    for _ in range(int(distance / STRIDE)):
        if dx and (tile := (floor(x + step_x + ahead_x + 0.5), floor(y + 0.5))) != tile_x:
            tile_x, free_x = tile, is_open(*tile)
        new_x = x + step_x if free_x else x
        if dy and (tile := (floor(new_x + 0.5), floor(y + step_y + ahead_y + 0.5))) != tile_y:
            tile_y, free_y = tile, is_open(*tile)
        if last != (free_x, free_y):
            if math.hypot(dx * free_x, dy * free_y) < GLANCING:
                break
            corners.append((x, y))
            last = free_x, free_y
        x, y = new_x, y + step_y if free_y else y
    return start, *((round(x, 3), round(y, 3)) for x, y in [*corners, (x, y)][1:])


def way_to(is_open: IsOpen, start: Point, goal: tuple[int, int]) -> tuple[Point, ...] | None:
    if _clear(is_open, start, goal):
        return start, goal
    for margin in DETOURS:
        if steps := _search(is_open, tile_of(start), goal, margin):
            return _straightened(is_open, [start, *steps])
    return None


def _search(is_open: IsOpen, start: tuple[int, int], goal: tuple[int, int], margin: int) -> list[Point]:
    left, top = min(start[0], goal[0]) - margin, min(start[1], goal[1]) - margin
    right, bottom = max(start[0], goal[0]) + margin, max(start[1], goal[1]) + margin
    grid = Grid(matrix=[[is_open(x, y) for x in range(left, right + 1)] for y in range(top, bottom + 1)])
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    ends = (grid.node(x - left, y - top) for x, y in (start, goal))
    path, _ = finder.find_path(*ends, grid)
    return [(node.x + left, node.y + top) for node in path]


def _straightened(is_open: IsOpen, steps: list[Point]) -> tuple[Point, ...]:
    points = [steps[0]]
    for step, following in pairwise(steps[1:]):
        if not _clear(is_open, points[-1], following):
            points.append(step)
    return *points, steps[-1]


def _clear(is_open: IsOpen, start: Point, end: Point) -> bool:
    """Whether a straight line touches open tiles only, and cuts no corner."""
    count = max(1, math.ceil(math.dist(start, end) / STRIDE))
    last_x, last_y = tile_of(start)
    for step in range(1, count + 1):
        share = step / count
        x, y = tile_of((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
        if (x, y) != (last_x, last_y):
            diagonal = x != last_x and y != last_y
            if not is_open(x, y) or (diagonal and not (is_open(x, last_y) and is_open(last_x, y))):
                return False
            last_x, last_y = x, y
    return True
