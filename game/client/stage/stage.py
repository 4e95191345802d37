"""Draws the view, layer upon layer, and turns what happens in it into something to see and hear."""

import math
from collections import deque
from collections.abc import Callable

import pygame
from pygame import Surface

from game.client.art.ground import Prop
from game.client.art.life import is_flame
from game.client.art.sprites import is_person, width_in_tiles
from game.client.motion import Point, tile_at
from game.client.settings import Settings
from game.client.stage.bubbles import Bubbles
from game.client.stage.camera import FOOT, Camera
from game.client.stage.cast import Cast
from game.client.stage.cues import Cue, sound_of
from game.client.stage.effects import Anchor, Effects
from game.client.stage.labels import draw_labels
from game.client.stage.land import Land
from game.client.stage.peril import draw_peril
from game.client.stage.sky import Lamp, Sky
from game.client.stage.specks import Specks, draw_embers
from game.client.stage.surroundings import Surroundings, survey
from game.client.stage.weather import Weather
from game.client.view import Change, Figure, Passing, View
from game.protocol import Event

_FADE_SECONDS = 0.45
_SLIGHT = 0.05  # of a bar; slow regrowth and hunger would otherwise fill the screen with numbers
_MOST_LAMPS = 60
_STEP_SECONDS = 0.23
_JOLT_SECONDS = 0.35
_ALARM_SECONDS = 3
_IN_DANGER = 0.3  # of the main bar
_BYSTANDERS = 0.35  # how loud what others do is, beside what the player does


class Stage:
    def __init__(self, view: View, settings: Settings) -> None:
        self._view, self._settings = view, settings
        self.camera = Camera()
        self.land = Land(view, self.camera)
        self.cast = Cast(view, self.camera)
        self.bubbles = Bubbles(self.camera)
        self.sky = Sky(self.camera)
        self.weather = Weather(self.camera)
        self.surroundings = Surroundings()
        self.cues: deque[Cue] = deque(maxlen=24)
        """What has yet to be heard."""
        self.now = self._peril = 0.0
        self._effects = Effects(self.camera)
        self._specks = Specks(self.camera)
        self._place_id: str | None = None
        self._since_entering = _FADE_SECONDS
        self._stepped_at = self._hurt_at = -math.inf
        self._surveyed: object = None

    @property
    def under_attack(self) -> bool:
        return self.now - self._hurt_at < _ALARM_SECONDS

    def update(self, seconds: float, focus: Point | None = None) -> None:
        """Without a `focus`, the camera follows the player's soul."""
        view, me = self._view, self._view.me
        self.now += seconds if view.clock.pace else 0.0
        self._since_entering += seconds
        self._peril = self._peril_of(me) if me and focus is None else 0.0
        focus = focus or ((me.x, me.y - 0.3) if me else None)
        if focus is None or view.place is None:
            return
        moved = view.place.id != self._place_id
        if moved:
            self._since_entering = _FADE_SECONDS if self._place_id is None else 0.0
            self._place_id = view.place.id
            for part in (self.land, self.sky, self.weather, self._effects, self._specks, self.bubbles):
                part.forget()
        self.camera.follow(focus, seconds, at_once=moved or self._settings.reduced_motion)
        self.land.update()
        self.sky.update(view.place, seconds)
        self.weather.update(view.place, seconds)
        self._look_around()
        self._tread()
        while view.happenings:
            match view.happenings.popleft():
                case Change() as change:
                    self._count(change)
                case Passing(figure, came):
                    self._pass(figure, came)
                case Event() as event:
                    self._play(event)

    def draw(self, screen: Surface, mark: Callable[[], None], named: set[str]) -> None:
        """`mark` draws what the night must not dim; `named` are things whose names are shown."""
        now, lively, camera = self.now, not self._settings.reduced_motion, self.camera
        idle_time, jolt = now if lively else 0.0, self._jolt() * lively
        camera.shake = round(math.sin(now * 70) * jolt * 5 * camera.scale)
        self.land.draw(screen, idle_time)
        self.cast.place(now, lively)
        props = self.land.props()
        self._specks.draw(screen, now, underfoot=True)
        self.cast.draw(screen, props, now, lively)
        self._light(screen, props, idle_time)
        self._specks.draw(screen, now, underfoot=False)
        mark()
        self._effects.draw(screen, now, lively)
        self.weather.draw(screen, idle_time)
        draw_peril(screen, self._peril)
        draw_labels(
            screen, self._view, self.cast.placed.values(), camera.scale, self._settings.show_names, named
        )
        self._effects.draw_numbers(screen, now, lively)
        self.bubbles.draw(screen, self.cast.placed, self._view.soul_id, now, lively)
        if (shown := self._since_entering / _FADE_SECONDS) < 1:
            screen.fill([round(255 * shown)] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def _light(self, screen: Surface, props: list[Prop], now: float) -> None:
        placed, me = self.cast.placed.values(), self._view.me
        lamps: list[Lamp] = [
            (each.foot, each.rect.height, each.figure.entity.look)
            for each in placed
            if each.figure.entity.look.glow
        ]
        lamps += [
            (self.camera.to_screen(x, y), image.height, look) for x, y, image, look in props if look.glow
        ]
        souls = sorted(
            (each for each in placed if each.figure.entity.kind == "soul"),
            key=lambda each: each.figure is not me,
        )
        self.sky.draw_light(screen, lamps[:_MOST_LAMPS], [each.foot for each in souls[:_MOST_LAMPS]], now)
        for (x, y), height, look in lamps[:_MOST_LAMPS] if now else ():
            if is_flame(look):
                draw_embers(screen, (x, y - height), self.camera.tile, now)
        if now and self.sky.dusk > 0.5:
            self.weather.draw_motes(screen, now)

    def _jolt(self) -> float:
        return max(0.0, 1 - (self.now - self._hurt_at) / _JOLT_SECONDS)

    def _peril_of(self, me: Figure) -> float:
        bar = self._view.main_bar
        low = bar is not None and bar.name in me.entity.stats and me.fullness(bar) < _IN_DANGER
        return max(0.6 * low, 0.0 if self._settings.reduced_motion else self._jolt())

    def _look_around(self) -> None:
        middle = tile_at((self.camera.x, self.camera.y))
        if self._surveyed != (key := (middle, self._view.land_revision)):
            self.surroundings, self._surveyed = survey(self._view, middle), key
            self.sky.cloudy = self.surroundings.outdoors

    def _tread(self) -> None:
        if self.now - self._stepped_at < _STEP_SECONDS:
            return
        self._stepped_at = self.now
        for figure in (each.figure for each in self.cast.placed.values()):
            if figure.heading and is_person(figure.entity.look) and not self._settings.reduced_motion:
                self._specks.dust(figure.x, figure.y + FOOT, self.now)
            if figure.heading and figure is self._view.me:
                self._cue("step", figure)

    def _pass(self, figure: Figure, came: bool) -> None:
        left, top, right, bottom = self.camera.bounds()
        if left < figure.x < right and top < figure.y < bottom and not self._settings.reduced_motion:
            self._specks.poof(figure.x, figure.y - 0.1, width_in_tiles(figure.entity.look), self.now)
            if came:
                self.cast.pop_up(figure, self.now)

    def _count(self, change: Change) -> None:
        figure, stat = change.figure, change.stat
        main, mine = stat == self._view.main_bar, figure is self._view.me
        hit = main and change.amount < 0
        slight = stat.show == "bar" and abs(change.amount) < _SLIGHT * figure.high(stat)
        if abs(change.amount) < 0.5 or (slight and not hit):
            return
        if hit:
            self.cast.flash(figure, self.now)
            self.cues.append(Cue("hit", (figure.x, figure.y), 1.0 if mine else 0.6))
            self._hurt_at = self.now if mine else self._hurt_at
        elif mine and change.amount > 0:
            self._cue("coin" if stat.show == "number" else "gain", figure)
        if main or stat.show == "number" or mine:
            self._effects.count(change, self.now)

    def _play(self, event: Event) -> None:
        source = self._anchor(event.source, event.at)
        if source is None:
            return
        if sound := sound_of(event):
            self._cue(sound, source, asked_for=event.kind == "sound")
        if event.kind == "use" and isinstance(source, Figure):
            self.cast.hold_up(source, event.emoji, self.now)
        elif event.kind == "say" and event.text.strip():
            self.bubbles.say(event.source if isinstance(source, Figure) else source, event.text, self.now)
        elif event.kind == "show":
            target = self._anchor(event.target, event.to) or source
            self._effects.show(event, source, target, self.now)
            if isinstance(source, Figure) and target is not source:
                source.right = (target.x if isinstance(target, Figure) else target[0]) > source.x

    def _cue(self, name: str, source: Anchor, asked_for: bool = False) -> None:
        if isinstance(source, Figure):
            loud = asked_for or source is self._view.me
            self.cues.append(Cue(name, (source.x, source.y), 1.0 if loud else _BYSTANDERS))
        else:
            self.cues.append(Cue(name, source))

    def _anchor(self, entity_id: str, tile: Point | None) -> Anchor | None:
        return self._view.figures.get(entity_id) or tile
