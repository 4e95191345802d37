"""Routes each finger, and the mouse, to the zone of the screen on which it came down."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Rect

from game.client.controls.scrolling import Scroll
from game.client.motion import Point

HOLD_SECONDS = 0.5
_SLOP = 22  # how far a tap may wander, at 720p
_SWIPE = 70
_FLICK_SECONDS = 0.12  # the end of a drag, from which its speed is taken
_PINCH = 1.22
_MOUSE = (-1, 0)  # SDL's own name for the mouse when it is made to act as a finger


@dataclass(frozen=True)
class Zone:
    """Part of the screen, in pixels, and what touching it does. Zones are declared anew with each frame."""

    name: str
    rect: Rect
    tap: Callable[[Point], None] | None = None
    hold: Callable[[], None] | None = None
    press: Callable[[Point], None] | None = None
    drag: Callable[[Point], None] | None = None
    lift: Callable[[Point], None] | None = None
    swipe: Callable[[int], None] | None = None  # 1 onwards, -1 back
    pinch: Callable[[int], None] | None = None  # 1 apart, -1 together
    pan: Callable[[Point], None] | None = None  # by how far one finger has moved
    scroll: Scroll | None = None  # a drag that starts on it, or on a button within it, moves this
    button: bool = False  # keys and gamepads can reach it, and a tap may wander within it


@dataclass
class Touch:
    zone: Zone
    start: Point
    at: Point
    since: float
    spent: bool = False  # it has become a hold, a pinch or a pan, so it is no tap
    scroll: Scroll | None = None
    scrolling: bool = False
    trail: deque[tuple[float, Point]] = field(default_factory=lambda: deque(maxlen=12))


class Fingers:
    def __init__(self) -> None:
        self.zones: list[Zone] = []
        self.pointer: Point | None = None
        self.scale = 1.0
        self.on_button: Callable[[], None] = lambda: None
        """Called whenever a button is tapped or held, whichever it is."""
        self._touches: dict[tuple[int, int], Touch] = {}

    @property
    def busy(self) -> bool:
        return bool(self._touches)

    def zone(self, name: str) -> Zone | None:
        return next((zone for zone in reversed(self.zones) if zone.name == name), None)

    def zone_at(self, point: Point) -> Zone | None:
        return next((zone for zone in reversed(self.zones) if zone.rect.collidepoint(point)), None)

    def is_pressed(self, name: str) -> bool:
        return any(touch.zone.name == name and not touch.spent for touch in self._touches.values())

    def handle(self, event: pygame.Event, size: tuple[int, int]) -> None:
        if event.type in (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP):
            key = _MOUSE if event.touch_id == _MOUSE[0] else (event.touch_id, event.finger_id)
            point = event.x * size[0], event.y * size[1]
            {pygame.FINGERDOWN: self._down, pygame.FINGERUP: self._up}.get(event.type, self._move)(key, point)
            self.pointer = None if event.type == pygame.FINGERUP else point
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._let_go()
        elif not getattr(event, "touch", False):  # SDL repeats the first finger as a mouse
            self._handle_mouse(event)

    def update(self) -> None:
        for touch in self._touches.values():
            still = math.dist(touch.start, touch.at) < _SLOP * self.scale
            if (
                touch.zone.hold
                and still
                and not touch.spent
                and time.monotonic() - touch.since > HOLD_SECONDS
            ):
                touch.spent, touch.scroll = True, None
                self.on_button()
                touch.zone.hold()

    def _handle_mouse(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self.pointer = event.pos
            self._move(_MOUSE, event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.pointer = event.pos
            self._down(_MOUSE, event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._up(_MOUSE, event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            if (zone := self.zone_at(event.pos)) and zone.hold:
                zone.hold()
        elif event.type == pygame.MOUSEWHEEL and event.y and (zone := self.zone_at(self.pointer or (0, 0))):
            if scroll := self._scroll_under(zone, self.pointer or (0, 0)):
                scroll.roll(-event.y)
            elif zone.pinch:
                zone.pinch(1 if event.y > 0 else -1)
            elif zone.swipe:
                zone.swipe(-1 if event.y > 0 else 1)

    def _down(self, key: tuple[int, int], point: Point) -> None:
        zone = self.zone_at(point)
        if zone is None or key in self._touches:
            return
        touch = Touch(zone, point, point, time.monotonic(), scroll=self._scroll_under(zone, point))
        if touch.scroll and touch.scroll.gliding:  # the finger means to stop it, not what flies past
            touch.spent = touch.scrolling = True
            touch.scroll.drag(0)
        if zone.pinch and (other := self._partner(touch)):
            touch.spent = other.spent = True
        self._touches[key] = touch
        if zone.press:
            zone.press(point)

    def _move(self, key: tuple[int, int], point: Point) -> None:
        if (touch := self._touches.get(key)) is None:
            return
        before, touch.at = touch.at, point
        if touch.scroll:
            self._drag(touch, touch.scroll, before)
        if touch.zone.pan and not self._partner(touch):
            if touch.spent:
                touch.zone.pan((point[0] - before[0], point[1] - before[1]))
            elif math.dist(touch.start, point) >= _SLOP * self.scale:
                touch.spent = True
                touch.zone.pan((point[0] - touch.start[0], point[1] - touch.start[1]))
        if touch.zone.drag:
            touch.zone.drag(point)
        if touch.zone.pinch and (other := self._partner(touch)):
            growth = (math.dist(touch.at, other.at) + 1) / (math.dist(touch.start, other.start) + 1)
            if not 1 / _PINCH < growth < _PINCH:
                touch.zone.pinch(1 if growth > 1 else -1)
                touch.start, other.start = touch.at, other.at

    def _up(self, key: tuple[int, int], point: Point) -> None:
        if (touch := self._touches.pop(key, None)) is None:
            return
        if touch.scroll and not touch.spent:  # on a panel that reports no motion, this is all of a drag
            before, touch.at = touch.at, point
            self._drag(touch, touch.scroll, before)
        if touch.scroll and touch.scrolling:
            touch.scroll.release(self._speed(touch, touch.scroll))
        if touch.zone.lift:
            touch.zone.lift(point)
        # The zone may have moved, gone or been covered since the finger came down.
        zone = self.zone(touch.zone.name)
        if zone is None or touch.spent:
            return
        across = point[0] - touch.start[0]
        still = math.dist(touch.start, point) < _SLOP * self.scale
        if zone.swipe and abs(across) > _SWIPE * self.scale:
            zone.swipe(1 if across < 0 else -1)
        elif zone.tap and (still or (zone.button and zone.rect.collidepoint(point))):
            if zone.button:
                self.on_button()
            zone.tap(point)

    def _scroll_under(self, top: Zone, point: Point) -> Scroll | None:
        if top.drag or top.pan:
            return None
        within = (zone for zone in reversed(self.zones) if zone.rect.contains(top.rect))
        return next((zone.scroll for zone in within if zone.scroll and zone.rect.collidepoint(point)), None)

    def _drag(self, touch: Touch, scroll: Scroll, before: Point) -> None:
        axis = 0 if scroll.sideways else 1
        touch.trail.append((time.monotonic(), touch.at))
        if not touch.scrolling and abs(touch.at[axis] - touch.start[axis]) >= _SLOP * self.scale:
            touch.spent = touch.scrolling = True
            before = touch.start
        if touch.scrolling:
            scroll.drag((touch.at[axis] - before[axis]) / self.scale)

    def _speed(self, touch: Touch, scroll: Scroll) -> float:
        now, axis = time.monotonic(), 0 if scroll.sideways else 1
        then, point = next((each for each in touch.trail if now - each[0] < _FLICK_SECONDS), (now, touch.at))
        return (touch.at[axis] - point[axis]) / self.scale / max(now - then, _FLICK_SECONDS / 3)

    def _partner(self, touch: Touch) -> Touch | None:
        others = (other for other in self._touches.values() if other is not touch)
        return next((other for other in others if other.zone.name == touch.zone.name), None)

    def _let_go(self) -> None:
        for key, touch in list(self._touches.items()):
            touch.spent = True
            self._up(key, (-1, -1))
