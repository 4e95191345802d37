"""A wish on its way: a panel that shows the code as it is written, and folds away while play goes on."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.client.art.colors import CREAM, GOLD, LILAC, ROSE
from game.client.art.shapes import BRIGHT, FRAME, star
from game.client.art.sprites import icon
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.listing import draw_listing
from game.client.hud.master import can_wake
from game.client.motion import Point
from game.client.visit import Visit
from game.protocol import Look
from game.protocol.wishing import Forging

_HEADER = 68


class Forge:
    def __init__(self, visit: Visit, wish_again: Callable[[], None], wake: Callable[[], None]) -> None:
        self._visit, self._wish_again, self._wake = visit, wish_again, wake
        self._folded = False
        self._dismissed: Forging | None = None

    @property
    def spread(self) -> bool:
        """Whether it is open to its full size."""
        forging = self._visit.forging
        return not (
            forging is None or forging is self._dismissed or forging.stage == "granted" or self._folded
        )

    @property
    def busy(self) -> bool:
        forging = self._visit.forging
        return forging is not None and forging.stage not in ("granted", "refused")

    def unfold(self) -> None:
        self._folded = False

    def draw(self, canvas: Canvas, room: FRect, free_from: float) -> None:
        """It starts at `free_from`, below the soul's stats, unless that leaves too little for the code."""
        forging = self._visit.forging
        if forging is None or forging is self._dismissed or forging.stage == "granted":
            self._folded = False
            return
        refused = forging.stage == "refused"
        self._folded = self._folded and not refused
        if self._folded:
            face = canvas.plate(
                "forge/unfold", box(300, _HEADER, topleft=(room.left, free_from)), self.unfold, FRAME, 18
            )
            self._draw_header(canvas, face, forging, face.width - 80)
            return
        note = forging.note if refused or not forging.note else f"The last try failed: {forging.note}"
        style = canvas.type(15 if refused else 13, CREAM if refused else ROSE, "regular")
        words = canvas.words(note, style, room.width - 32, 6 if refused else 2)
        height = _HEADER + (words.height / canvas.scale + 10 if note else 0) + TARGET + 14
        code = min(max(room.bottom - free_from - height, 160), 300) * (forging.stage in ("writing", "trying"))
        plate = FRect(room.left, min(free_from, room.bottom - height - code), room.width, height + code)
        canvas.panel(plate, FRAME, 18, solid=True)
        self._draw_header(canvas, plate, forging, plate.width - 84)
        top = plate.top + _HEADER
        if code:
            listing = FRect(plate.left + 12, top, plate.width - 24, code - 8)
            draw_listing(canvas, listing, forging.source, cursor=forging.stage == "writing")
            top += code
        canvas.put(words, topleft=(plate.left + 16, top))
        left = box(plate.width / 2 - 17, TARGET, bottomleft=(plate.left + 12, plate.bottom - 13))
        right = left.move_to(right=plate.right - 12)
        if refused:
            canvas.button("forge/close", left, self._dismiss, label="Close", size=16)
            label, then = (
                ("Choose a model", self._wake) if can_wake(self._visit) else ("Wish again", self._wish_again)
            )
            canvas.button(
                "forge/again", right, partial(self._dismiss, then), label=label, finish=BRIGHT, size=16
            )
        else:
            canvas.button(
                "forge/cancel", left, lambda: self._visit.command("cancelWish"), label="Cancel wish", size=16
            )
            canvas.button("forge/fold", right, self._fold, label="Fold away", size=16)

    def _draw_header(self, canvas: Canvas, plate: FRect, forging: Forging, width: float) -> None:
        emblem = plate.left + 36, plate.top + 35
        if forging.stage == "writing":
            _draw_hammer(canvas, emblem)
        else:
            picture = {"waiting": "⏳", "trying": "🧪"}.get(forging.stage, "🥀")
            canvas.emoji(picture, 38, (emblem[0], emblem[1] + math.sin(canvas.time * 4) * 2))
        canvas.text(_title(forging), 17, GOLD, width=width, topleft=(plate.left + 68, plate.top + 11))
        wish = f"“{forging.wish[:300]}”"
        canvas.text(wish, 13, LILAC, face="regular", width=width, topleft=(plate.left + 68, plate.top + 37))

    def _fold(self) -> None:
        self._folded = True

    def _dismiss(self, then: Callable[[], None] = lambda: None) -> None:
        self._dismissed = self._visit.forging
        then()


def _title(forging: Forging) -> str:
    again = f" · try {forging.attempt}" if forging.attempt > 1 else ""
    match forging.stage:
        case "waiting" if forging.ahead > 0:
            return f"{forging.ahead} {'wish' if forging.ahead == 1 else 'wishes'} before yours"
        case "waiting":
            return "Your wish is next"
        case "writing":
            return f"Forging your wish{again}"
        case "trying":
            return f"Trying it out{again}"
    return "This wish was not granted"


def _draw_hammer(canvas: Canvas, at: Point) -> None:
    beat = canvas.time * 1.4 % 1
    raised = beat / 0.8 if beat < 0.8 else (1 - beat) / 0.2
    canvas.put(pygame.transform.rotozoom(icon(Look("🔨"), canvas.px(38)), 25 - 55 * raised, 1), center=at)
    for index in range(4 if canvas.lively and beat < 0.5 else 0):
        x, y = Vector2(at[0] - 14, at[1] + 12) + Vector2(0, -8 - 44 * beat).rotate(index * 50 - 110)
        canvas.put(star(canvas.px(14 * (1 - 2 * beat)), GOLD), center=(x, y))
