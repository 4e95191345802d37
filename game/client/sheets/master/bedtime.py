"""What a sleep would take, for the host to agree to; or why there can be none."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import CREAM, GOLD, LILAC, MINT
from game.client.art.shapes import BRIGHT, INSET, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.master import bedtime
from game.client.sheets.sheet import HEAD, Sheet
from game.client.visit import Visit
from game.protocol.sleep import LENGTHS, Bedtime, SleepPlan

_ABOUT = "It learns from its tools while the world plays on. Wishes wait, or take from the library."
_EXAM = (
    "Then an exam of {} wishes that it has not seen decides, in roughly {} min more. The old model is kept."
)
_ELSEWHERE = "You can still export its lessons, as chat JSONL for any trainer."
_GAP = 10


class Bedside(Sheet):
    def __init__(self, visit: Visit, agreed: Callable[[], None]) -> None:
        super().__init__()
        self._visit, self._then, self._agreed = visit, agreed, False
        visit.command("planSleep")

    def close(self) -> None:
        asleep = self._agreed or bedtime(self._visit).stage in ("drowsy", "sleeping")
        if self.open and self._visit.online and not asleep:
            self._visit.command("stayAwake")
        super().close()

    def draw(self, canvas: Canvas) -> None:
        area, state = canvas.area, bedtime(self._visit)
        if state.stage in ("drowsy", "sleeping"):
            self.close()
        plate = box(min(area.width - 24, 720), 400 if state.why else 530, center=area.center)
        title = "The Game Master cannot sleep" if state.why else "Put the Game Master to sleep?"
        self.draw_plate(canvas, plate, title, _ELSEWHERE if state.why else _ABOUT)
        foot = box(plate.width - 44, TARGET + 8, midbottom=(plate.centerx, plate.bottom - 20))
        note = box(foot.width, 44, bottomleft=(foot.left, foot.top - 4))
        room = FRect(foot.left, plate.top + HEAD, foot.width, note.top - plate.top - HEAD)
        if state.why:
            _draw_refusal(canvas, room, state.why)
        elif state.plan:
            self._draw_plan(canvas, room, state, state.plan)
        else:
            canvas.emoji("📚", 72, (room.centerx, room.centery - 24 + math.sin(canvas.time * 4) * 3))
            words = "Gathering the lessons, and trying each…"
            canvas.text(words, 17, LILAC, face="regular", center=(room.centerx, room.centery + 44))
        said = f"The lessons are in {state.exported}" * bool(state.exported)
        said = "Writing the lessons…" if state.stage == "exporting" else said
        canvas.text(said, 13, MINT, face="regular", width=note.width, lines=2, center=note.center)
        self._draw_buttons(canvas, foot, state)
        self.draw_close(canvas, plate)

    def _draw_plan(self, canvas: Canvas, room: FRect, state: Bedtime, plan: SleepPlan) -> None:
        canvas.emoji("🌙", 56, (room.left + 30, room.top + 42))
        words = _described(plan)
        canvas.text(
            words, 15, face="regular", width=room.width - 76, lines=4, midleft=(room.left + 74, room.top + 42)
        )
        facts = {
            "to download": f"{plan.download / 1e9:.1f} GB" if plan.download else "Nothing",
            "of memory": f"{plan.memory / 1e9:.1f} GB",
            "of disk": f"{plan.disk / 1e9:.1f} GB",
            f"learning, on {plan.where}": f"{max(1, round(plan.minutes))} min",
        }
        row = FRect(room.left, room.top + 98, room.width, 68)
        for (label, figure), cell in zip(facts.items(), _cells(row, len(facts)), strict=True):
            canvas.panel(cell, INSET, 14)
            canvas.text(figure, 21, GOLD, width=cell.width - 8, midtop=(cell.centerx, cell.top + 9))
            canvas.text(
                label, 13, LILAC, face="regular", width=cell.width - 8, midtop=(cell.centerx, cell.top + 41)
            )
        row = FRect(room.left, row.bottom + 14, room.width, TARGET)
        lead, *cells = _cells(row, 1 + len(LENGTHS))
        canvas.text("Learn for at most", 15, width=lead.width, lines=2, center=lead.center)
        for minutes, cell in zip(LENGTHS, cells, strict=True):
            choose = (
                partial(self._visit.command, "planSleep", minutes=minutes)
                if state.stage == "planned"
                else None
            )
            finish = BRIGHT if minutes == state.minutes else PLAIN
            canvas.button(f"sleep/{minutes}", cell, choose, label=f"{minutes} min", finish=finish)
        self._draw_by_itself(
            canvas, FRect(room.left, row.bottom + 12, room.width, TARGET + 8), state.by_itself
        )

    def _draw_by_itself(self, canvas: Canvas, row: FRect, on: bool) -> None:
        face = canvas.plate(
            "sleep/by itself", row, partial(self._visit.command, "sleepByItself", on=not on), PLAIN
        )
        left, width = face.left + 16, face.width - 110
        canvas.text("Let it sleep by itself", 16, topleft=(left, face.top + 8))
        when = "Like this, when it has enough new tools and nobody has wished for a while."
        canvas.text(when, 13, LILAC, face="regular", width=width, topleft=(left, face.top + 33))
        lamp = box(68, 36, midright=(face.right - 12, face.centery))
        canvas.panel(lamp, BRIGHT if on else INSET, 18)
        canvas.text("On" if on else "Off", 15, BRIGHT.words if on else CREAM, center=lamp.center)

    def _draw_buttons(self, canvas: Canvas, foot: FRect, state: Bedtime) -> None:
        export, agree = _cells(foot, 2)
        settled = state.stage in ("planned", "declined")
        write = partial(self._visit.command, "exportLessons") if settled else None
        canvas.button("option/Export the lessons", export, write, label="Export the lessons")
        if state.why:
            canvas.button("option/Close", agree, self.close, label="Close")
        else:
            sleep = self._agree if state.stage == "planned" else None
            canvas.button("option/Sleep now", agree, sleep, label="Sleep now", finish=BRIGHT, size=20)

    def _agree(self) -> None:
        self._agreed = True
        self._visit.command("sleep")
        self._then()


def _described(plan: SleepPlan) -> str:
    own = f" This world's own tools in it: {plan.own_tools:,}." * bool(plan.own_tools)
    short = f" There is time for about {plan.passes:.0%} of it." * (plan.passes < 0.9)
    course = f"{plan.weights} takes a course of {plan.lessons:,} lessons.{own}{short}"
    return f"{course} {_EXAM.format(plan.questions, max(1, round(plan.exam_minutes)))}"


def _draw_refusal(canvas: Canvas, room: FRect, why: str) -> None:
    """A last line that stands alone is a command to run."""
    words, _, command = why.replace("`", "").partition("\n")
    middle = room.centery - 36 * bool(command)
    canvas.emoji("🕯️", 64, (room.left + 36, middle))
    canvas.text(words, 17, face="regular", width=room.width - 90, lines=7, midleft=(room.left + 86, middle))
    if command:
        slab = box(room.width, 72, bottomleft=room.bottomleft)
        canvas.panel(slab, INSET, 14)
        canvas.text(
            command.strip(), 15, GOLD, face="code", width=slab.width - 24, lines=3, center=slab.center
        )


def _cells(row: FRect, count: int) -> list[FRect]:
    pitch = (row.width + _GAP) / count
    return [FRect(row.left + index * pitch, row.top, pitch - _GAP, row.height) for index in range(count)]
