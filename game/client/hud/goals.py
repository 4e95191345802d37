"""What the soul is after: a line under the portrait, and marks that lead there.

A goal is a stat that is shown as text. If the soul also has NAME_at, as "place x y", the goal lies there.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect, Vector2

from game.client.art.colors import GOLD, LILAC
from game.client.art.shapes import VEIL, arrow, stamp
from game.client.canvas import TARGET, Canvas
from game.client.motion import Tile
from game.client.stage.camera import Camera
from game.client.view import View

_MOST = 2
_THERE = 3  # steps
_ORBIT = 1.5  # tiles from the soul to its arrow
_SPOT = re.compile(r"(\S+) (-?[0-9]{1,9}) (-?[0-9]{1,9})")


@dataclass(frozen=True)
class Goal:
    name: str
    icon: str
    text: str
    tile: Tile | None  # if it lies in this place, and the soul is not there yet


def goals_of(view: View) -> list[Goal]:
    held = view.me.entity.stats if view.me else {}
    return [
        Goal(stat.name, stat.icon, str(held[stat.name]), _tile(view, str(held.get(f"{stat.name}_at"))))
        for stat in view.stats
        if stat.show == "text" and held.get(stat.name)
    ][:_MOST]


def draw_goals(canvas: Canvas, above: FRect, view: View, travel: Callable[[Tile], None]) -> float:
    """Returns how far down the screen they reach."""
    bottom = above.bottom
    for goal in goals_of(view):
        words = canvas.words(goal.text, canvas.type(14), above.width - 50, 4)
        height = words.height / canvas.scale
        line = FRect(above.left, bottom + 7, above.width, height + 16)
        if goal.tile:
            line.height = max(TARGET, line.height + 14)
            face = canvas.plate(f"goal/{goal.name}", line, partial(travel, goal.tile), VEIL)
            canvas.text("Tap to walk there", 11, LILAC, topleft=(face.left + 40, face.top + 7 + height))
        else:
            canvas.panel(face := line, VEIL, 14)
        canvas.emoji(goal.icon, 20, (face.left + 21, face.centery))
        canvas.put(words, topleft=(face.left + 40, face.top + 8))
        bottom = line.bottom
    return bottom


def mark_the_way(canvas: Canvas, view: View, camera: Camera) -> None:
    """An arrow by the soul points to the newest goal, over which its icon hangs."""
    goal, me = next((each for each in reversed(goals_of(view)) if each.tile), None), view.me
    if goal is None or goal.tile is None or me is None or not (way := Vector2(goal.tile) - (me.x, me.y)):
        return
    bob = math.sin(canvas.time * 4) * 0.08
    x, y = way.normalize() * (_ORBIT + bob) + (me.x, me.y - 0.2)
    pointer = arrow(round(camera.tile * 0.7), 10 * round(way.as_polar()[1] / 10), GOLD)
    stamp(canvas.screen, pointer, *camera.to_screen(x, y))
    x, y = camera.to_screen(goal.tile[0], goal.tile[1] - 1.2 + bob)
    if canvas.screen.get_rect().collidepoint(x, y):
        stamp(canvas.screen, arrow(round(camera.tile * 0.7), 90, GOLD), x, y)
        canvas.emoji(goal.icon, 28, (x / canvas.scale, y / canvas.scale - 26))


def _tile(view: View, spot: str) -> Tile | None:
    if not ((found := _SPOT.fullmatch(spot)) and view.place and found[1] == view.place.id):
        return None
    tile = int(found[2]), int(found[3])
    return tile if view.steps_to(tile) > _THERE else None
