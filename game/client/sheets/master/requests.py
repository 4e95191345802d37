"""The debug panel: each request to the model as it runs. It asks the server only while it is open."""

import time
from functools import partial

from pygame import FRect

from game.client.art.colors import CREAM, LILAC, ROSE
from game.client.art.shapes import BRIGHT, INSET
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.master import errand
from game.client.sheets.master.panes import below, draw_tabs, split, typescript
from game.client.sheets.master.roll import Roll, draw_row
from game.client.sheets.pages import PAGER, Pages
from game.client.sheets.sheet import Sheet
from game.client.visit import Visit
from game.protocol.waking import Exchange

_EVERY = 0.25  # seconds
_MARKS = {"running": "💭", "answered": "✅", "failed": "⚠️", "cancelled": "✋"}
_TABS = {
    "Reply": ("reply", "Nothing has been written."),
    "Prompt": ("prompt", "Nothing has been sent."),
    "Tools": ("retrieved", "No tools were retrieved for this request."),
    "Trial": ("trial", "Nothing of this reply was tried."),
}


class Requests(Sheet):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.exchanges: list[Exchange] = []
        self.shown: Exchange | None = None
        self._visit = visit
        self._picked: int | None = None  # with none, it follows the latest
        self._tab = "Reply"
        self._roll, self._pages = Roll(), Pages()
        self._due = 0.0

    def draw(self, canvas: Canvas) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 20 * _EVERY  # in case no answer comes
            self._visit.fetch("requests", list[Exchange], self._listed)
        plate, listed, chosen = split(canvas)
        tokens = sum(each.prompt_tokens + each.reply_tokens for each in self.exchanges)
        hint = f"The latest {len(self.exchanges)}, with {tokens:,} tokens. Only the host sees them."
        self.draw_plate(canvas, plate, "🔍 Requests to the model", hint if self.exchanges else "None yet.")
        for index, rect in self._roll.arrange(canvas, listed, len(self.exchanges)):
            each = self.exchanges[index]
            words = (
                _MARKS[each.state],
                f"{each.number}. {errand(each.caller)}",
                each.gist,
                f"{each.seconds} s",
            )
            is_shown = self.shown is not None and self.shown.number == each.number
            draw_row(
                canvas, f"request/{each.number}", rect, partial(self._pick, each.number), words, is_shown
            )
        if self.shown:
            self._draw_exchange(canvas, chosen, self.shown)
        else:
            waiting = "Wishes, talk and all else that the Game Master asks of its model will appear here."
            canvas.text(waiting, 17, LILAC, face="regular", width=460, lines=3, center=plate.center)
        self.draw_close(canvas, plate)

    def _draw_exchange(self, canvas: Canvas, room: FRect, shown: Exchange) -> None:
        room = draw_tabs(canvas, room, list(_TABS), self._tab, self._turn_to)
        costs = f"{shown.seconds} s · {shown.prompt_tokens:,} tokens read · {shown.reply_tokens:,} written"
        canvas.text(costs, 14, width=room.width, topleft=room.topleft)
        color = ROSE if shown.state == "failed" else LILAC
        verdict, at = shown.verdict or shown.model, (room.left, room.top + 21)
        canvas.text(verdict, 13, color, face="regular", width=room.width, lines=2, topleft=at)
        room = below(room, 60)
        paper = FRect(room.topleft, (room.width, room.height - TARGET - 8))
        canvas.panel(paper, INSET, 10)
        field, nothing = _TABS[self._tab]
        text, inside = getattr(shown, field), paper.inflate(-36, -16).move(-6, 0)
        if not text:
            canvas.text(nothing, 15, CREAM, face="regular", width=inside.width, center=inside.center)
        if shown.state == "running" and field == "reply":
            self._pages.page = len(text)  # the last
        pager = box(PAGER, TARGET, bottomleft=room.bottomleft)
        self._pages.draw(canvas, inside, typescript(canvas, inside.width, text), pager)
        if self._picked is not None:
            follow = box(210, TARGET, bottomright=room.bottomright)
            canvas.button(
                "follow", follow, partial(self._pick, None), label="Follow the latest", finish=BRIGHT
            )

    def _pick(self, number: int | None) -> None:
        self._picked, self._due = number, 0.0
        if number is None:
            self._roll.rewind()

    def _turn_to(self, tab: str) -> None:
        self._tab, self._pages = tab, Pages()

    def _listed(self, exchanges: list[Exchange] | None) -> None:
        if exchanges is None:
            return
        self.exchanges = exchanges
        if number := self._picked or next((each.number for each in exchanges), None):
            self._visit.fetch("request", Exchange, self._read, number=number)
        else:
            self._read(None)

    def _read(self, exchange: Exchange | None) -> None:
        self._due = time.monotonic() + _EVERY
        if exchange and self.shown and exchange.number != self.shown.number:
            self._pages = Pages()
        self.shown = exchange or self.shown
