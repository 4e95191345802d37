"""An artifact's card: what it is, does and costs, and how it was made. An offer adds its choices."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect, Surface, Vector2

from game.client.art.colors import CREAM, GOLD, LILAC, MINT
from game.client.art.shapes import BRIGHT, FRAME, PLAIN, Finish, star
from game.client.art.sprites import accent
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.listing import draw_listing, listing_pages
from game.client.hud.status import stat_mark
from game.client.sheets.sheet import Sheet
from game.client.stage.effects import amount_text
from game.protocol import Action, StatView

_HOW = {
    "ready-made": "📦 Ready-made: it came with the world",
    "reused": "♻️ Reused: the Game Master chose a tool that it had",
    "composed": "🧩 Composed: the Game Master joined tools that it had",
    "written": "✍️ Written: the Game Master wrote new code for it",
}
_ENTRANCE_SECONDS = 0.5
_HEAD, _FOOT = 156, 60
_MOST_EFFECTS, _MOST_CHOICES = 6, 4


@dataclass(frozen=True)
class Choice:
    label: str
    choose: Callable[[], None]


class Card(Sheet):
    def __init__(
        self,
        action: Action,
        stats: list[StatView],
        choices: list[Choice],
        heading: str = "",
        source: str = "",
    ) -> None:
        """With a `heading` the card celebrates. With `source` it can be turned over to show the code."""
        super().__init__()
        self.action = action
        self._stats, self._choices, self._heading, self._source = stats, choices, heading, source
        self._only_asks = action.slot == "offer" and action.how == "ready-made" and not action.effects
        self._page: int | None = None
        self._settles_at = time.monotonic() + _ENTRANCE_SECONDS * bool(heading)

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        width = min(area.width - 24, 640)
        rows = self._rows(canvas, width - 60)
        body = sum(row.height / canvas.scale + 7 for row in rows) if self._page is None else 330
        plate = box(width, min(area.height - 20, _HEAD + body + _FOOT + 32), center=area.center)
        entrance = max(0.0, self._settles_at - time.monotonic()) / _ENTRANCE_SECONDS
        plate.y += 140 * entrance**3 * canvas.lively
        if self._heading:
            self._draw_sparkles(canvas, plate)
        canvas.panel(plate, FRAME, 28, solid=True)
        self._draw_head(canvas, plate)
        foot = FRect(plate.left + 20, plate.bottom - _FOOT - 20, width - 40, _FOOT)
        room = FRect(foot.left, plate.top + _HEAD, foot.width, foot.top - plate.top - _HEAD - 12)
        pages = listing_pages(canvas, room, self._source)
        if self._page is None:
            top = room.top
            for row in rows:
                if top + row.height / canvas.scale <= room.bottom + 6:
                    top = canvas.put(row, topleft=(room.left + 10, top)).bottom + 7
        else:
            draw_listing(canvas, room, self._source, self._page)
        # An offer comes unasked, so a tap that was meant for the world must not answer it.
        if not entrance:
            self._draw_foot(canvas, foot, pages)
            self.draw_close(canvas, plate)

    def _draw_head(self, canvas: Canvas, plate: FRect) -> None:
        action = self.action
        tile = FRect(plate.left + 24, plate.top + 22, 116, 116)
        canvas.panel(tile, Finish.of(accent(action.look)), 26)
        canvas.look(action.look, 84, (tile.centerx, tile.centery + math.sin(canvas.time * 2.5) * 3))
        left, width = tile.right + 18, plate.right - tile.right - 30 - TARGET
        canvas.text(self._heading or "Artifact", 15, GOLD, width=width, topleft=(left, tile.top - 2))
        size = 28 if len(action.name) < 22 else 21
        canvas.text(action.name, size, width=width, lines=2, midleft=(left, tile.top + 54))
        how = "" if self._only_asks else _HOW.get(action.how, action.how)
        canvas.text(how, 14, LILAC, face="regular", width=width + TARGET, bottomleft=(left, tile.bottom))

    def _rows(self, canvas: Canvas, width: float) -> list[Surface]:
        action, marks = self.action, {stat.name: stat_mark(stat) for stat in self._stats}
        price = " and ".join(
            f"{amount_text(amount)} {marks.get(name, '').removesuffix(name)}{name}"
            for name, amount in action.cost.items()
        )
        terms = [f"Costs {price}" if price else "" if self._only_asks else "Free to use"]
        if action.cooldown > 0:
            terms.append(f"Ready again after {amount_text(action.cooldown)} s")
        if action.range > 0:
            terms.append(f"Reaches {amount_text(action.range)} tiles")
        return [
            canvas.words(action.description, canvas.type(17, CREAM, "regular"), width, 3),
            *(
                canvas.words(f"•  {effect}", canvas.type(16, MINT), width, 2)
                for effect in action.effects[:_MOST_EFFECTS]
            ),
            canvas.words("   ·   ".join(filter(None, terms)), canvas.type(14, GOLD), width, 2),
        ]

    def _draw_foot(self, canvas: Canvas, foot: FRect, pages: int) -> None:
        choices = self._choices[:_MOST_CHOICES]
        count = len(choices) + bool(self._source)
        cell = box((foot.width + 10) / max(1, count) - 10, foot.height, topright=foot.topright)
        for index, choice in enumerate(choices):
            finish = PLAIN if index else BRIGHT
            canvas.button(
                f"card/{choice.label}",
                cell,
                self.closing(choice.choose),
                label=choice.label,
                finish=finish,
                size=19,
            )
            cell = cell.move(-cell.width - 10, 0)
        if self._source:
            following = 0 if self._page is None else self._page + 1 if self._page + 1 < pages else None
            label = {None: "‹  Back", 0: "📜 See the code"}.get(following, "More code  ›")
            canvas.button("card/code", cell, lambda: self._turn_to(following), label=label)

    def _turn_to(self, page: int | None) -> None:
        self._page = page

    def _draw_sparkles(self, canvas: Canvas, plate: FRect) -> None:
        for index in range(44):
            age = (canvas.time * 0.22 + index * 0.381) % 1
            out = Vector2(0.95 + age * 0.75, 0).rotate(index * 137.5).elementwise() * Vector2(plate.size) / 2
            size = canvas.px((14 + index % 4 * 7) * math.sin(age * math.pi))
            canvas.put(
                star(size, (GOLD, CREAM, LILAC)[index % 3]),
                center=(plate.centerx + out.x, plate.centery + out.y),
            )
