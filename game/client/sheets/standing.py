"""The player's own stats by name, since the portrait has room only for their icons."""

from game.client.canvas import Canvas
from game.client.sheets.pages import Row, paragraph
from game.client.sheets.reading import Reading
from game.client.stats import amount_text, stat_label
from game.client.view import Figure, View
from game.protocol import StatView


def standing(view: View) -> Reading:
    def rows(canvas: Canvas, width: float) -> list[Row]:
        me = view.me
        return [
            paragraph(canvas, width, _line(me, stat), 17)
            for stat in view.stats
            if me and stat.show != "hidden" and (stat.show == "bar" or me.entity.stats.get(stat.name))
        ]

    return Reading(view.me.entity.name if view.me else "", "What the marks under your portrait mean.", rows)


def _line(me: Figure, stat: StatView) -> str:
    value, label = me.entity.stats.get(stat.name, 0.0), stat_label(stat, capital=True)
    if isinstance(value, bool | str):
        return label if value is True else f"{label}: {value}"
    amount = me.number(stat.name)
    most = f" of {amount_text(me.high(stat))}" if stat.show == "bar" else ""
    return f"{label}: {amount_text(round(amount) if most else amount)}{most}"
