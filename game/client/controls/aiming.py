"""Pointing an action at an entity, a tile or a direction, by finger, keys or gamepad."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect, Surface, Vector2

from game.client.art.colors import GOLD, INK, WHITE, Rgb, css
from game.client.art.shapes import FRAME, arrow, hoop, stamp, svg
from game.client.canvas import Canvas
from game.client.controls.acting import Acting, Question
from game.client.controls.presses import ARROWS, Press
from game.client.controls.walking import STILL, compass
from game.client.motion import Point, tile_at
from game.client.stage.stage import Stage
from game.client.view import Figure
from game.client.visit import Visit

_MARK: Rgb = (170, 250, 255)
_PROMPTS = {"entity": "Tap a target", "tile": "Tap a place", "direction": "Tap a direction"}
_COMPASS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_MOST_MARKED = 30


class Aiming:
    def __init__(self, visit: Visit, acting: Acting, stage: Stage) -> None:
        self._visit, self._acting, self._stage = visit, acting, stage
        self._question: Question | None = None
        self._targets: list[Figure] = []
        self._chosen: Figure | None = None
        self._offset = (1, 0)  # the tile or the direction that keys have chosen
        self._by_keys = False

    @property
    def named(self) -> set[str]:
        return {figure.entity.id for figure in self._targets[:_MOST_MARKED]}

    def update(self) -> None:
        question, me = self._acting.aiming, self._visit.view.me
        if question is not self._question:
            self._question, self._chosen = question, None
            self._offset = (1 if me and me.right else -1, 0)
            self._by_keys = False
        if question and me:
            self._stage.cast.hold_up(me, question.action.look.emoji, self._stage.now, swing=False)
        wanted = question and question.parameter.kind == "entity"
        self._targets = self._acting.targets(question) if question and wanted else []
        if self._chosen not in self._targets:
            self._chosen = next(iter(self._targets), None)

    def tap(self, pixel: Point) -> None:
        question, me = self._acting.aiming, self._visit.view.me
        if question is None or me is None:
            return
        point, among = self._stage.camera.to_world(pixel), question.parameter.among
        others = [each for each in self._visit.view.figures.values() if among in ("", each.entity.kind)]
        if question.parameter.kind == "direction":
            if (direction := compass(Vector2(point) - (me.x, me.y))) != STILL:
                self._acting.answer(question, list(direction))
        elif question.parameter.kind == "tile":
            self._acting.aim_at(question, tile_at(point))
        elif target := self._stage.cast.under(pixel, self._targets) or self._stage.cast.under(pixel, others):
            self._acting.aim_at(question, target)
        else:
            self._visit.notify("Tap a target, or cancel.", "refused")

    def handle(self, press: Press) -> None:
        self.update()
        question, me = self._question, self._visit.view.me
        if question is None or me is None:
            return
        kind, (across, down) = question.parameter.kind, ARROWS.get(press, (0, 0))
        self._by_keys = True
        if press is Press.BACK:
            self._acting.cancel()
        elif kind == "entity" and self._chosen:
            if press is Press.CONFIRM:
                self._acting.answer(question, self._chosen.entity.id)
            else:
                step = across + down + (press is Press.NEXT)
                self._chosen = self._targets[(self._targets.index(self._chosen) + step) % len(self._targets)]
        elif kind == "direction" and (press in ARROWS or press is Press.CONFIRM):
            self._acting.answer(question, list(ARROWS.get(press, self._offset)))
        elif kind == "tile":
            offset = self._offset[0] + across, self._offset[1] + down
            tile = me.tile[0] + offset[0], me.tile[1] + offset[1]
            if press is Press.CONFIRM:
                self._acting.aim_at(question, tile)
            elif self._acting.in_range(question.action, tile):
                self._offset = offset

    def mark_ground(self, screen: Surface) -> None:
        question, me, camera = self._question, self._visit.view.me, self._stage.camera
        if question is None or me is None:
            return
        tile, kind = camera.tile, question.parameter.kind
        if kind != "direction" and 0 < question.action.range * tile < max(camera.size) / 2:
            stamp(screen, _reach(question.action.range, tile, kind == "tile"), *camera.to_screen(*me.tile))
        if kind == "tile" and self._by_keys:
            cursor = camera.to_screen(me.tile[0] + self._offset[0], me.tile[1] + self._offset[1])
            stamp(screen, hoop(tile, tile, WHITE, tile / 20), *cursor)
        for figure in self._targets[:_MOST_MARKED]:
            if placed := self._stage.cast.placed.get(figure.entity.id):
                width = max(round(tile * 1.3), round(placed.rect.width * 1.15))
                stamp(screen, hoop(width, width * 2 // 5, _MARK, tile / 18, 0.12), *placed.foot)

    def draw(self, canvas: Canvas, banner: FRect) -> None:
        question, me, camera = self._question, self._visit.view.me, self._stage.camera
        if question is None or me is None:
            return
        bounce = math.sin(canvas.time * 6) * 0.07
        for figure in self._targets[:_MOST_MARKED]:
            if placed := self._stage.cast.placed.get(figure.entity.id):
                chosen = figure is self._chosen
                pointer = arrow(
                    round(camera.tile * (0.75 if chosen else 0.55)), 90, GOLD if chosen else _MARK
                )
                stamp(
                    canvas.screen,
                    pointer,
                    placed.rect.centerx,
                    placed.rect.top - camera.tile * (0.3 + bounce),
                )
        if question.parameter.kind == "direction":
            for direction in _COMPASS:
                x, y = Vector2(direction).normalize() * (1.7 + bounce) + (me.x, me.y - 0.15)
                pointer = arrow(round(camera.tile * 0.8), round(Vector2(direction).as_polar()[1]), _MARK)
                stamp(canvas.screen, pointer, *camera.to_screen(x, y))
        draw_prompt(canvas, banner, question, self._acting.cancel)


def draw_prompt(canvas: Canvas, banner: FRect, question: Question, cancel: Callable[[], None]) -> None:
    canvas.panel(banner, FRAME, 20, solid=True)
    canvas.look(question.action.look, 40, (banner.left + 36, banner.centery))
    left, width = banner.left + 66, banner.width - 200
    canvas.text(question.action.name, 13, GOLD, width=width, topleft=(left, banner.top + 10))
    canvas.text(_PROMPTS[question.parameter.kind], 19, width=width, topleft=(left, banner.top + 27))
    button = FRect(banner.right - 124, banner.top + 8, 116, banner.height - 16)
    canvas.button("aim/cancel", button, cancel, label="Cancel")


@lru_cache(maxsize=2)
def _reach(tiles: float, tile: int, squares: bool) -> Surface:
    """Everything within range of the tile in the middle."""
    if not squares:
        side = round((2 * tiles + 0.6) * tile)
        return hoop(side, side, _MARK, tile / 26, 0.06)
    steps = range(-int(tiles), int(tiles) + 1)
    image = Surface((len(steps) * tile,) * 2, pygame.SRCALPHA)
    shape = f'<rect x="3" y="3" width="42" height="42" rx="9" fill="{css(_MARK)}"'
    # Edged dark and then light, to show on pale ground by day as well as by night.
    square = svg(
        f'{shape} fill-opacity="0" stroke="{css(INK)}" stroke-opacity=".35" stroke-width="4"/>'
        f'{shape} fill-opacity=".13" stroke="{css(_MARK)}" stroke-width="1.6"/>',
        (48, 48),
        tile / 48,
    )
    inside = [(x, y) for x in steps for y in steps if math.hypot(x, y) <= tiles]
    image.fblits([(square, ((x - steps[0]) * tile, (y - steps[0]) * tile)) for x, y in inside])
    return image
