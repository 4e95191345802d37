"""The two controls that lie under the thumbs: the stick and the wish button."""

import math
from collections.abc import Callable
from functools import lru_cache

from pygame import FRect, Surface, Vector2

from game.client.art.colors import CREAM, GOLD, WHITE
from game.client.art.shapes import BRIGHT, Finish, aura, star, svg
from game.client.canvas import Canvas, box
from game.client.controls.walking import Walking
from game.client.motion import Point
from game.protocol import Action

_KNOB = Finish(CREAM, (200, 188, 232), WHITE)
_ORB = Finish((44, 34, 104), (122, 74, 196), GOLD)


def draw_stick(canvas: Canvas, rect: FRect, walking: Walking) -> None:
    middle, travel = Vector2(canvas.pixels(rect).center), canvas.px(rect.width * 0.3)

    # Measured from the middle, not from where the finger landed, since some panels report no motion.
    def push(point: Point) -> None:
        walking.stick = (point - middle) / travel

    def release(_: Point) -> None:
        walking.stick = Vector2()

    canvas.zone("stick", rect.inflate(16, 16), press=push, drag=push, lift=release)
    canvas.put(_dial(canvas.px(rect.width)), center=rect.center)
    lean = walking.push / max(1.0, walking.push.length()) * rect.width * 0.3
    canvas.panel(box(60, 60, center=rect.center + lean), _KNOB, 30)


@lru_cache(maxsize=2)
def _dial(size: int) -> Surface:
    chevron = '<path d="M43 14L50 8L57 14" transform="rotate({} 50 50)"/>'
    return svg(
        '<g stroke="#fff" stroke-opacity=".65" stroke-width="2.2" fill="none">'
        '<circle cx="50" cy="50" r="48" fill="#1a1234" fill-opacity=".42" stroke-width="1.8"/>'
        + "".join(chevron.format(turn) for turn in range(0, 360, 90))
        + "</g>",
        (100, 100),
        size / 100,
    )


def draw_wish_button(
    canvas: Canvas, rect: FRect, action: Action, tap: Callable[[], None], hold: Callable[[], None]
) -> None:
    breath = round((math.sin(canvas.time * 2.2) + 1) * 4) / 8
    canvas.put(aura(canvas.px(rect.width * 1.6), (255, 190, 240), 1.2 + breath), center=rect.center)
    face = canvas.plate("wish", rect, tap, _ORB, rect.width / 2, hold=hold)
    canvas.look(action.look, 76, (face.centerx, face.centery - 12 + math.sin(canvas.time * 2.2) * 2))
    ribbon = box(112, 36, midbottom=(face.centerx, face.bottom + 4))
    canvas.panel(ribbon, BRIGHT, 18)
    canvas.text("Wish", 21, BRIGHT.words, center=ribbon.center)
    for index in range(3):
        place = face.center + Vector2(0, -rect.width * 0.5).rotate(index * 52 - 56)
        canvas.put(
            star(canvas.px(13 + 9 * math.sin(canvas.time * 3 + index * 2.1)), CREAM),
            center=(place.x, place.y),
        )
