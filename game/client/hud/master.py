"""The Game Master's state, always in view, and the way for the host to wake it."""

import math
from collections.abc import Callable

from pygame import FRect

from game.client.art.colors import CREAM, GOLD, LILAC, VIOLET
from game.client.art.shapes import FRAME
from game.client.canvas import Canvas
from game.client.visit import Visit
from game.protocol.waking import MasterState

_STATES = {
    "absent": ("🕯️", "No Game Master yet"),
    "loading": ("⏳", "The Game Master stirs"),
    "ready": ("🔮", "The Game Master listens"),
    "thinking": ("💭", "The Game Master thinks"),
    "failing": ("⚠️", "The Game Master falters"),
}


def master_title(master: MasterState) -> str:
    if master.state == "loading" and master.progress is not None and master.detail:
        return f"{master.detail.capitalize()} the model"
    return _STATES[master.state][1]


def can_wake(visit: Visit) -> bool:
    return visit.host and visit.master is not None and visit.master.state in ("absent", "failing")


def draw_master(canvas: Canvas, rect: FRect, visit: Visit, tap: Callable[[], None]) -> None:
    master = visit.master
    if master is None:
        return
    face = canvas.plate("master", rect, tap, FRAME, 18)
    busy = master.state in ("loading", "thinking")
    canvas.emoji(
        _STATES[master.state][0], 34, (face.left + 29, face.centery + math.sin(canvas.time * 4) * 2 * busy)
    )
    left, width = face.left + 55, face.width - 65
    canvas.text(master_title(master), 13, LILAC, width=width, topleft=(left, face.top + 9))
    if master.state == "loading" and master.progress is not None and 0 <= master.progress <= 1:
        canvas.meter(FRect(left, face.top + 32, width - 44, 15), master.progress, VIOLET)
        canvas.text(f"{master.progress:.0%}", 13, midright=(left + width - 2, face.top + 39))
    else:
        wake = can_wake(visit)
        line = "Choose a model" if wake else master.detail or master.model.rpartition("/")[2]
        line = line or "The host can choose one"
        canvas.text(line, 14, GOLD if wake else CREAM, width=width, topleft=(left, face.top + 29))
