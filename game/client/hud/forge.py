"""A wish on its way: a panel that shows the code as it is written, and folds away while play goes on."""

import math
import time
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.client.art.colors import CREAM, GOLD, LILAC, MINT, ROSE
from game.client.art.shapes import BRIGHT, FRAME, INSET, PLAIN, star
from game.client.art.sprites import icon
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.listing import draw_listing
from game.client.hud.master import can_wake
from game.client.motion import Point
from game.client.visit import Visit
from game.protocol import Look
from game.protocol.wishing import Forging

_HEADER, _TRACK = 68, 30
_LEAST_CODE, _MOST_CODE = 90, 300
_READING_SECONDS = 3.0
_STEPS = ("⏳ Queue", "💭 Read", "🔨 Write", "🧪 Try")
_PICTURES = {"waiting": "⏳", "trying": "🧪", "kept": "🌠", "refused": "🥀"}


class ForgePanel:
    def __init__(self, visit: Visit, wish_again: Callable[[], None], wake: Callable[[], None]) -> None:
        self._visit, self._wish_again, self._wake = visit, wish_again, wake
        self._folded = False
        self._opened_kept = False  # a kept wish may wait for days, so it starts folded
        self._dismissed: Forging | None = None
        self._refusal: tuple[Forging, float] | None = None  # if that is the latest news, and when it came

    @property
    def spread(self) -> bool:
        """Whether it is open to its full size."""
        if (forging := self._shown) is None:
            return False
        return {"refused": True, "kept": self._opened_kept}.get(forging.stage, not self._folded)

    @property
    def busy(self) -> bool:
        """Whether the well would refuse another wish."""
        forging = self._visit.forging
        return forging is not None and forging.stage in ("waiting", "writing", "trying")

    @property
    def _shown(self) -> Forging | None:
        """When offers come of a wish, their card says the rest."""
        forging = self._visit.forging
        over = forging is None or forging is self._dismissed or forging.stage == "granted" or forging.offered
        return None if over else forging

    def update(self) -> None:
        """News of a soul's other wish can take the panel before a refusal has been read."""
        now = time.monotonic()
        for news in self._visit.take("forge", Forging):
            if self._refusal:
                refused, at = self._refusal
                if news.wish != refused.wish and now - at < _READING_SECONDS:
                    self._visit.notify(f"“{refused.wish[:60]}” was not granted. {refused.note}", "refused")
            self._refusal = (news, now) if news.stage == "refused" and not news.offered else None

    def unfold(self) -> None:
        self._folded, self._opened_kept = False, not self.busy

    def draw(self, canvas: Canvas, room: FRect, free_from: float) -> None:
        """It starts at `free_from`, below the soul's stats. If it does not fit there, it fills `room`."""
        forging = self._shown
        self._folded = self._folded and self.busy
        if forging is None:
            return
        if not self.spread:
            rect = box(300, _HEADER, topleft=(room.left, free_from))
            face = canvas.plate("forge/unfold", rect, self.unfold, FRAME, 18)
            self._draw_header(canvas, face, forging, face.width - 80)
            return
        note, working = _note(forging), forging.stage in ("writing", "trying")
        color = CREAM if not working else MINT if forging.passed else ROSE
        style = canvas.type(13 if working else 15, color, "regular")
        words = canvas.words(note, style, room.width - 32, 2 if working else 7)
        height = (
            _HEADER + _TRACK * self.busy + (words.height / canvas.scale + 10 if note else 0) + TARGET + 14
        )
        coding = working and forging.attempt > 0
        top = free_from if free_from + height + _LEAST_CODE * coding <= room.bottom else room.top
        code = min(max(room.bottom - top - height, _LEAST_CODE), _MOST_CODE) * coding
        plate = FRect(room.left, top, room.width, height + code)
        canvas.panel(plate, FRAME, 18, solid=True)
        self._draw_header(canvas, plate, forging, plate.width - 84)
        top = plate.top + _HEADER
        if self.busy:
            _draw_track(canvas, FRect(plate.left + 12, top - 4, plate.width - 24, _TRACK - 4), forging)
            top += _TRACK
        if code:
            listing = FRect(plate.left + 12, top, plate.width - 24, code - 8)
            draw_listing(canvas, listing, forging.source, cursor=forging.stage == "writing")
            top += code
        canvas.put(words, topleft=(plate.left + 16, top))
        foot = box(plate.width - 24, TARGET, bottomleft=(plate.left + 12, plate.bottom - 13))
        self._draw_buttons(canvas, foot, forging)

    def _draw_buttons(self, canvas: Canvas, foot: FRect, forging: Forging) -> None:
        buttons: dict[str, tuple[str, Callable[[], None]]] = {
            "cancel": ("Cancel wish", partial(self._visit.command, "cancelWish")),
            "fold": ("Fold away", self._fold),
        }
        if forging.stage == "refused":
            again = partial(self._dismiss, self._wish_again)
            buttons = {"close": ("Close", self._dismiss), "again": ("Wish again", again)}
        if not self.busy and can_wake(self._visit):
            buttons["wake"] = "Wake it", self._wake
        cell = FRect(foot.topleft, ((foot.width + 10) / len(buttons) - 10, foot.height))
        for name, (label, tap) in buttons.items():
            bright = name == list(buttons)[-1] and name != "fold"
            canvas.button(
                f"forge/{name}", cell, tap, label=label, finish=BRIGHT if bright else PLAIN, size=16
            )
            cell = cell.move(cell.width + 10, 0)

    def _draw_header(self, canvas: Canvas, plate: FRect, forging: Forging, width: float) -> None:
        emblem = plate.left + 36, plate.top + 35
        if forging.stage == "writing" and forging.attempt:
            _draw_hammer(canvas, emblem)
        else:
            picture = _PICTURES.get(forging.stage, "💭")
            canvas.emoji(picture, 38, (emblem[0], emblem[1] + math.sin(canvas.time * 4) * 2))
        canvas.text(_title(forging), 17, GOLD, width=width, topleft=(plate.left + 68, plate.top + 11))
        wish = f"“{forging.wish[:300]}”"
        canvas.text(wish, 13, LILAC, face="regular", width=width, topleft=(plate.left + 68, plate.top + 37))

    def _fold(self) -> None:
        self._folded, self._opened_kept = True, False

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
        case "writing" | "trying" if forging.doing:
            return forging.doing
        case "kept":
            return "Kept for later"
        case "writing":
            return f"Forging your wish{again}"
        case "trying":
            return f"Trying it out{again}"
    return "This wish was not granted"


def _note(forging: Forging) -> str:
    match forging.stage:
        case "refused":
            return f"{forging.note}\nIt has cost you nothing."
        case "waiting":
            seconds = forging.seconds
            span = f"{seconds} seconds" if seconds < 100 else f"{round(seconds / 60)} minutes"
            wait = forging.note or f"Its turn comes in about {span}." * (seconds > 0)
            return f"{wait} Walk away if you like: it will find you.".strip()
        case "writing" | "trying" if forging.note and not forging.passed:
            # What follows the first sentence is advice for the model, such as a list of the world's calls.
            return f"The last try failed: {forging.note.partition('. ')[0].rstrip('.')}."
    return forging.note


def _draw_track(canvas: Canvas, row: FRect, forging: Forging) -> None:
    reached = {"waiting": 0, "writing": 2 if forging.attempt else 1}.get(forging.stage, 3)
    width = (row.width + 6) / len(_STEPS) - 6
    for index, step in enumerate(_STEPS):
        chip = FRect(row.left + index * (width + 6), row.top, width, row.height)
        finish = BRIGHT if index == reached else PLAIN if index < reached else INSET
        canvas.panel(chip, finish, row.height / 2)
        canvas.text(step, 13, finish.words if index <= reached else LILAC, width=width, center=chip.center)


def _draw_hammer(canvas: Canvas, at: Point) -> None:
    beat = canvas.time * 1.4 % 1
    raised = beat / 0.8 if beat < 0.8 else (1 - beat) / 0.2
    canvas.put(pygame.transform.rotozoom(icon(Look("🔨"), canvas.px(38)), 25 - 55 * raised, 1), center=at)
    for index in range(4 if canvas.lively and beat < 0.5 else 0):
        x, y = Vector2(at[0] - 14, at[1] + 12) + Vector2(0, -8 - 44 * beat).rotate(index * 50 - 110)
        canvas.put(star(canvas.px(14 * (1 - 2 * beat)), GOLD), center=(x, y))
