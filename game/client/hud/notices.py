"""What a world has just said to its player, for as long as it takes to read."""

import time

from pygame import FRect

from game.client.art.shapes import PAPER, VEIL, WARNING, Finish
from game.client.canvas import Canvas, box
from game.client.motion import Point
from game.client.visit import Notice, Visit

_LOST = "The connection is lost. Trying again…"
_TONES = {"done": (VEIL, ""), "refused": (WARNING, "🚫 "), "told": (PAPER, "")}


def _fresh(visit: Visit) -> list[Notice]:
    now = time.monotonic()
    return [
        notice
        for notice in visit.notices
        if now - notice.at < min(10.0, (5 if notice.tone == "told" else 2) + len(notice.text) / 18)
    ]


def draw_notices(canvas: Canvas, foot: Point, visit: Visit) -> None:
    """The newest notice stands on `foot`, and older ones above it."""
    x, y = foot
    shown = [(_TONES[each.tone][0], _TONES[each.tone][1] + each.text) for each in _fresh(visit)]
    if not visit.online:
        shown.append((WARNING, f"🔌 {visit.trouble or _LOST}"))
    for finish, text in reversed(shown):
        y = _draw_notice(canvas, finish, text, midbottom=(x, y)).top - 8


def draw_refusal(canvas: Canvas, visit: Visit, since: float) -> None:
    """Why something that was asked for on a sheet did not happen. The sheet would hide the usual notice."""
    refusals = [each for each in _fresh(visit) if each.tone == "refused" and each.at > since]
    for notice in refusals[-1:]:
        finish, mark = _TONES[notice.tone]
        _draw_notice(canvas, finish, mark + notice.text, midtop=(canvas.area.centerx, 6))


def draw_alarm(canvas: Canvas) -> None:
    """The world goes on behind a sheet, which would hide that the soul is being hurt."""
    _draw_notice(canvas, WARNING, "⚠️ You are being hurt!", midtop=(canvas.area.centerx, 6))


def _draw_notice(canvas: Canvas, finish: Finish, text: str, **anchor: Point) -> FRect:
    words = canvas.words(text, canvas.type(15, finish.words), 400, 4, centered=True)
    plate = box(words.width / canvas.scale + 32, words.height / canvas.scale + 16, **anchor)
    canvas.panel(plate, finish, 18)
    canvas.put(words, center=plate.center)
    return plate
