"""The action bar: a row of buttons, built from the list that the server sends."""

import math
import time
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import FRect, Surface, Vector2

from game.client.art.colors import CREAM, GOLD, LILAC, NIGHT, WHITE
from game.client.art.shapes import BRIGHT, FRAME, PLAIN, Finish, panel, star
from game.client.art.sprites import accent
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.parameters import AIMED, parameters_of
from game.client.controls.scrolling import Scroll
from game.client.stats import amount_text, stat_mark
from game.client.visit import Visit
from game.protocol import Action

SLOT = 90
_MOST_SLOTS = 9
_NEW_SECONDS = 45


class Bar:
    def __init__(
        self,
        visit: Visit,
        use: Callable[[Action], None],
        describe: Callable[[Action], None],
        open_bag: Callable[[], None],
    ) -> None:
        self._visit, self._use, self._describe, self._open_bag = visit, use, describe, open_bag
        self._known: set[str] | None = None
        self._new: dict[str, float] = {}
        self._sought: str | None = None
        self._scroll = Scroll(sideways=True)
        self._across = self._hidden = 0
        self.shown: list[Action] = []
        self.numbered = False
        """Whether each button shows its key, which means nothing to a player who has no keyboard."""

    @property
    def _first(self) -> int:
        return min(self._hidden, max(0, round(self._scroll.goal / SLOT)))

    def turn(self, pages: int) -> None:
        """From either end it comes round to the other."""
        first = self._first + pages * self._across
        if self._first == (self._hidden if pages > 0 else 0):
            first = 0 if pages > 0 else self._hidden
        self._scroll.go_to(min(self._hidden, max(0, first)) * SLOT)

    def use(self, action: Action) -> None:
        self._new.pop(action.artifact_id, None)
        self._use(action)

    def update(self) -> None:
        ids = [action.artifact_id for action in self._visit.held]
        for artifact_id in ids:
            if self._known is not None and artifact_id not in self._known:
                self._new[artifact_id], self._sought = time.monotonic(), artifact_id
        self._known = set(ids)

    def draw(self, canvas: Canvas, room: FRect) -> None:
        # What opens a sheet is no use in a hurry, so it is the first to be paged out of sight.
        held = sorted(self._visit.held, key=_opens_sheet)
        # Fixtures come last, so that the first number keys keep their meaning as the soul walks past one.
        fixtures = [
            each for each in self._visit.in_slot("bar") if each.near is not None and self._visit.is_near(each)
        ]
        slots = min(_MOST_SLOTS, int((room.width - 24 - TARGET) // SLOT))
        fixtures = fixtures[: max(slots - len(held), 1 if slots < 6 else 2)]
        paged = len(held) + len(fixtures) > slots
        if paged:
            slots = min(_MOST_SLOTS, int((room.width - 24 - 3 * TARGET) // SLOT))
        self._across = max(1, slots - len(fixtures)) if paged else len(held)
        self._hidden = max(0, len(held) - self._across)
        self._seek(held)
        offset = self._scroll.advance(self._hidden * SLOT, SLOT, canvas.lively)
        self.shown = held[self._first : self._first + self._across] + fixtures
        width = (self._across + len(fixtures)) * SLOT + 24 + TARGET * (3 if paged else 1)
        plate = box(width, room.height, midbottom=room.midbottom)
        canvas.panel(plate, FRAME, 24, solid=True)
        row = FRect(plate.left + 10 + TARGET * paged, plate.top - 8, self._across * SLOT, plate.height + 8)
        with canvas.within(row if paged else canvas.area):
            if paged:
                canvas.zone("bar", row.clip(plate), scroll=self._scroll)
            for index in range(max(0, int(offset // SLOT)), len(held))[: self._across + 1]:
                self._draw_button(canvas, row.left + index * SLOT - offset, plate, held[index])
        for index, action in enumerate(fixtures):
            self._draw_button(canvas, row.right + index * SLOT, plate, action)
        bag = FRect(plate.right - 11 - TARGET, plate.top + 11, TARGET, 70)
        if paged:
            canvas.button("bar/back", bag.move_to(left=plate.left + 9), lambda: self.turn(-1), mark="left")
            canvas.button("bar/on", bag.move(-TARGET - 3, 0), lambda: self.turn(1), mark="right")
            for x, count in ((plate.left + 35, self._first), (bag.left - 29, self._hidden - self._first)):
                canvas.text(f"+{count}" if count else "", 13, LILAC, center=(x, bag.bottom + 13))
        canvas.emoji("🎒", 32, canvas.plate("bag", bag, self._open_bag, PLAIN).center)
        canvas.text("Bag", 13, LILAC, center=(bag.centerx, bag.bottom + 13))

    def draw_slot(
        self,
        canvas: Canvas,
        rect: FRect,
        action: Action,
        tap: Callable[[], None],
        swipe: Callable[[int], None],
    ) -> FRect:
        new = time.monotonic() - self._new.get(action.artifact_id, -math.inf) < _NEW_SECONDS
        if new:
            canvas.panel(rect.inflate(8, 8), BRIGHT, 19)
        finish, hold = Finish.of(accent(action.look)), partial(self._describe, action)
        face = canvas.plate(f"use/{action.artifact_id}", rect, tap, finish, 16, hold=hold, swipe=swipe)
        hop = abs(math.sin(canvas.time * 4)) * 4 * new
        canvas.look(action.look, rect.height * 0.66, (face.centerx, face.centery - hop))
        if (wait := self._visit.wait_for(action)) > 0:
            share = wait / max(action.cooldown, wait)
            canvas.screen.blit(
                _sweep(canvas.pixels(face).size, canvas.scale, round(share * 90)), canvas.pixels(face)
            )
            if action.cooldown > 1:
                left = f"{math.ceil(wait)}s" if wait < 100 else f"{min(999, math.ceil(wait / 60))}m"
                canvas.text(left, 20, WHITE, outline=True, center=face.center)
        elif lacking := self._lacking(action):
            canvas.screen.blit(_sweep(canvas.pixels(face).size, canvas.scale, 90), canvas.pixels(face))
            canvas.text(lacking, 15, WHITE, width=face.width, outline=True, center=face.center)
        _draw_name(canvas, rect, action.name, new)
        if new:
            badge = box(46, 20, center=(face.right - 16, face.top - 2))
            canvas.panel(badge, BRIGHT, 10)
            canvas.text("NEW", 11, BRIGHT.words, center=badge.center)
            for index in range(3):
                x, y = face.center + Vector2(rect.height * 0.48, 0).rotate(canvas.time * 110 + index * 120)
                canvas.put(star(canvas.px(14), CREAM), center=(x, y))
        return face

    def _lacking(self, action: Action) -> str:
        """The part of its price that the soul cannot pay, if any."""
        view = self._visit.view
        for stat in view.stats if action.cost else ():
            if (
                view.me
                and stat.show != "hidden"
                and action.cost.get(stat.name, 0) > max(0, view.me.number(stat.name))
            ):
                return f"{amount_text(action.cost[stat.name])} {stat_mark(stat)}"
        return ""

    def _draw_button(self, canvas: Canvas, left: float, plate: FRect, action: Action) -> None:
        rect = FRect(left + 4, plate.top + 11, SLOT - 8, 70)
        face = self.draw_slot(canvas, rect, action, partial(self.use, action), self.turn)
        if self.numbered and action in self.shown:
            number = str(self.shown.index(action) + 1)
            canvas.text(number, 12, outline=True, center=(face.left + 12, face.top + 13))

    def _seek(self, held: list[Action]) -> None:
        ids = [action.artifact_id for action in held]
        if self._sought in ids:
            index, self._sought = ids.index(self._sought), None
            self._scroll.go_to(min(index, max(self._first, index + 1 - self._across)) * SLOT)


def _opens_sheet(action: Action) -> bool:
    return any(parameter.kind not in AIMED for parameter in parameters_of(action)[:1])


def _draw_name(canvas: Canvas, slot: FRect, name: str, new: bool) -> None:
    """Of a long "Wand of Haste" the picture tells the first part. What is still long is set smaller."""
    color = GOLD if new else CREAM

    def fits(text: str) -> bool:
        return canvas.words(text[:40], canvas.type(13, color)).width <= canvas.px(slot.width + 6)

    name = name if fits(name) else name.partition(" of ")[2].removeprefix("the ") or name
    canvas.text(
        name, 13 if fits(name) else 11, color, width=slot.width + 7, center=(slot.centerx, slot.bottom + 13)
    )


@lru_cache(maxsize=32)
def _sweep(size: tuple[int, int], scale: float, steps: int) -> Surface:
    """The shade over a button, which the hand of a clock wipes away in 90 steps."""
    shade = panel(*size, 16 * scale, Finish(NIGHT, NIGHT, NIGHT), 0).copy()
    wedge = Surface(shade.size, pygame.SRCALPHA)
    middle = Vector2(size) / 2
    rim = [middle + Vector2(0, -size[0]).rotate(-4 * steps * part / 12) for part in range(13)]
    pygame.draw.polygon(wedge, (255, 255, 255, 165), [middle, *rim])
    shade.blit(wedge, special_flags=pygame.BLEND_RGBA_MULT)
    return shade
