"""The attract mode: the view follows one villager after another, and invites whoever passes to play."""

import math
import time
from collections.abc import Callable
from functools import lru_cache

import pygame

from game.client.art.colors import CREAM, GOLD, INK, LILAC, NIGHT
from game.client.art.shapes import BRIGHT, FRAME, VEIL, hoop, stamp
from game.client.art.sprites import is_person
from game.client.canvas import TARGET, Canvas, box
from game.client.connection import Connection
from game.client.controls.presses import Press
from game.client.motion import Point
from game.client.scenes.following import follow_world
from game.client.shell import Scene, Shell
from game.client.stage.stage import Stage
from game.client.title.banner import MOTTO, logo
from game.client.visit import Visit
from game.protocol.visitors import Spotlight

SPOTLIGHT_SECONDS = 18
_ANSWER_SECONDS = 2  # after which a spotlight on nobody is asked for again
_GLIDE = 1.6  # how quickly the view closes in on the next villager


class Attract(Scene):
    calm, idle_rate = True, 30

    def __init__(
        self,
        shell: Shell,
        connection: Connection,
        leave: Callable[[str | None], None],
        invite: Callable[[], None],
    ) -> None:
        self._shell, self._connection, self._leave, self._invite = shell, connection, leave, invite
        self.visit = Visit(connection.send)
        self.stage = Stage(self.visit.view, shell.settings)
        self.stage.camera.zoom(1)
        self.spotlight: Spotlight | None = None
        self._asked = -math.inf
        self._focus: pygame.Vector2 | None = None

    @property
    def ready(self) -> bool:
        return self._focus is not None and self.stage.land.ready

    def leave(self) -> None:
        self._connection.close()
        self.stage.land.close()

    def handle(self, event: pygame.Event, press: Press | None) -> bool:
        if (invited := press is Press.CONFIRM and not self._shell.sheets) and self._shell.scene is self:
            self._invite()
        return invited

    def update(self, seconds: float) -> None:
        visit = self.visit
        if reason := follow_world(visit, self._connection, self._shell.launcher, seconds):
            self._leave(reason)
            return
        target = self._target()
        if visit.online and time.monotonic() - self._asked > (
            SPOTLIGHT_SECONDS if target else _ANSWER_SECONDS
        ):
            self._asked = time.monotonic()
            visit.fetch("spotlight", Spotlight, self._follow)
        if target:
            near = (
                self._focus
                and self._focus.distance_to(target) < 14
                and not self._shell.settings.reduced_motion
            )
            glided = (
                self._focus.lerp(target, 1 - math.exp(-_GLIDE * seconds)) if self._focus and near else target
            )
            self._focus = pygame.Vector2(glided)
        if self._focus is not None:
            self.stage.update(seconds, (self._focus.x, self._focus.y))

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        self.stage.camera.fit(canvas.screen.size, canvas.scale)
        people = {key for key, each in self.visit.view.figures.items() if is_person(each.entity.look)}
        self.stage.draw(
            canvas.screen, lambda: self._mark(canvas), people if self._shell.settings.show_names else set()
        )
        if self._shell.sheets:
            return
        canvas.zone("anywhere", area, tap=lambda _: self._invite())
        canvas.screen.blit(_shade(canvas.screen.width, canvas.px(300 if canvas.upright else 210)))
        top = area.height * 0.05 if canvas.upright else 4
        name = canvas.put(logo(canvas.px(72)), midtop=(area.centerx, top))
        canvas.text(MOTTO, 19, CREAM, outline=True, midtop=(area.centerx, name.bottom - 6))
        bob = 4 * math.sin(canvas.time * 2.6)
        button = box(400, 88, midbottom=(area.centerx, area.bottom - 34 - 150 * canvas.upright + bob))
        face = canvas.plate("play", button, self._invite, BRIGHT, 28)
        canvas.emoji("👆", 54, (face.left + 62, face.centery))
        canvas.text("Touch to play", 34, INK, center=(face.centerx + 34, face.centery - 1))
        self._draw_caption(canvas)
        draw_operator_button(canvas, self._shell)

    def _follow(self, spotlight: Spotlight | None) -> None:
        self.spotlight = spotlight or self.spotlight

    def _target(self) -> Point | None:
        view = self.visit.view
        if self.spotlight is None or view.place is None or not self.visit.online:
            return None
        if not self.spotlight.soul:
            return 0.0, 0.0
        figure = view.figures.get(self.spotlight.soul)
        return (figure.x, figure.y - 0.5) if figure else None

    def _mark(self, canvas: Canvas) -> None:
        if self.spotlight and (figure := self.visit.view.figures.get(self.spotlight.soul)):
            camera = self.stage.camera
            ring = hoop(round(camera.tile * 1.3), round(camera.tile * 0.55), GOLD, camera.tile / 26, 0.0)
            stamp(canvas.screen, ring, *camera.to_screen(figure.x, figure.y + 0.3))

    def _draw_caption(self, canvas: Canvas) -> None:
        spot = self.spotlight
        if spot is None or (figure := self.visit.view.figures.get(spot.soul)) is None:
            return
        width = canvas.area.width - 92 if canvas.upright else min(400, canvas.area.width / 2 - 228)
        card = box(width, 88, bottomleft=(14, canvas.area.bottom - 34))
        canvas.panel(card, FRAME, 20)
        canvas.look(figure.entity.look, 62, (card.left + 42, card.centery))
        left, width = card.left + 82, card.width - 94
        canvas.text(spot.name, 19, GOLD, width=width, topleft=(left, card.top + 8))
        canvas.text(
            _caption(spot), 14, LILAC, face="regular", width=width, lines=2, topleft=(left, card.top + 37)
        )


def _caption(spot: Spotlight) -> str:
    if spot.wish:
        return f"Played here, and won {spot.wish}."
    return f"Means to {spot.doing}." if spot.doing else spot.story


@lru_cache(maxsize=1)
def _shade(width: int, height: int) -> pygame.Surface:
    """Dusk at the top of the screen, for the game's name to stand out against."""
    tones = pygame.Surface((1, 5), pygame.SRCALPHA)
    for row, opacity in enumerate((225, 205, 165, 70, 0)):
        tones.set_at((0, row), (*NIGHT, opacity))
    return pygame.transform.scale(pygame.transform.smoothscale(tones, (1, height)), (width, height))


def draw_operator_button(canvas: Canvas, shell: Shell) -> None:
    if shell.kiosk:
        corner = box(TARGET, TARGET, bottomright=(canvas.area.right - 12, canvas.area.bottom - 14))
        canvas.emoji("🔒", 22, canvas.plate("operator", corner, shell.kiosk.call_operator, VEIL).center)
