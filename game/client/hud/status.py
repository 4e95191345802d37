"""The plates that tell how the soul is, and where."""

from collections.abc import Callable

from pygame import FRect

from game.client.art.colors import ROSE, parse_color
from game.client.art.emoji import leading_emoji
from game.client.art.shapes import FRAME, VEIL, Finish
from game.client.art.sprites import is_person
from game.client.canvas import Canvas, box
from game.client.motion import Point
from game.client.stats import amount_text, stat_mark
from game.client.view import Figure
from game.protocol import Look, PlaceView, StatView

_CAMEO = Finish((150, 164, 255), (78, 80, 176), FRAME.edge)
_MOST_BARS, _MOST_NUMBERS = 4, 12


def draw_cameo(canvas: Canvas, look: Look, size: float, center: Point) -> None:
    canvas.panel(box(size, size, center=center), _CAMEO, size / 2)
    if is_person(look):
        canvas.look(look, size * 0.9, (center[0], center[1] - size / 20))
    else:
        canvas.look(look, size * 0.66, center)


def portrait_plate(rect: FRect, me: Figure | None, stats: list[StatView]) -> FRect:
    """It grows with the soul's bars."""
    return FRect(rect.topleft, (rect.width, max(rect.height, 42 + 19 * len(_bars(me, stats)))))


def _bars(me: Figure | None, stats: list[StatView]) -> list[StatView]:
    return [stat for stat in stats if me and stat.show == "bar" and stat.name in me.entity.stats][:_MOST_BARS]


def draw_portrait(
    canvas: Canvas, rect: FRect, me: Figure, stats: list[StatView], tap: Callable[[], None]
) -> float:
    """Returns how far down the screen it reaches."""
    held = [stat for stat in stats if stat.name in me.entity.stats]
    plate = portrait_plate(rect, me, stats)
    canvas.plate("portrait", plate, tap, FRAME, 20)
    cameo = FRect(plate.left + 9, plate.top + 9, 62, 62)
    draw_cameo(canvas, me.entity.look, cameo.width, cameo.center)
    left = cameo.right + 8
    canvas.text(me.entity.name, 17, width=plate.right - left - 12, topleft=(left, plate.top + 6))
    for row, stat in enumerate(_bars(me, stats)):
        trough = FRect(left + 20, plate.top + 34 + 19 * row, plate.right - left - 32, 15)
        canvas.text(stat_mark(stat)[:10], 13, width=19, center=(left + 8, trough.centery))
        canvas.meter(trough, me.fullness(stat), parse_color(stat.color, ROSE))
        canvas.text(amount_text(round(me.number(stat.name))), 11, outline=True, center=trough.center)
    return _draw_numbers(canvas, plate, me, [stat for stat in held if stat.show == "number"])


def _draw_numbers(canvas: Canvas, plate: FRect, me: Figure, stats: list[StatView]) -> float:
    chip = FRect(plate.left - 5, plate.bottom + 7, 0, 28)
    shown = [stat for stat in stats if me.entity.stats[stat.name]][:_MOST_NUMBERS]
    for stat in shown:
        value = me.entity.stats[stat.name]
        amount = "" if value is True else value if isinstance(value, str) else amount_text(value)
        words = canvas.words(f"{stat_mark(stat)} {amount}".strip(), canvas.type(14), 140)
        chip = FRect(chip.right + 5, chip.top, words.width / canvas.scale + 20, chip.height)
        if chip.right > plate.right:
            chip.topleft = plate.left, chip.bottom + 5
        canvas.panel(chip, VEIL, 14)
        canvas.put(words, center=chip.center)
    return chip.bottom if shown else plate.bottom


def draw_place(canvas: Canvas, room: FRect, place: PlaceView) -> None:
    title = f"{leading_emoji(place.icon)} {place.name}".strip()
    words = canvas.words(title, canvas.type(18), room.width - 40)
    anchor = {"topright": room.topright} if canvas.upright else {"midtop": room.midtop}
    plate = box(words.width / canvas.scale + 40, room.height, **anchor)
    canvas.panel(plate, FRAME, 22)
    canvas.put(words, center=plate.center)
