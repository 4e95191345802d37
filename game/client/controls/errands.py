"""Where to stand in order to reach something that is too far away."""

import math
from itertools import product

from pygame import Vector2

from game.client.motion import Tile, tile_at
from game.client.view import View
from game.protocol import Whereabouts

_WIDEST_APPROACH = 4
_LEG = 24  # tiles; the land is known at least this far
_WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def spot_near(view: View, start: Tile, goal: Tile, reach: float) -> Tile:
    """The nearest free tile within reach of the goal or, if that is far off, the end of a leg towards it."""
    if math.dist(start, goal) > _LEG:
        x, y = Vector2(start).move_towards(goal, _LEG)
        goal, reach = tile_at((x, y)), _WIDEST_APPROACH
    taken = {figure.tile for figure in view.figures.values() if figure.entity.kind != "soul"}
    steps = range(-_WIDEST_APPROACH, _WIDEST_APPROACH + 1)
    around = [
        (goal[0] + x, goal[1] + y)
        for x, y in product(steps, steps)
        if math.hypot(x, y) <= min(_WIDEST_APPROACH, reach)
    ]
    spots = [tile for tile in around if tile not in taken and view.is_open(tile)]
    return min(spots, key=lambda tile: math.dist(tile, start), default=goal)


def directions(name: str, start: Tile, far: Whereabouts) -> str:
    across, down = far.at[0] - start[0], far.at[1] - start[1]
    way = _WINDS[round(math.atan2(down, across) / math.tau * 8) % 8]
    return f"{name} is {math.hypot(across, down):.0f} steps to the {way}."
