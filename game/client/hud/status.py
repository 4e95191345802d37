"""The plates that only tell: the soul's stats, the place, the chronicle and passing notices."""

import time
from collections.abc import Callable

from pygame import FRect

from game.client.art.colors import CREAM, LILAC, ROSE, parse_color
from game.client.art.emoji import leading_emoji
from game.client.art.shapes import FRAME, PAPER, VEIL, WARNING, Finish
from game.client.art.sprites import is_person
from game.client.canvas import Canvas, box
from game.client.motion import Point
from game.client.stage.effects import amount_text
from game.client.view import Figure, View
from game.client.visit import Notice, Visit
from game.protocol import Look, PlaceView, StatView

_CAMEO = Finish((150, 164, 255), (78, 80, 176), FRAME.edge)
_MOST_BARS, _MOST_NUMBERS, _MOST_LINES = 4, 12, 2
_LOST = "The connection is lost. Trying again…"
_TONES = {"done": (VEIL, ""), "refused": (WARNING, "🚫 "), "told": (PAPER, "")}


def stat_mark(stat: StatView) -> str:
    """A stat's icon or, failing that, its name."""
    return leading_emoji(stat.icon) or stat.name.replace("_", " ")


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
    bottom = _draw_numbers(canvas, plate, me, [stat for stat in held if stat.show == "number"])
    for stat in [stat for stat in held if stat.show == "text" and me.entity.stats[stat.name]][:_MOST_LINES]:
        words = canvas.words(str(me.entity.stats[stat.name]), canvas.type(14), plate.width - 50, 4)
        line = FRect(plate.left, bottom + 7, plate.width, words.height / canvas.scale + 16)
        canvas.panel(line, VEIL, 14)
        canvas.emoji(stat.icon, 20, (line.left + 21, line.centery))
        canvas.put(words, midleft=(line.left + 40, line.centery))
        bottom = line.bottom
    return bottom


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


def draw_chronicle(canvas: Canvas, room: FRect, view: View) -> None:
    rows = [
        canvas.words(
            f"{leading_emoji(event.emoji) or '•'} {event.text[:300]}",
            canvas.type(13, CREAM if newest else LILAC, "bold" if newest else "regular"),
            room.width - 24,
            2 if newest else 1,
        )
        for event in list(view.chronicle)[-2 if canvas.area.height < 700 else 0 :]
        for newest in [event is view.chronicle[-1]]
    ]
    if rows:
        plate = box(
            room.width, sum(row.height / canvas.scale + 3 for row in rows) + 13, bottomright=room.bottomright
        )
        canvas.panel(plate, VEIL, 14)
        top = plate.top + 8
        for row in rows:
            top = canvas.put(row, topleft=(plate.left + 12, top)).bottom + 3


def fresh_notices(visit: Visit) -> list[Notice]:
    """Each stays for as long as it takes to read."""
    now = time.monotonic()
    return [
        notice
        for notice in visit.notices
        if now - notice.at < min(10.0, (5 if notice.tone == "told" else 2) + len(notice.text) / 18)
    ]


def draw_notices(canvas: Canvas, foot: Point, visit: Visit) -> None:
    """The newest notice stands on `foot`, and older ones above it."""
    x, y = foot
    shown = [(_TONES[each.tone][0], _TONES[each.tone][1] + each.text) for each in fresh_notices(visit)]
    if not visit.online:
        shown.append((WARNING, f"🔌 {visit.trouble or _LOST}"))
    for finish, text in reversed(shown):
        y = _draw_notice(canvas, finish, text, midbottom=(x, y)).top - 8


def draw_refusal(canvas: Canvas, visit: Visit, since: float) -> None:
    """Why something that was asked for on a sheet did not happen. The sheet would hide the usual notice."""
    refusals = [each for each in fresh_notices(visit) if each.tone == "refused" and each.at > since]
    for notice in refusals[-1:]:
        finish, mark = _TONES[notice.tone]
        _draw_notice(canvas, finish, mark + notice.text, midtop=(canvas.area.centerx, 6))


def _draw_notice(canvas: Canvas, finish: Finish, text: str, **anchor: Point) -> FRect:
    words = canvas.words(text, canvas.type(15, finish.words), 400, 4, centered=True)
    plate = box(words.width / canvas.scale + 32, words.height / canvas.scale + 16, **anchor)
    canvas.panel(plate, finish, 18)
    canvas.put(words, center=plate.center)
    return plate
