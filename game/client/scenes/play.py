"""Playing: the stage, the HUD over it, and what touches and keys do to both."""

import time
from collections.abc import Callable
from functools import partial

import pygame

from game.client.addon import MenuEntry
from game.client.art.shapes import FRAME
from game.client.canvas import Canvas
from game.client.connection import Connection
from game.client.controls.aiming import Aiming
from game.client.controls.presses import ARROWS, Press
from game.client.controls.tapping import Tapping
from game.client.controls.walking import Walking
from game.client.hud.badges import draw_badges
from game.client.hud.bar import Bar
from game.client.hud.chronicle import draw_chronicle, lately
from game.client.hud.coach import Coach
from game.client.hud.goals import draw_goals, mark_the_way
from game.client.hud.layout import Layout, lay_out
from game.client.hud.master import draw_master
from game.client.hud.minimap import Map
from game.client.hud.notices import draw_alarm, draw_notices, draw_refusal
from game.client.hud.status import draw_place, draw_portrait
from game.client.hud.thumbs import draw_stick, draw_wish_button
from game.client.hud.well import Well
from game.client.motion import Point
from game.client.overseer.overseer import Overseer
from game.client.scenes.addons import ADDONS
from game.client.scenes.following import follow_world
from game.client.scenes.play_menu import play_menu
from game.client.sheets.atlas import Atlas
from game.client.sheets.questions import Questions
from game.client.sheets.reading import while_away
from game.client.sheets.standing import standing
from game.client.shell import Scene, Shell
from game.client.stage.stage import Stage
from game.client.visit import Visit
from game.protocol import Action

_MINIMAP_TILES = 49
_BELOW_DESK = 232  # where an overseer's own buttons end


class Play(Scene):
    def __init__(self, shell: Shell, connection: Connection, leave: Callable[[str | None], None]) -> None:
        self._shell, self._connection, self._leave = shell, connection, leave
        self.visit = visit = Visit(connection.send)
        self.stage = Stage(visit.view, shell.settings)
        self._questions = Questions(shell, visit)
        self.acting = self._questions.acting
        self._walking = Walking(visit)
        self._aiming = Aiming(visit, self.acting, self.stage)
        self._bar = Bar(visit, self._use, self._describe, self._open_bag)
        self.well = Well(shell, visit, self._questions, self._wish)
        self._minimap = Map(_MINIMAP_TILES, detailed=False)
        self._tapping = Tapping(visit, self.acting, self.stage, self._use)
        self._uncovered_at = 0.0
        self.overseer: Overseer | None = None
        self.coach = Coach(shell, visit, self.stage, self.acting)
        self.addons = [*(kind(shell, visit, self.stage, self.acting) for kind in ADDONS), self.coach]

    @property
    def ready(self) -> bool:
        return self.visit.arrived and self.stage.land.ready

    def leave(self) -> None:
        self._connection.close()
        self.stage.land.close()
        self._shell.speaker.hush()

    def oversee(self) -> None:
        self._walking = Walking(self.visit)  # or a key that is down now would never be seen to come up
        self.overseer = Overseer(
            self._shell, self.visit, self.stage, self.acting, self.open_menu, self._stop_overseeing
        )

    def update(self, seconds: float) -> None:
        visit = self.visit
        if reason := follow_world(visit, self._connection, self._shell.launcher, seconds):
            self._leave(reason)
            return
        self.coach.hushed = self.well.forge.spread or self.overseer is not None or not visit.online
        for addon in self.addons:
            addon.update(seconds)
        if self.overseer:
            self.overseer.update(seconds)
            return
        self.stage.update(seconds)
        if visit.arrived and self._shell.scene is self:
            self._walk()
            self.acting.update()
            self._aiming.update()
            self._bar.update()
            if visit.away and not self._shell.sheets:
                self._shell.open(while_away(visit.away))
                visit.away = []
            self.well.update()

    def handle(self, event: pygame.Event, press: Press | None) -> bool:
        if any(addon.handle(event, press) for addon in self.addons):
            return True
        if self.overseer:
            return self.overseer.handle(event, press)
        if event.type in (pygame.KEYDOWN, pygame.FINGERDOWN):
            self._bar.numbered = event.type == pygame.KEYDOWN
        arrow_key = event.type == pygame.KEYDOWN and press in ARROWS
        if not (arrow_key and (self.acting.aiming or self._shell.sheets)):
            self._walking.track(event)
            self._walk()
        if self._shell.sheets:
            return False
        if event.type == pygame.KEYDOWN and pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_9:
            self._use_slot(event.scancode - pygame.KSCAN_1)
            return True
        if press and self.acting.aiming:
            self._aiming.handle(press)
            return True
        shortcuts: dict[Press | None, Callable[[], None]] = {
            Press.MENU: self.open_menu,
            Press.WISH: self._wish,
            Press.BAG: self._open_bag,
            Press.NEARBY: self._use_nearby,
            Press.MAP: self._open_map,
            Press.CLOSER: partial(self.stage.camera.zoom, 1),
            Press.FARTHER: partial(self.stage.camera.zoom, -1),
        }
        if event.type == pygame.KEYDOWN:
            shortcuts[Press.BACK] = self.open_menu
        if press in shortcuts:
            shortcuts[press]()
        return arrow_key or press in shortcuts

    def draw(self, canvas: Canvas) -> None:
        layout = lay_out(canvas)
        if self.overseer:
            self.overseer.draw(canvas)
            self._draw_badges(canvas, layout, _BELOW_DESK, warnings_only=True)
        else:
            self._draw_play(canvas, layout)
        for addon in self.addons:
            addon.draw(canvas, layout)
        if not (self.overseer or self.coach.hint):  # one thing at a time to read
            draw_chronicle(canvas, layout.chronicle, self.visit.view, self._open_chronicle)
        if self._shell.sheets and self.stage.under_attack and not self.overseer:
            canvas.on_top.append(partial(draw_alarm, canvas))
        elif self._shell.sheets:
            canvas.on_top.append(partial(draw_refusal, canvas, self.visit, self._uncovered_at))
        else:
            self._uncovered_at = time.monotonic()
        self.stage.bubbles.keep_clear = [*canvas.covered, canvas.pixels(layout.stick)]

    def _draw_play(self, canvas: Canvas, layout: Layout) -> None:
        stage = self.stage
        stage.camera.fit(canvas.screen.size, canvas.scale)
        canvas.zone("world", canvas.area, tap=self._tap_world, pinch=stage.camera.zoom)
        named = self._aiming.named | {action.artifact_id for action in self._tapping.nearby}
        stage.draw(canvas.screen, partial(self._mark_ground, canvas), named)
        self._draw_controls(canvas, layout)
        self._draw_status(canvas, layout)
        draw_notices(canvas, self._foot_of_notices(canvas, layout), self.visit)

    def _foot_of_notices(self, canvas: Canvas, layout: Layout) -> Point:
        x, y = layout.notices
        if self.well.forge.spread and not canvas.upright:
            x = max(x, layout.forge.right + 226)
        return x, layout.banner.bottom + 40 if self.coach.over_bar and not canvas.upright else y

    def _draw_controls(self, canvas: Canvas, layout: Layout) -> None:
        if self.acting.aiming:
            self._aiming.draw(canvas, layout.prompt)
        else:
            self._tapping.beside.draw(canvas)
            self._bar.draw(canvas, layout.bar)
        if self._shell.settings.show_stick and self.visit.in_slot("stick"):
            draw_stick(canvas, layout.stick, self._walking)
        for action in self.visit.in_slot("wish")[:1]:
            draw_wish_button(canvas, layout.wish, action, self._wish, partial(self._describe, action))
        canvas.button("menu", layout.menu, self.open_menu, mark="menu", finish=FRAME)

    def _draw_status(self, canvas: Canvas, layout: Layout) -> None:
        visit, view = self.visit, self.visit.view
        draw_master(canvas, layout.master, visit, self._questions.about_master)
        if view.place:
            draw_place(canvas, layout.place, view.place)
        if self._shell.settings.show_minimap:
            frame = canvas.plate("minimap", layout.minimap, self._open_map, FRAME, 18)
            self._minimap.draw(canvas, frame.inflate(-10, -10), visit)
        top = layout.forge.top
        if view.me:
            top = draw_portrait(canvas, layout.portrait, view.me, view.stats, self._open_standing)
            top = draw_goals(canvas, layout.portrait.move_to(bottom=top), view, self.acting.travel)
        self.well.draw(canvas, layout, self._draw_badges(canvas, layout, top + 10, warnings_only=False))

    def _draw_badges(self, canvas: Canvas, layout: Layout, top: float, warnings_only: bool) -> float:
        badges = [
            each for addon in self.addons for each in addon.badges() if each.warning or not warnings_only
        ]
        top = draw_badges(canvas, layout.portrait, top, badges)
        for addon in self.addons:
            addon.free_from = top
        return top

    def _mark_ground(self, canvas: Canvas) -> None:
        self._aiming.mark_ground(canvas.screen)
        self._tapping.mark_ground(canvas)
        if not self.acting.aiming:
            mark_the_way(canvas, self.visit.view, self.stage.camera)

    def _walk(self) -> None:
        if self._walking.push:
            self.acting.errand = None
        self._walking.update(free=not self._shell.sheets)

    def _tap_world(self, pixel: Point) -> None:
        (self._aiming if self.acting.aiming else self._tapping).tap(pixel)

    def _use(self, action: Action) -> None:
        if action.slot == "wish" and self.well.forge.busy:
            self.well.forge.unfold()
            self.visit.notify("Your last wish is still being forged.", "done")
        else:
            self.acting.start(action)

    def _use_slot(self, index: int) -> None:
        for action in self._bar.shown[index : index + 1]:
            if self.acting.aiming and self.acting.aiming.action.artifact_id == action.artifact_id:
                self._aiming.handle(Press.CONFIRM)
            else:
                self._bar.use(action)

    def _use_nearby(self) -> None:
        for action in self._tapping.nearby[:1]:
            self._use(action)

    def _wish(self) -> None:
        for action in self.visit.in_slot("wish")[:1]:
            self._use(action)

    def _describe(self, action: Action) -> None:
        self.acting.read_about = True
        self._questions.describe(action)

    def _open_map(self) -> None:
        self._shell.open(Atlas(self.visit, self.acting, self.stage.camera))

    def _open_chronicle(self) -> None:
        self._shell.open(lately(self.visit.view))

    def _open_standing(self) -> None:
        self._shell.open(standing(self.visit.view))

    def _open_bag(self) -> None:
        self.well.open_bag(self._bar)

    def _stop_overseeing(self) -> None:
        if self.overseer:
            self.overseer.close()
        self.overseer = None

    def open_menu(self) -> None:
        entries = [entry for addon in self.addons for entry in addon.entries()]
        if self.overseer:
            entries.append(MenuEntry("🧍", "Back to your soul", self._stop_overseeing))
        else:
            entries.append(MenuEntry("🗺️", "Map and zoom", self._open_map))
            if not self._shell.kiosk:
                entries.append(MenuEntry("🔭", "Oversee this world", self.oversee, host=True))
        self._shell.open(play_menu(self._shell, self.visit, entries, partial(self._leave, None)))
