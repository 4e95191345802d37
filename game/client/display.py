"""The operating system's window, and the gamepads plugged in beside it."""

import os
from pathlib import Path

import pygame
from pygame import Surface
from pygame._sdl2 import controller

from game.client.launcher import LaunchError

USUAL_SIZE = (1280, 720)
_SMALLEST = 360
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_NO_DISPLAY = "There is no display to open a window on. To host a world without one, use the serve command."


class Display:
    def __init__(self, size: tuple[int, int] | None, icon: Path, unseen: bool) -> None:
        """With `unseen`, it is enough to be able to draw."""
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
        os.environ.setdefault("SDL_GRAB_KEYBOARD", "1")
        os.environ.setdefault("SDL_ALLOW_ALT_TAB_WHILE_GRABBED", "0")
        try:
            pygame.display.init()
        except pygame.error as error:
            raise LaunchError(f"{_NO_DISPLAY} ({error})") from error
        # With no display SDL does not fail: it quietly picks a driver that shows nothing.
        if pygame.display.get_driver() in _UNSEEN_DRIVERS and not (
            unseen or os.environ.get("SDL_VIDEODRIVER")
        ):
            pygame.display.quit()
            raise LaunchError(_NO_DISPLAY)
        if pygame.display.get_driver() == "x11":
            # With no graphics card, showing a frame by way of OpenGL costs more than drawing it.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.font.init()
        pygame.display.set_caption("Wishforge")
        pygame.display.set_icon(pygame.image.load(icon))
        desktop = pygame.display.get_desktop_sizes()[0]
        seen = pygame.display.get_driver() not in _UNSEEN_DRIVERS
        self._size = size or (_usual_size(desktop) if seen else USUAL_SIZE)
        self._full_screen: bool | None = None
        self._pads: list[controller.Controller] = []

    def surface(self, full_screen: bool) -> Surface:
        """The surface to draw on, once the window is as the setting asks."""
        current = pygame.display.get_surface()
        if current is not None and full_screen == self._full_screen:
            return current
        if current is not None and self._full_screen is False:
            self._size = current.size
        self._full_screen = full_screen
        if full_screen:
            return pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        size = max(_SMALLEST, self._size[0]), max(_SMALLEST, self._size[1])
        # On a small panel, a title bar would push the bottom row of buttons off the screen.
        fills = size == pygame.display.get_desktop_sizes()[0]
        return pygame.display.set_mode(size, pygame.RESIZABLE | pygame.NOFRAME * fills)

    def find_gamepads(self) -> None:
        """A gamepad sends events only while it is held open."""
        controller.init()
        found = filter(controller.is_controller, range(controller.get_count()))
        self._pads = [controller.Controller(index) for index in found]

    def close(self) -> None:
        pygame.display.quit()


def _usual_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """720p, or more on a large desktop, or all of a small one."""
    growth = max(1.0, min(desktop[0] / 1920, desktop[1] / 1080))
    return min(desktop[0], round(USUAL_SIZE[0] * growth)), min(desktop[1], round(USUAL_SIZE[1] * growth))
