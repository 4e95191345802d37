"""Playing a build by taps. It cannot be asked where its buttons are, so the source is played first."""

import subprocess
from typing import NamedTuple

import numpy as np
import pygame
from PIL import ImageGrab

from tests.client.player import Player
from tests.playing import until

SIZE = 1280, 720
ALIKE = 14  # the mean difference of two pictures of one button, out of 255


class Tap(NamedTuple):
    name: str
    middle: pygame.Rect  # of the button, which the world does not show through
    looks: np.ndarray


class Understudy(Player):
    """Notes where each tap falls, and what is there."""

    def __init__(self, launcher, settings_file):
        self.taps = []
        super().__init__(launcher, settings_file, SIZE)

    def tap(self, *names):
        for name in names:
            self.until(lambda name=name: name in self.zones, seconds=90)
            self.wait(0.4)  # for a sheet to slide in
            middle = pygame.Rect(self.frames.fingers.zone(name).rect).scale_by(0.6)
            self.taps.append(
                Tap(name, middle, pygame.surfarray.array3d(self.frames.screen.subsurface(middle)))
            )
            super().tap(name)

    def tap_any(self, prefix, among=lambda name: True):
        def found():
            return [name for name in self.zones if name.startswith(prefix) and among(name)]

        self.until(found, seconds=90)
        self.tap(found()[0])


def xdotool(display, *words):
    subprocess.run(["xdotool", *map(str, words)], env={"DISPLAY": display}, check=True)


def perform(taps, display, last_seen):
    """Each tap waits until its button is on the screen. If one never is, `last_seen` shows what was."""

    def is_there(tap):
        screen = ImageGrab.grab((*tap.middle.topleft, *tap.middle.bottomright), xdisplay=display)
        return np.abs(np.asarray(screen, dtype=int).swapaxes(0, 1) - tap.looks).mean() < ALIKE

    for tap in taps:
        try:
            until(lambda tap=tap: is_there(tap), seconds=60)
        except AssertionError:
            ImageGrab.grab(xdisplay=display).save(last_seen)
            raise AssertionError(f"{tap.name} never appeared: see {last_seen}") from None
        xdotool(display, "mousemove", *tap.middle.center, "click", 1, "sleep", 0.3)
