"""What a sleep came to: both scores, the loss curve, the lessons, and each wish of the exam."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.client.art.colors import CREAM, GOLD, LILAC, MINT, ROSE, SKY, VIOLET
from game.client.art.shapes import INSET
from game.client.canvas import Canvas
from game.client.hud.master import bedtime
from game.client.sheets.menu import Option
from game.client.sheets.pages import Row, paragraph
from game.client.sheets.reading import Reading
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol.sleep import Marked, WakingReport
from game.protocol.waking import public_name

_MOST_TOOLS, _MOST_MARKS = 30, 200
_COLUMN = 46


def show_report(shell: Shell, visit: Visit) -> None:
    def show(report: WakingReport | None) -> None:
        if report:
            shell.open(_sheet(visit, report))

    visit.fetch("wakingReport", WakingReport, show)


def go_back(visit: Visit) -> None:
    visit.command("wake", model=bedtime(visit).before)
    visit.notify("Back to the old model. The new one is still among the models.", "done")


def _sheet(visit: Visit, report: WakingReport) -> Reading:
    title = "☀️ The Game Master woke wiser" if report.adopted else "🌥️ The Game Master woke no wiser"
    in_use = visit.master is not None and public_name(report.model) == visit.master.model
    buttons = [Option("Play on", lambda: None, bright=True)]
    if not report.adopted:
        hint = "The new model did no better in the exam, so the old one stays."
    elif in_use:
        hint = "The new model did better in the exam, and is in use. The old one is kept."
        buttons.append(Option("Go back to the old", partial(go_back, visit)))
    else:
        hint = "The new model did better in the exam, but another is in use now."
        buttons.append(Option("Use the new model", partial(visit.command, "wake", model=report.model)))
    return Reading(title, hint, partial(_rows, report), *buttons)


def _rows(report: WakingReport, canvas: Canvas, width: float) -> list[Row]:
    line = partial(paragraph, canvas, width)

    def heading(words: str) -> Row:
        return line(words, 17, GOLD, "bold")._replace(heading=True)

    minutes = max(1, round(report.training_seconds / 60))
    rows = [
        Row(176, partial(_draw_summary, report)),
        heading("What it learned"),
        line(f"{report.weights} spent {minutes} min on a course of these lessons:", 15),
        *(Row(23, partial(_draw_origin, *each)) for each in list(report.lessons.items())[:12]),
    ]
    if report.tools:
        more = f", and {len(report.tools) - _MOST_TOOLS} more" * (len(report.tools) > _MOST_TOOLS)
        names = ", ".join(name.removeprefix("wished_") for name in report.tools[:_MOST_TOOLS])
        rows.append(line(f"Tools made in {report.world}: {names}{more}.", 15, SKY))
    rows.append(Row(36, _draw_exam_heading, heading=True))
    gains_first = sorted(report.exam[:_MOST_MARKS], key=lambda each: (each.old == each.new, not each.new))
    for each in gains_first:
        words = paragraph(canvas, width - 2 * _COLUMN - 8, each.request, 14)
        rows.append(Row(words.height + 2, partial(_draw_marks, each, words)))
    return rows


def _draw_panel(canvas: Canvas, rect: FRect, caption: str) -> None:
    canvas.panel(rect, INSET, 14)
    canvas.text(caption, 13, LILAC, width=rect.width - 28, topleft=(rect.x + 14, rect.y + 10))


def _draw_summary(report: WakingReport, canvas: Canvas, rect: FRect) -> None:
    scores = FRect(rect.topleft, (rect.width * 0.42, rect.height - 12))
    _draw_panel(canvas, scores, "Wishes granted in the exam")
    better = MINT if report.adopted else ROSE
    bars = ("Old model", report.old_score, VIOLET), ("New model", report.new_score, better)
    for index, (label, score, color) in enumerate(bars):
        bar = FRect(scores.left + 14, scores.top + 66 + 60 * index, scores.width - 28, 18)
        canvas.text(label, 15, bottomleft=(bar.left, bar.top - 4))
        canvas.text(f"{score} of {len(report.exam)}", 20, GOLD, bottomright=(bar.right, bar.top - 2))
        pygame.draw.rect(
            canvas.screen, INSET.edge, canvas.pixels(bar.inflate(2, 2)), border_radius=canvas.px(10)
        )
        canvas.meter(bar, score / max(1, len(report.exam)), color)
    chart = FRect(scores.right + 10, scores.top, rect.right - scores.right - 10, scores.height)
    _draw_panel(canvas, chart, "Loss: the lower, the better it knows its lessons")
    plot = FRect(chart.left + 44, chart.top + 42, chart.width - 60, chart.height - 68)
    canvas.text(f"{report.steps:,} steps", 12, LILAC, face="regular", midtop=(plot.centerx, plot.bottom + 4))
    if report.losses:
        _draw_curve(canvas, plot, report.losses)


def _draw_curve(canvas: Canvas, plot: FRect, losses: Sequence[float]) -> None:
    top, area = max(*losses, 0.01), canvas.pixels(plot)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        pygame.draw.line(canvas.screen, INSET.edge, (area.left, canvas.px(y)), (area.right, canvas.px(y)))
        canvas.text(f"{share * top:.1f}", 12, LILAC, face="regular", midright=(plot.left - 6, y))
    stride = area.width / max(1, len(losses) - 1)
    points = [
        (area.left + at * stride, area.bottom - loss / top * area.height) for at, loss in enumerate(losses)
    ]
    for lift in range(canvas.px(2) if len(points) > 1 else 0):
        pygame.draw.aalines(canvas.screen, GOLD, False, [(x, y - lift) for x, y in points])
    pygame.draw.aacircle(canvas.screen, CREAM, points[-1], canvas.px(4))
    x, y = (pixels / canvas.scale for pixels in points[-1])
    canvas.text(f"{losses[-1]:.2f}", 13, outline=True, bottomright=(max(x + 6, plot.left + 36), y - 6))


def _draw_origin(origin: str, count: int, canvas: Canvas, rect: FRect) -> None:
    canvas.text(f"{count:,}", 15, topright=(rect.left + 64, rect.top))
    canvas.text(origin, 15, LILAC, face="regular", width=rect.width - 76, topleft=(rect.left + 76, rect.top))


def _draw_exam_heading(canvas: Canvas, rect: FRect) -> None:
    canvas.text("The exam: wishes that it was not taught", 17, GOLD, bottomleft=(rect.left, rect.bottom - 5))
    for label, column in (("old", 1.5), ("new", 0.5)):
        canvas.text(label, 14, LILAC, midbottom=(rect.right - column * _COLUMN, rect.bottom - 6))


def _draw_marks(marked: Marked, words: Row, canvas: Canvas, rect: FRect) -> None:
    words.draw(canvas, rect)
    for passed, column in ((marked.old, 1.5), (marked.new, 0.5)):
        at = rect.right - column * _COLUMN, rect.top + 10
        if passed:
            canvas.emoji("✅", 18, at)
        else:
            canvas.text("–", 14, LILAC, center=at)
