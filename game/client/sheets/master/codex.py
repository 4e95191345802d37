"""The codex: every tool of the world. Only the part of the list that is in view is fetched."""

import time
from collections.abc import Callable
from functools import partial
from typing import get_args

import msgspec
from msgspec.structs import replace
from pygame import FRect

from game.client.art.colors import GOLD, LILAC
from game.client.art.shapes import BRIGHT, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.listing import draw_listing, listing_pages
from game.client.sheets.master.panes import below, split
from game.client.sheets.master.roll import Roll, draw_row
from game.client.sheets.sheet import Sheet
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol.codex import BLOCK, Article, Browsing, Listed, Listing, Ordering, Shelf

_SHELVES = {"all": "All tools", "forged": "Forged here", "ready-made": "Ready-made"}
_ORDERS = {"newest": "Newest", "used": "Most used", "name": "A to Z"}
_HOWS = {
    "ready-made": ("📦", "Ready-made"),
    "written": ("✍️", "Written by the model"),
    "composed": ("🧩", "Composed by the model"),
    "reused": ("♻️", "Reused by the model"),
}


class Codex(Sheet):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__()
        self.total: int | None = None
        self.article: Article | None = None
        self._shell, self._visit = shell, visit
        self._browsing, self._roll = Browsing(), Roll()
        self._blocks: dict[int, list[Listed]] = {}
        self._ask_at = 0.0  # one block is asked for at a time, however fast the list is dragged
        self._chosen = ""
        self._edition = self._page = 0

    def draw(self, canvas: Canvas) -> None:
        plate, listed, chosen = split(canvas)
        sought = f" with “{self._browsing.find}”" if self._browsing.find else ""
        hint = "Opening…" if self.total is None else f"{_many(self.total, 'tool')}{sought}."
        self.draw_plate(canvas, plate, "📖 The codex", hint)
        self._draw_choices(canvas, listed)
        if self.total is None:
            self._fetch(0)
        for index, rect in self._roll.arrange(canvas, below(listed, TARGET + 8), self.total or 0):
            block, place = divmod(index, BLOCK)
            if block not in self._blocks:
                self._fetch(block)
            for each in self._blocks.get(block, [])[place : place + 1]:
                words = _how(each.how)[0], each.name, each.description, _many(each.uses, "use")
                choose = partial(self._choose, each.name)
                draw_row(canvas, f"tool/{each.name}", rect, choose, words, each.name == self._chosen)
        if self.article and self.total:
            self._draw_article(canvas, chosen, self.article)
        elif self.total == 0:
            canvas.text("No such tool yet.", 17, LILAC, face="regular", center=chosen.center)
        self.draw_close(canvas, plate)

    def _draw_choices(self, canvas: Canvas, room: FRect) -> None:
        now, pitch = self._browsing, (room.width + 6) / 3
        shelves, orders = get_args(Shelf), get_args(Ordering)
        shelf = shelves[(shelves.index(now.shelf) + 1) % len(shelves)]
        order = orders[(orders.index(now.order) + 1) % len(orders)]
        find: Callable[[], None] = partial(self._browse, find="") if now.find else self._type
        buttons: tuple[tuple[str, str, Callable[[], None]], ...] = (
            ("shelf", _SHELVES[now.shelf], partial(self._browse, shelf=shelf)),
            ("order", _ORDERS[now.order], partial(self._browse, order=order)),
            ("find", "Show all" if now.find else "🔍 Find", find),
        )
        for index, (name, label, tap) in enumerate(buttons):
            rect = FRect(room.left + index * pitch, room.top, pitch - 6, TARGET)
            finish = BRIGHT if name == "find" and now.find else PLAIN
            canvas.button(f"codex/{name}", rect, tap, label=label, finish=finish, size=15)

    def _draw_article(self, canvas: Canvas, room: FRect, article: Article) -> None:
        entry, edition = article.entry, article.versions[self._edition]
        top = canvas.text(entry.name, 19, GOLD, width=room.width, topleft=room.topleft).bottom + 2
        made = f", {entry.day}" if entry.how != "ready-made" and entry.day else ""
        failed = f", and failed {_many(entry.failures, 'time')}" if entry.failures else ""
        facts = (
            edition.description,
            " ".join(_how(edition.how)) + made * (edition.version == entry.version),
            f"🌠 Wished for by {entry.wisher}" * bool(entry.wisher),
            f"✨ Used {_many(entry.uses, 'time')}{failed}",
            f"🎒 {'; '.join(article.artifacts)}" * bool(article.artifacts),
        )
        for fact in filter(None, facts):
            at = room.left, top
            top = (
                canvas.text(fact[:400], 14, face="regular", width=room.width, lines=2, topleft=at).bottom + 2
            )
        paper = FRect(room.left, top + 4, room.width, room.bottom - top - TARGET - 12)
        pages = listing_pages(canvas, paper, edition.source)
        self._page %= pages
        draw_listing(canvas, paper, edition.source, self._page)
        canvas.zone("source", paper, swipe=self._turn)
        left, right = (box(240, TARGET, **{at: getattr(room, at)}) for at in ("bottomleft", "bottomright"))
        version = f"Version {edition.version} of {entry.version}"
        _draw_stepper(canvas, "version", left, version, self._revise if len(article.versions) > 1 else None)
        if pages > 1:
            _draw_stepper(canvas, "page", right, f"Page {self._page + 1} of {pages}", self._turn)

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _revise(self, versions: int) -> None:
        if self.article:
            self._edition, self._page = (self._edition + versions) % len(self.article.versions), 0

    def _type(self) -> None:
        self._shell.open(
            Typing(self._shell.gui, "Find a tool", lambda text: self._browse(find=text), verb="Find")
        )

    def _browse(self, **changes: str) -> None:
        self._browsing = replace(self._browsing, **changes)
        self.total, self._blocks, self._ask_at, self._chosen = None, {}, 0.0, ""
        self._roll.rewind()

    def _fetch(self, block: int) -> None:
        def fetched(listing: Listing | None) -> None:
            if listing and asked is self._browsing:
                self.total, self._blocks[block], self._ask_at = listing.total, listing.entries, 0.0
                if listing.entries and not self._chosen:
                    self._choose(listing.entries[0].name)

        if time.monotonic() >= self._ask_at:
            asked, self._ask_at = self._browsing, time.monotonic() + 5
            self._visit.fetch(
                "codex", Listing, fetched, **msgspec.to_builtins(replace(asked, start=block * BLOCK))
            )

    def _choose(self, name: str) -> None:
        def fetched(article: Article | None) -> None:
            if article and article.versions and name == self._chosen:
                self.article, self._edition, self._page = article, len(article.versions) - 1, 0

        self._chosen = name
        self._visit.fetch("tool", Article, fetched, tool=name)


def _draw_stepper(
    canvas: Canvas, name: str, rect: FRect, label: str, step: Callable[[int], None] | None
) -> None:
    for way, mark, at, by in (("back", "left", "topleft", -1), ("on", "right", "topright", 1)):
        button = box(TARGET, TARGET, **{at: getattr(rect, at)})
        canvas.button(f"{name}/{way}", button, step and partial(step, by), mark=mark)
    canvas.text(label, 14, LILAC, width=rect.width - 2 * TARGET - 4, center=rect.center)


def _how(how: str) -> tuple[str, str]:
    return _HOWS.get(how, ("🔧", how.capitalize()))


def _many(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
