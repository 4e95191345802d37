"""Overseeing: the stage with a free camera, and what touches and keys do to it."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from game.client.art.colors import CREAM
from game.client.art.shapes import FRAME, hoop, stamp
from game.client.art.sprites import is_person
from game.client.canvas import Canvas, box
from game.client.controls.acting import Acting
from game.client.controls.aiming import draw_prompt
from game.client.controls.presses import ARROWS, Press
from game.client.controls.walking import STILL, Walking, compass
from game.client.hud.chronicle import draw_chronicle
from game.client.hud.master import draw_master
from game.client.hud.notices import draw_notices
from game.client.hud.status import draw_place
from game.client.motion import Point, tile_at
from game.client.overseer.desk import Power, draw_dock, draw_pace, draw_zoom, lay_desk
from game.client.overseer.dossier import Dossier
from game.client.overseer.eye import Eye
from game.client.overseer.powers import Powers
from game.client.sheets import taking_over
from game.client.sheets.master.home import about_master
from game.client.shell import Shell
from game.client.stage.stage import Stage
from game.client.view import Figure
from game.client.visit import Visit


class Overseer:
    def __init__(
        self,
        shell: Shell,
        visit: Visit,
        stage: Stage,
        acting: Acting,
        open_menu: Callable[[], None],
        play: Callable[[], None],
    ) -> None:
        self._shell, self._visit, self._stage, self._acting = shell, visit, stage, acting
        self._open_menu, self._play = open_menu, play
        self.eye = Eye(visit, stage.camera)
        self._powers = Powers(shell, visit, self.eye, self._follow)
        self.dossier = Dossier(
            visit, self.eye, self._powers.export_memory, partial(taking_over.confirm, shell, visit)
        )
        self._keys = Walking(visit)  # read, and never sent
        self._soul = visit.view.soul_id
        self._aside = Vector2()
        acting.cancel()
        stage.camera.allow_farthest(True)
        visit.notices.clear()
        visit.notify("Drag to look around, and tap a soul to follow it.", "told")

    def close(self) -> None:
        self._acting.cancel()
        self._stage.camera.allow_farthest(False)
        self._visit.command("unwatch")

    def update(self, seconds: float) -> None:
        push = Vector2() if self._shell.sheets else self._keys.push
        self._stage.update(seconds, self.eye.update(seconds, push, self._aside))
        self.dossier.update()
        self._acting.update()
        if self._visit.view.soul_id != self._soul:  # it has taken over a villager
            self._play()

    def handle(self, event: pygame.Event, press: Press | None) -> bool:
        self._keys.track(event)
        if self._shell.sheets:
            return False
        key, aiming = event.type == pygame.KEYDOWN, self._acting.aiming
        if aiming and press is Press.CONFIRM:
            x, y = Vector2(self._stage.camera.size) / 2 + self._aside
            self._tap((x, y))
        elif aiming and press is Press.BACK:
            self._acting.cancel()
        elif press is Press.MENU or (key and press is Press.BACK):
            self._open_menu()
        else:
            return key and press in ARROWS
        return True

    def draw(self, canvas: Canvas) -> None:
        stage, view, desk = self._stage, self._visit.view, lay_desk(canvas, self.dossier.shown)
        stage.camera.fit(canvas.screen.size, canvas.scale)
        self._aside = (Vector2(desk.open.center) - canvas.area.center) * canvas.scale
        canvas.zone("world", canvas.area, tap=self._tap, pinch=stage.camera.zoom, pan=self.eye.drag)
        named = {self.eye.following}
        if self._shell.settings.show_names:
            named |= {key for key, each in stage.cast.placed.items() if is_person(each.figure.entity.look)}
        stage.draw(canvas.screen, partial(self._mark_ground, canvas), named)
        if view.place:
            draw_place(canvas, desk.place, view.place)
        if not (canvas.upright and self.dossier.shown):
            draw_chronicle(canvas, desk.chronicle, view, self._powers.chronicle)
        draw_master(canvas, desk.master, self._visit, partial(about_master, self._shell, self._visit))
        draw_pace(canvas, desk.pace, self._visit)
        draw_zoom(canvas, desk.zoom, stage.camera)
        if question := self._acting.aiming:
            draw_prompt(canvas, box(440, 72, midbottom=desk.dock.midbottom), question, self._acting.cancel)
        else:
            draw_dock(canvas, desk.dock, self._docked())
        self.dossier.draw(canvas, desk.dossier)
        canvas.button("menu", desk.menu, self._open_menu, mark="menu", finish=FRAME)
        draw_notices(canvas, desk.notices, self._visit)

    def _docked(self) -> list[Power]:
        powers = self._powers
        nudge = Power("Nudge", "🪄", partial(powers.nudges, self._acting))
        return [
            Power("Souls", "🧑‍🌾", powers.souls),
            Power("Bonds", "💞", powers.bonds),
            Power("Chronicle", "📜", powers.chronicle),
            Power("Places", "🗺️", powers.places),
            *[nudge] * bool(self._visit.in_slot("nudge")),
            Power("Play", "🎮", self._play),
        ]

    def _mark_ground(self, canvas: Canvas) -> None:
        tile = self._stage.camera.tile
        if placed := self._stage.cast.placed.get(self.eye.following):
            width = max(round(tile * 1.4), round(placed.rect.width * 1.2))
            stamp(canvas.screen, hoop(width, width * 2 // 5, CREAM, tile / 16, 0.1), *placed.foot)

    def _follow(self, soul: str) -> None:
        self.eye.following, self.dossier.folded = soul, False

    def _under(self, pixel: Point, kind: str) -> Figure | None:
        figures = self._visit.view.figures.values()
        return self._stage.cast.under(pixel, [each for each in figures if kind in ("", each.entity.kind)])

    def _tap(self, pixel: Point) -> None:
        question, camera = self._acting.aiming, self._stage.camera
        point = camera.to_world(pixel)
        if question is None:
            if soul := self._under(pixel, "soul"):
                self._follow(soul.entity.id)
            else:
                self.eye.look_at(point)
        elif question.parameter.kind == "tile":
            self._acting.answer(question, list(tile_at(point)))
        elif question.parameter.kind == "direction":
            if (direction := compass(Vector2(point) - (camera.x, camera.y))) != STILL:
                self._acting.answer(question, list(direction))
        elif target := self._under(pixel, question.parameter.among):
            self._acting.answer(question, target.entity.id)
        else:
            self.eye.look_at(point)  # the target may be out of sight
