"""The Game Master's state, always in view, and the way for the host to wake it."""

import math
from collections.abc import Callable

from pygame import FRect

from game.client.art.colors import CREAM, GOLD, LILAC, MINT, ROSE, VIOLET
from game.client.art.shapes import FRAME
from game.client.canvas import Canvas
from game.client.visit import Visit
from game.protocol.sleep import FEED, Bedtime
from game.protocol.waking import Arrangements, MasterState

_STATES = {
    "absent": ("🕯️", "No Game Master yet"),
    "loading": ("⏳", "The Game Master stirs"),
    "ready": ("🔮", "The Game Master listens"),
    "thinking": ("💭", "The Game Master thinks"),
    "asleep": ("🛋️", "The Game Master rests"),
    "failing": ("⚠️", "The Game Master falters"),
}
_LEARNING = "💤", "The Game Master sleeps"
# By the module that asks. One that is not here is shown by its own name.
_ERRANDS = {
    "well": "Forging a wish",
    "director": "Directing the world",
    "creating": "Making the world",
    "genesis": "Making the world",
    "voices": "A talk",
    "care": "A greeting",
}


def master_title(master: MasterState) -> str:
    if master.state == "loading" and master.progress is not None and master.detail:
        return f"{master.detail.capitalize()} the model"
    return (_LEARNING if master.learning else _STATES[master.state])[1]


def master_emoji(master: MasterState) -> str:
    return (_LEARNING if master.learning else _STATES[master.state])[0]


def errand(caller: str) -> str:
    return _ERRANDS.get(caller, caller.replace("_", " ").capitalize())


def arrangements(visit: Visit) -> Arrangements:
    return visit.latest("arrangements", Arrangements) or Arrangements()


def bedtime(visit: Visit) -> Bedtime:
    return visit.latest(FEED, Bedtime) or Bedtime()


def can_wake(visit: Visit) -> bool:
    return visit.host and visit.master is not None and visit.master.state in ("absent", "asleep", "failing")


def draw_budget(canvas: Canvas, rect: FRect, kept: Arrangements) -> None:
    share = kept.spent / kept.budget if kept.budget > 0 else 1.0
    canvas.meter(rect, share, ROSE if share > 0.85 else MINT)


def draw_master(canvas: Canvas, rect: FRect, visit: Visit, tap: Callable[[], None]) -> None:
    master = visit.master
    if master is None:
        return
    face = canvas.plate("master", rect, tap, FRAME, 18)
    busy = master.state in ("loading", "thinking") or master.learning
    canvas.emoji(
        master_emoji(master), 34, (face.left + 29, face.centery + math.sin(canvas.time * 4) * 2 * busy)
    )
    left, width, kept = face.left + 55, face.width - 65, arrangements(visit)
    top = face.top + (4 if kept.metered else 9)
    title = master_title(master).removeprefix("The " if width < 180 else "")  # or its last word is cut off
    canvas.text(title, 13, LILAC, width=width, topleft=(left, top))
    if master.progress is not None and 0 <= master.progress <= 1:
        canvas.meter(FRect(left, top + 23, width - 44, 15), master.progress, VIOLET)
        canvas.text(f"{master.progress:.0%}", 13, midright=(left + width - 2, top + 30))
        return
    color = {"absent": GOLD if visit.host else CREAM, "failing": ROSE}.get(master.state, CREAM)
    canvas.text(_line(master, visit), 14, color, width=width, topleft=(left, top + 20 - 2 * kept.metered))
    if kept.metered:
        draw_budget(canvas, FRect(left, face.bottom - 16, width - 4, 10), kept)


def _line(master: MasterState, visit: Visit) -> str:
    if bedtime(visit).stage == "drowsy":
        return "Getting ready for sleep"
    if master.state == "absent":
        return "Tap to wake it" if visit.host else "The library grants wishes"
    if master.state == "thinking" and master.detail:
        return errand(master.detail)
    return master.detail[:1].upper() + master.detail[1:] or master.model.rpartition("/")[2]
