"""Draws the view, layer upon layer, and turns what happens in it into something to see."""

from collections.abc import Callable

import pygame
from pygame import Surface

from game.client.motion import Point
from game.client.settings import Settings
from game.client.stage.bubbles import Bubbles
from game.client.stage.camera import Camera
from game.client.stage.cast import Cast
from game.client.stage.effects import Anchor, Effects
from game.client.stage.land import Land
from game.client.stage.sky import Lamp, Sky
from game.client.view import Change, Figure, View
from game.protocol import Event

_FADE_SECONDS = 0.45
_SLIGHT = 0.05  # of a bar; slow regrowth and hunger would otherwise fill the screen with numbers
_MOST_LAMPS = 60


class Stage:
    def __init__(self, view: View, settings: Settings) -> None:
        self._view, self._settings = view, settings
        self.camera = Camera()
        self.land = Land(view, self.camera)
        self.cast = Cast(view, self.camera)
        self.bubbles = Bubbles(self.camera)
        self._sky = Sky(self.camera)
        self._effects = Effects(self.camera)
        self._place_id: str | None = None
        self._now = 0.0
        self._since_entering = _FADE_SECONDS

    def update(self, seconds: float, focus: Point | None = None) -> None:
        """Without a `focus`, the camera follows the player's soul."""
        view, me = self._view, self._view.me
        self._now += seconds if view.clock.pace else 0.0
        self._since_entering += seconds
        focus = focus or ((me.x, me.y - 0.3) if me else None)
        if focus is None or view.place is None:
            return
        moved = view.place.id != self._place_id
        if moved:
            self._since_entering = _FADE_SECONDS if self._place_id is None else 0.0
            self._place_id = view.place.id
            for part in (self.land, self._sky, self._effects, self.bubbles):
                part.forget()
        self.camera.follow(focus, seconds, at_once=moved or self._settings.reduced_motion)
        self.land.update()
        self._sky.update(view.place, seconds)
        while view.happenings:
            happening = view.happenings.popleft()
            if isinstance(happening, Change):
                self._count(happening)
            else:
                self._play(happening)

    def draw(self, screen: Surface, mark: Callable[[], None], named: set[str]) -> None:
        """`mark` draws what the night must not dim; `named` are things whose names are shown."""
        now, lively = self._now, not self._settings.reduced_motion
        idle_time = now if lively else 0.0
        self.land.draw(screen, idle_time)
        self.cast.place(now, lively)
        props = self.land.props()
        self.cast.draw(screen, props, now)
        lamps: list[Lamp] = [
            (each.foot, each.rect.height, each.figure.entity.look)
            for each in self.cast.placed.values()
            if each.figure.entity.look.glow
        ]
        lamps += [
            (self.camera.to_screen(x, y), image.height, look) for x, y, image, look in props if look.glow
        ]
        souls = [each for each in self.cast.placed.values() if each.figure.entity.kind == "soul"]
        souls.sort(key=lambda each: each.figure is not self._view.me)
        self._sky.draw_light(
            screen, lamps[:_MOST_LAMPS], [each.foot for each in souls[:_MOST_LAMPS]], idle_time
        )
        mark()
        self._effects.draw(screen, now, lively)
        self._sky.draw_weather(screen, idle_time)
        self.cast.draw_labels(screen, self._settings.show_names, named)
        self.bubbles.draw(screen, self.cast.placed, now)
        self._effects.draw_numbers(screen, now, lively)
        if (shown := self._since_entering / _FADE_SECONDS) < 1:
            screen.fill([round(255 * shown)] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def _count(self, change: Change) -> None:
        figure, stat = change.figure, change.stat
        main = stat == self._view.main_bar
        hit = main and change.amount < 0
        slight = stat.show == "bar" and abs(change.amount) < _SLIGHT * figure.high(stat)
        if abs(change.amount) < 0.5 or (slight and not hit):
            return
        if hit:
            self.cast.flash(figure, self._now)
        if main or stat.show == "number" or figure is self._view.me:
            self._effects.count(change, self._now)

    def _play(self, event: Event) -> None:
        source = self._anchor(event.source, event.at)
        if source is None:
            return
        if event.kind == "use" and isinstance(source, Figure):
            self.cast.hold_up(source, event.emoji, self._now)
        elif event.kind == "say" and event.text.strip():
            self.bubbles.say(event.source if isinstance(source, Figure) else source, event.text, self._now)
        elif event.kind == "show":
            target = self._anchor(event.target, event.to) or source
            self._effects.show(event, source, target, self._now)
            if isinstance(source, Figure) and target is not source:
                source.right = (target.x if isinstance(target, Figure) else target[0]) > source.x

    def _anchor(self, entity_id: str, tile: Point | None) -> Anchor | None:
        return self._view.figures.get(entity_id) or tile
