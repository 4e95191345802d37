"""Turns the stick, the walking keys and a gamepad into the `stick` action."""

import math
import time

import pygame
from pygame import Vector2

from game.client.controls.parameters import parameter_named
from game.client.motion import Point
from game.client.visit import Visit

STILL: Point = (0, 0)
TURN_SECONDS = 0.15
"""The least time between two directions. Stopping never waits."""
_DEAD_ZONE = 0.3
# By position, so that they make the same shape on every keyboard layout.
_KEYS = {
    pygame.KSCAN_A: (-1, 0),
    pygame.KSCAN_D: (1, 0),
    pygame.KSCAN_W: (0, -1),
    pygame.KSCAN_S: (0, 1),
    pygame.KSCAN_LEFT: (-1, 0),
    pygame.KSCAN_RIGHT: (1, 0),
    pygame.KSCAN_UP: (0, -1),
    pygame.KSCAN_DOWN: (0, 1),
}
_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)


def compass(push: Vector2) -> Point:
    """The nearest of eight directions. With finer ones, a trembling thumb would never stop sending."""
    if push.length() < _DEAD_ZONE:
        return STILL
    turn = round(math.atan2(push.y, push.x) / (math.tau / 8)) * math.tau / 8
    return round(math.cos(turn)), round(math.sin(turn))


class Walking:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.stick = Vector2()
        self._pad = Vector2()
        self._keys: set[int] = set()
        self._sent = STILL
        self._sent_at = 0.0
        self._sent_in: object = None

    @property
    def push(self) -> Vector2:
        keys = sum((Vector2(_KEYS[key]) for key in self._keys), Vector2())
        return self.stick or keys or (self._pad if self._pad.length() > _DEAD_ZONE else Vector2())

    def track(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.scancode in _KEYS:
            self._keys.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self._keys.discard(event.scancode)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            self._pad[_AXES.index(event.axis)] = event.value / 32767
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self._keys, self._pad = set(), Vector2()

    def update(self, free: bool) -> None:
        """Tell the server if the direction has changed. While not `free`, the player stands."""
        visit, now = self._visit, time.monotonic()
        wanted = compass(self.push) if free else STILL
        # A new place or a new connection has ended the walk, though the stick is still held.
        setting = visit.online, visit.view.place and visit.view.place.id
        if setting != self._sent_in:
            self._sent, self._sent_in = STILL, setting
        if (
            wanted == self._sent
            or not visit.online
            or (wanted != STILL and now - self._sent_at < TURN_SECONDS)
        ):
            return
        for action in visit.in_slot("stick")[:1]:
            if name := parameter_named(action, "direction"):
                visit.perform(action, {name: list(wanted)})
                self._sent, self._sent_at = wanted, self._sent_at if wanted == STILL else now
