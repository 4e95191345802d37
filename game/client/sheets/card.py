"""An artifact's card: what it is, does and costs, and how it was made. An offer adds its choices."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect, Vector2

from game.client.art.colors import CREAM, GOLD, LILAC, MINT, ROSE
from game.client.art.shapes import BRIGHT, FRAME, PLAIN, Finish, star
from game.client.art.sprites import accent
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.listing import draw_listing, listing_pages
from game.client.sheets.pages import PAGER, Pages, Row, paragraph
from game.client.sheets.sheet import Sheet
from game.client.stats import amount_text, stat_label
from game.protocol import Action, StatView
from game.protocol.wishing import Making

_HOW = {
    "ready-made": "📦 Ready-made: it came with the world",
    "reused": "♻️ Reused: a tool that the library had",
    "composed": "🧩 Composed: the Game Master joined tools that it had",
    "written": "✍️ Written: the Game Master wrote new code for it",
}
_ENTRANCE_SECONDS = 0.5
_HEAD, _FOOT, _TABS = 150, 64, TARGET + 12
_MOST_CHOICES = 4


@dataclass(frozen=True)
class Choice:
    label: str
    choose: Callable[[], None]
    hint: str = ""


def only_asks(action: Action) -> bool:
    """An offer that is a question, such as a villager's or a trader's, and no gift."""
    return action.slot == "offer" and action.how == "ready-made" and not action.effects


class Card(Sheet):
    def __init__(
        self,
        action: Action,
        stats: list[StatView],
        choices: list[Choice],
        heading: str = "",
        *,
        unasked: bool = False,
    ) -> None:
        """With a `heading` the card celebrates. One that comes `unasked` cannot be answered at once."""
        super().__init__()
        self.action, self.choices = action, choices
        self.making = Making("")
        """Set it when the server has told it. With its source, the card can be turned over."""
        self.note = ""
        self.rivals: Sequence[tuple[Action, Callable[[], None]]] = ()
        """The offers among which one may be taken, each with what turns to its card."""
        self._stats, self._heading = stats, heading
        self._only_asks = only_asks(action)
        self._page: int | None = None  # of the source
        self._pages = Pages()
        self._settles_at = time.monotonic() + _ENTRANCE_SECONDS * unasked

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        width = min(area.width - 24, 680)
        rows = self._rows(canvas, width - 60)
        body = sum(row.height for row in rows) + 2 if self._page is None else 330
        tabs = _TABS * (len(self.rivals) > 1)
        plate = box(width, min(area.height - 20, _HEAD + tabs + body + _FOOT + 32), center=area.center)
        entrance = max(0.0, self._settles_at - time.monotonic()) / _ENTRANCE_SECONDS
        plate.y += 140 * entrance**3 * canvas.lively
        if self._heading and not self._only_asks:
            self._draw_sparkles(canvas, plate)
        canvas.panel(plate, FRAME, 28, solid=True)
        self._draw_head(canvas, plate)
        foot = FRect(plate.left + 20, plate.bottom - _FOOT - 20, width - 40, _FOOT)
        room = FRect(foot.left, plate.top + _HEAD, foot.width, foot.top - plate.top - _HEAD - 12 - tabs)
        if self._page is None:
            self._draw_rows(canvas, room.inflate(-20, 0), rows)
        else:
            draw_listing(canvas, room, self.making.source, self._page)
        # An offer comes unasked, so a tap that was meant for the world must not answer it.
        if not entrance:
            if tabs:
                self._draw_tabs(canvas, FRect(foot.left, foot.top - tabs, foot.width, TARGET))
            self._draw_foot(canvas, foot)
            self._draw_turn(canvas, plate, listing_pages(canvas, room, self.making.source))
            self.draw_close(canvas, plate)

    def _draw_head(self, canvas: Canvas, plate: FRect) -> None:
        action = self.action
        tile = FRect(plate.left + 24, plate.top + 22, 116, 116)
        canvas.panel(tile, Finish.of(accent(action.look)), 26)
        canvas.look(action.look, 84, (tile.centerx, tile.centery + math.sin(canvas.time * 2.5) * 3))
        left, width = tile.right + 18, plate.right - tile.right - 44 - TARGET
        kind = "Charm" if self.making.when else "Artifact"
        canvas.text(self._heading or kind, 15, GOLD, width=width, topleft=(left, tile.top - 2))
        size = 28 if len(action.name) < 22 else 21
        canvas.text(action.name, size, width=width, lines=2, midleft=(left, tile.top + 52))
        how = "" if self._only_asks else _HOW.get(action.how, action.how)
        canvas.text(how, 14, LILAC, face="regular", width=width, lines=2, bottomleft=(left, tile.bottom))

    def _rows(self, canvas: Canvas, width: float) -> list[Row]:
        action, making, line = self.action, self.making, partial(paragraph, canvas, width)
        rows = [line(part[:1].upper() + part[1:], 17) for part in action.description.split("\n")[:4]]
        if making.when:
            rows.append(line(f"Works by itself. {making.when}:", 16, GOLD, "bold"))
        rows += [line(effect, 16, MINT, "bold", "•") for effect in action.effects[:40]]
        if terms := self._terms():
            rows.append(line(terms, 14, GOLD, "bold"))
        if making.replaces:
            rows.append(line(f"Taking it uses up your {making.replaces}.", 15, ROSE, "bold", "⚒️"))
        return [*rows, line(self.note, 15, LILAC)] if self.note else rows

    def _terms(self) -> str:
        action, stats = self.action, {stat.name: stat for stat in self._stats}
        if self._only_asks or self.making.when:
            return ""
        price = " and ".join(
            f"{amount_text(amount)} {stat_label(stats.get(name, StatView(name)))}"
            for name, amount in action.cost.items()
        )
        terms = [f"Costs {price}" if price else "Free to use"]
        if action.cooldown > 0:
            terms.append(f"Ready again after {amount_text(action.cooldown)} s")
        if action.range > 0 and action.slot != "offer" and action.parameters.get("required"):
            terms.append(f"Reaches {amount_text(action.range)} tiles")
        return "   ·   ".join(terms)

    def _draw_rows(self, canvas: Canvas, room: FRect, rows: list[Row]) -> None:
        pager = box(PAGER, TARGET, bottomright=room.bottomright)
        if sum(row.height for row in rows) > room.height:
            room = FRect(room.topleft, (room.width, room.height - TARGET - 4))
        self._pages.draw(canvas, room, rows, pager)

    def _draw_tabs(self, canvas: Canvas, row: FRect) -> None:
        width = (row.width + 8) / len(self.rivals) - 8
        for index, (action, turn) in enumerate(self.rivals):
            here = action.artifact_id == self.action.artifact_id
            finish = Finish.of(accent(action.look)) if here else FRAME
            rect = FRect(row.left + index * (width + 8), row.top, width, row.height)
            face = canvas.plate(f"match/{index}", rect, self.closing(turn), finish, 26)
            canvas.look(action.look, 28, (face.left + 28, face.centery))
            canvas.text(action.name, 14, width=width - 58, lines=2, midleft=(face.left + 48, face.centery))

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        choices = self.choices[:_MOST_CHOICES]
        cell = box((foot.width + 10) / max(1, len(choices)) - 10, foot.height, topright=foot.topright)
        for index, choice in enumerate(choices):
            finish = PLAIN if index else BRIGHT
            face = canvas.plate(f"card/{choice.label}", cell, self.closing(choice.choose), finish)
            label = face.centerx, face.centery - 9 * bool(choice.hint)
            canvas.text(choice.label, 19, finish.words, width=face.width - 10, center=label)
            hint = face.centerx, face.centery + 15
            canvas.text(choice.hint, 12, finish.words, face="regular", width=face.width - 10, center=hint)
            cell = cell.move(-cell.width - 10, 0)

    def _draw_turn(self, canvas: Canvas, plate: FRect, pages: int) -> None:
        if self.making.source:
            following = 0 if self._page is None else self._page + 1 if self._page + 1 < pages else None
            rect = box(TARGET, 62, topright=(plate.right - 14, plate.top + 22 + TARGET))
            face = canvas.plate("card/code", rect, partial(self._turn_to, following), PLAIN)
            canvas.emoji("🃏" if following is None else "📜", 26, (face.centerx, face.top + 22))
            label = {None: "Back", 0: "Code"}.get(following, "More")
            canvas.text(label, 12, center=(face.centerx, face.bottom - 14))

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
