"""Plays the real window with posted finger, mouse and key events."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.client.display import Display
from game.client.frames import Frames
from game.client.scenes.play import Play
from game.client.shell import Shell

ASSETS = Path(__file__).parents[2] / "assets"


class Player:
    def __init__(self, launcher, settings_file, size=(800, 480)):
        self.shell = Shell(launcher, ASSETS, settings_file)
        self.frames = Frames(self.shell, Display(size, ASSETS / "icon.png", unseen=True))
        self.step()

    @property
    def play(self):
        return self.shell.scene

    @property
    def visit(self):
        return self.play.visit

    @property
    def me(self):
        return self.visit.view.me

    @property
    def sheet(self):
        return next(reversed(self.shell.sheets), None)

    @property
    def zones(self):
        return [zone.name for zone in self.frames.fingers.zones]

    @property
    def notices(self):
        return [(notice.tone, notice.text) for notice in self.visit.notices]

    def enter(self, get_ticket=None):
        self.frames.enter(get_ticket or partial(self.shell.launcher.host, None))
        self.until(lambda: isinstance(self.shell.scene, Play) or self.frames.trouble, seconds=60)
        assert self.frames.trouble is None
        self.step()
        return self

    def step(self, count=1):
        for _ in range(count):
            self.frames.step()

    def until(self, condition, seconds=10):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(LookupError):  # it may not have arrived yet
                if condition():
                    return
            time.sleep(0.008)
            self.step()
        assert condition(), f"gave up waiting; on screen: {self.zones}"

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end, seconds + 10)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.step()

    def locate(self, where):
        """A pixel, or the middle of the zone of this name once it is on screen."""
        if not isinstance(where, str):
            return where
        self.until(lambda: where in self.zones)
        return self.frames.fingers.zone(where).rect.center

    def finger(self, kind, where, finger=1):
        (x, y), (width, height) = self.locate(where), self.frames.screen.size
        self.post(kind, touch_id=7, finger_id=finger, x=x / width, y=y / height)

    def tap(self, *places, finger=1):
        for where in places:
            pixel = self.locate(where)
            self.finger(pygame.FINGERDOWN, pixel, finger)
            self.finger(pygame.FINGERUP, pixel, finger)

    def drag(self, where, by, steps=6):
        """Slowly, so that nothing glides on afterwards."""
        x, y = self.locate(where)
        self.finger(pygame.FINGERDOWN, (x, y))
        for step in range(1, steps + 1):
            self.finger(pygame.FINGERMOTION, (x + by[0] * step / steps, y + by[1] * step / steps))
        self.wait(0.13)
        self.finger(pygame.FINGERUP, (x + by[0], y + by[1]))

    def key(self, name, kinds=(pygame.KEYDOWN, pygame.KEYUP)):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        for kind in kinds:
            self.post(kind, key=pygame.key.key_code(name), scancode=scancode, mod=0)

    def pad(self, *buttons):
        for name in buttons:
            self.post(pygame.CONTROLLERBUTTONDOWN, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))

    def tile(self, x, y):
        return self.play.stage.camera.to_screen(x, y)

    def entity(self, entity_id):
        return self.play.stage.cast.placed[entity_id].rect.center

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.step(2)
