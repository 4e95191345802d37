"""The panel about the soul that is followed: what it wants and why, who it is, and what it remembers."""

import time
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import CREAM, GOLD, LILAC, VIOLET, parse_color
from game.client.art.shapes import BRIGHT, FRAME, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.status import draw_cameo
from game.client.overseer.annals import ago
from game.client.overseer.bonds import feeling
from game.client.overseer.eye import Eye
from game.client.sheets.pages import PAGER, Pages, Row, paragraph
from game.client.stats import amount_text, stat_label
from game.client.view import Figure
from game.client.visit import Visit
from game.protocol import StatView
from game.protocol.souls import Opinion, Report

_TABS = ("Now", "Life", "Memories")
_REFRESH_SECONDS = 0.7


class Dossier:
    def __init__(
        self, visit: Visit, eye: Eye, export: Callable[[str], None], take_over: Callable[[Report], None]
    ) -> None:
        self._visit, self._eye, self._export, self._take_over = visit, eye, export, take_over
        self.report: Report | None = None
        self.folded = False
        self._tab = _TABS[0]
        self._pages = Pages()
        self._asked = "", 0.0

    @property
    def shown(self) -> bool:
        return bool(self._eye.following) and not self.folded

    def update(self) -> None:
        soul, now = self._eye.following, time.monotonic()
        if self.report and self.report.id != soul:
            self.report, self._pages = None, Pages()
        if soul and self._visit.online and (soul != self._asked[0] or now > self._asked[1]):
            self._asked = soul, now + _REFRESH_SECONDS
            self._visit.fetch("report", Report, partial(self._read, soul), soul=soul)

    def draw(self, canvas: Canvas, plate: FRect) -> None:
        report, figure = self.report, self._eye.followed
        if report is None or figure is None:
            return
        if self.folded:
            self._draw_folded(canvas, plate, figure)
            return
        canvas.panel(plate, FRAME, 24, solid=True)
        inner = plate.inflate(-28, -28)
        draw_cameo(canvas, figure.entity.look, 66, (inner.left + 33, inner.top + 33))
        left, width = inner.left + 78, inner.width - 84 - TARGET
        canvas.text(report.name, 22, width=width, topleft=(left, inner.top - 2))
        canvas.text(" · ".join(report.traits), 14, GOLD, width=width, lines=2, topleft=(left, inner.top + 29))
        canvas.button("dossier/fold", box(TARGET, TARGET, topright=inner.topright), self._fold, mark="close")
        tab = box((inner.width - 12) / 3, TARGET - 4, topleft=(inner.left, inner.top + 76))
        for index, name in enumerate(_TABS):
            finish, rect = BRIGHT if name == self._tab else PLAIN, tab.move(index * (tab.width + 6), 0)
            canvas.button(f"tab/{name}", rect, partial(self._show, name), label=name, finish=finish, size=15)
        foot = box(PAGER, TARGET, bottomleft=inner.bottomleft)
        room = FRect(inner.left + 6, tab.bottom + 10, inner.width - 12, foot.top - tab.bottom - 14)
        self._pages.draw(canvas, room, self._rows(canvas, room.width, report, figure), foot)
        deed = box(min(220, inner.width - PAGER - 10), TARGET, bottomright=inner.bottomright)
        if self._tab == "Memories":
            canvas.button(
                "dossier/export", deed, partial(self._export, report.id), label="Save as JSON", size=15
            )
        elif report.free:
            play = partial(self._take_over, report)
            canvas.button("dossier/play", deed, play, label=f"Play as {report.name}", size=15)

    def _draw_folded(self, canvas: Canvas, plate: FRect, figure: Figure) -> None:
        anchor = {"bottomright": plate.bottomright} if canvas.upright else {"topright": plate.topright}
        face = canvas.plate("dossier/unfold", box(240, 64, **anchor), self._fold, FRAME, 20)
        draw_cameo(canvas, figure.entity.look, 48, (face.left + 33, face.centery))
        canvas.text("Following", 13, LILAC, topleft=(face.left + 66, face.top + 10))
        canvas.text(figure.entity.name, 17, width=164, topleft=(face.left + 66, face.top + 28))

    def _rows(self, canvas: Canvas, width: float, report: Report, figure: Figure) -> list[Row]:
        text = partial(paragraph, canvas, width)

        def section(title: str, rows: list[Row]) -> list[Row]:
            def draw(canvas: Canvas, rect: FRect) -> None:
                canvas.text(title, 13, LILAC, bottomleft=(rect.left, rect.bottom - 2))

            return [Row(24, draw, heading=True), *rows] if rows else []

        if self._tab == "Now":
            stats = [stat for stat in self._visit.view.stats if stat.name in report.needs]
            needs = [partial(_draw_need, figure, stat, report.needs[stat.name]) for stat in stats]
            rows = section("Goal", [text(report.goal or "Nothing in particular.", 16, face="bold")])
            rows += section("Why", [text(reason, 14, mark="•") for reason in report.why])
            return rows + section("Needs", _in_pairs(needs, 38))
        if self._tab == "Life":
            opinions = sorted(report.opinions, key=lambda opinion: -abs(opinion.liking))
            rows = section("History", [text(report.history or "Nobody knows.")])
            return rows + section("Opinions", [Row(26, partial(_draw_opinion, each)) for each in opinions])
        rows, when, now = [], "", self._visit.view.clock.now()
        weights = sorted(memory.importance for memory in report.memories)
        for memory in sorted(report.memories, key=lambda memory: -memory.time):
            marked = weights[0] < memory.importance >= weights[len(weights) * 4 // 5]
            row = text(memory.text, 14, GOLD if marked else CREAM, mark="★" if marked else "•")
            before, when = when, ago(now - memory.time)
            rows += [row] if when == before else section(when.capitalize(), [row])
        return rows or [text("It remembers nothing yet.")]

    def _read(self, soul: str, report: Report | None) -> None:
        if soul == self._eye.following:
            self.report = report
            if report is None:
                self._eye.let_go()

    def _show(self, tab: str) -> None:
        self._tab, self._pages = tab, Pages()

    def _fold(self) -> None:
        self.folded = not self.folded


def _in_pairs(cells: list[partial[None]], height: float) -> list[Row]:
    def draw(pair: list[partial[None]], canvas: Canvas, rect: FRect) -> None:
        for index, cell in enumerate(pair):
            cell(
                canvas, FRect(rect.left + index * (rect.width / 2 + 7), rect.top, rect.width / 2 - 7, height)
            )

    return [Row(height, partial(draw, cells[at : at + 2])) for at in range(0, len(cells), 2)]


def _draw_need(figure: Figure, stat: StatView, value: float, canvas: Canvas, rect: FRect) -> None:
    name = stat_label(stat)
    canvas.text(name, 13, face="regular", width=rect.width - 44, topleft=rect.topleft)
    canvas.text(amount_text(value), 13, topright=rect.topright)
    if (high := figure.high(stat)) > 0:
        canvas.meter(
            FRect(rect.left, rect.top + 19, rect.width, 13), value / high, parse_color(stat.color, VIOLET)
        )


def _draw_opinion(opinion: Opinion, canvas: Canvas, rect: FRect) -> None:
    emoji, verb, color = feeling(opinion.liking)
    canvas.emoji(emoji, 18, (rect.left + 10, rect.centery))
    canvas.text(f"{verb} {opinion.name}", 14, width=rect.width - 130, midleft=(rect.left + 28, rect.centery))
    canvas.meter(box(96, 13, midright=rect.midright), abs(opinion.liking), color)
