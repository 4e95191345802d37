"""A world being made around its players: what the Game Master is writing, and what has appeared."""

import math
from collections import Counter

from pygame import FRect

from game.client.addon import Addon, Badge, MenuEntry
from game.client.art.colors import CREAM, GOLD, LILAC, MINT, ROSE, VIOLET
from game.client.art.shapes import BRIGHT, FRAME, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.layout import Layout
from game.client.hud.listing import draw_listing
from game.client.sheets.master.home import about_master
from game.client.sheets.menu import Menu, Option
from game.client.sheets.pages import Row, paragraph
from game.client.sheets.reading import Reading
from game.protocol.creating import FEED, Made, Making

_WIDTH, _HEADER, _LINE, _LISTING = 370, 66, 26, 110
_LABELS = {"designed": "its own idea", "written": "written by the model", "reused": "copied from an example"}


class MakingPanel(Addon):
    _folded = False
    _watched = False  # a world that was finished before this visit shows no panel

    @property
    def _making(self) -> Making | None:
        return self.visit.latest(FEED, Making)

    @property
    def _spread(self) -> bool:
        """It gives its place to a wish, and would hide targets."""
        forging = self.visit.forging
        wishing = self.visit.in_slot("offer") or (forging and forging.stage not in ("granted", "refused"))
        return self._watched and not (self._folded or wishing or self.acting.aiming)

    def update(self, seconds: float) -> None:
        self._watched |= self._making is not None and self._making.state != "finished"

    def entries(self) -> list[MenuEntry]:
        return [MenuEntry("🌍", "How it was made", self._show_all)] if self._making else []

    def badges(self) -> list[Badge]:
        making = self._making
        if making is None or making.state == "finished" or self._spread:
            return []
        return [Badge("making", "🌍", f"{_title(making)} · {making.progress:.0%}", self._toggle)]

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        if (making := self._making) is None or not self._spread:
            return
        room, working = layout.forge, making.state == "working"
        top, width = self.free_from, min(_WIDTH, room.width)
        style = canvas.type(13, ROSE if making.note else CREAM, "regular")
        words = canvas.words(self._explanation(making), style, width - 32, 1 if working else 4)
        writes = working and bool(making.text or any(made.how == "designed" for made in making.made))
        middle = _LISTING * writes + words.height / canvas.scale + 6
        fixed = _HEADER + middle + TARGET + 14
        recent = making.made[::-1][: max(1, min(3, int((room.bottom - top - fixed) // _LINE)))][::-1]
        plate = FRect(room.left, top, width, fixed + _LINE * len(recent))
        canvas.panel(plate, FRAME, 18, solid=True)
        canvas.emoji("🌍", 38, (plate.left + 35, plate.top + 34 + math.sin(canvas.time * 4) * 2 * working))
        canvas.text(_title(making), 16, GOLD, width=width - 80, topleft=(plate.left + 64, plate.top + 11))
        canvas.meter(FRect(plate.left + 64, plate.top + 39, width - 80, 14), making.progress, VIOLET)
        top += _HEADER
        if writes:
            draw_listing(
                canvas, FRect(plate.left + 12, top, width - 24, _LISTING - 4), making.text, cursor=True
            )
        canvas.put(words, topleft=(plate.left + 16, top + _LISTING * writes))
        for index, made in enumerate(recent):
            _draw_line(canvas, FRect(plate.left + 14, top + middle + index * _LINE, width - 28, _LINE), made)
        left = box(width / 2 - 17, TARGET, bottomleft=(plate.left + 12, plate.bottom - 12))
        label, act = "See all", self._show_all
        if wakes := making.state == "waiting" and self.visit.host:
            label, act = "Wake it…", self._offer_ways_on
        canvas.button("making/more", left, act, label=label, size=15, finish=BRIGHT if wakes else PLAIN)
        away = "Close" if making.state == "finished" else "Fold away"
        canvas.button("making/fold", left.move_to(right=plate.right - 12), self._toggle, label=away, size=15)

    def _explanation(self, making: Making) -> str:
        master = self.visit.master
        if making.state == "finished":
            return _tally(making)
        if making.state == "working":
            return making.note and f"The last try failed: {making.note}"
        if master and master.state == "loading":
            return "It begins as soon as the model is ready. You can walk about meanwhile."
        return making.note or "It needs a model to make this world, and none is awake."

    def _toggle(self) -> None:
        self._folded = not self._folded

    def _offer_ways_on(self) -> None:
        options = [
            Option("Wake the Game Master", lambda: about_master(self.shell, self.visit), bright=True),
            Option(
                "Finish without it",
                lambda: self.visit.command("finishWorld"),
                "What is left is made of ready-made parts, which know nothing of your theme.",
            ),
        ]
        self.shell.open(Menu(self.shell.gui, "This world is not finished", options))

    def _show_all(self) -> None:
        if (opened := self._making) is None:
            return

        def rows(canvas: Canvas, width: float) -> list[Row]:
            own_first = sorted((self._making or opened).made, key=lambda made: made.kind == "tools")
            return [row for made in own_first for row in _rows(canvas, width, made)]

        saves = [Option("Save as a world file", self._export)] * (
            self.visit.host and opened.state == "finished"
        )
        self.shell.open(Reading(f"🌍 {opened.theme}", _tally(opened), rows, *saves))

    def _export(self) -> None:
        def told(path: str | None) -> None:
            if path:
                note = (
                    f"{path}\n\nShare its whole folder. Anyone can play it with --prompt, and needs no model."
                )
                done = [Option("Done", lambda: None, bright=True)]
                self.shell.open(Menu(self.shell.gui, "Saved as a world file", done, note))

        self.visit.fetch("exportWorld", str, told)


def _title(making: Making) -> str:
    return "The making waits" if making.state == "waiting" else making.doing


def _tally(making: Making) -> str:
    tools = Counter(made.how for made in making.made if made.kind == "tool")
    return f"The model wrote {tools['written']} of this world's {tools.total()} own tools."


def _draw_line(canvas: Canvas, rect: FRect, made: Made) -> None:
    canvas.emoji(made.emoji, 22, (rect.left + 12, rect.centery))
    color = MINT if made.how in ("written", "designed") else LILAC
    label = f"{made.kind} · {made.how}".removesuffix(" · designed")
    edge = canvas.text(label, 12, color, face="regular", midright=rect.midright).left
    canvas.text(made.name, 14, width=edge - rect.left - 38, midleft=(rect.left + 30, rect.centery))


def _rows(canvas: Canvas, width: float, made: Made) -> list[Row]:
    heading = f"{made.name} · {made.kind}, {_LABELS.get(made.how, made.how)}"
    name = paragraph(canvas, width, heading, 16, GOLD, "bold", made.emoji)._replace(heading=True)
    return [name, paragraph(canvas, width, made.detail[:1].upper() + made.detail[1:], 16, mark=" ")]
