"""The frame loop: hands out events, moves the scene on, and draws it with its sheet."""

import gc
import time
from collections import deque
from functools import partial

import pygame
from pygame import Surface

from game.client.art.colors import WHITE
from game.client.canvas import Canvas
from game.client.controls.fingers import Fingers
from game.client.controls.presses import Focus, Press, Tilt, press_of
from game.client.display import Display
from game.client.lobby import Lobby
from game.client.shell import Shell

FRAME_RATE = 60
_SHEET_RATE = 12  # for the world behind a sheet that is being read
_MINIMISED_RATE = 4
_ALERT_SECONDS = 0.8  # how long after any input the full rate is kept
_DISSOLVE_SECONDS = 0.16
_DIMMED = (104, 96, 134)
_ACTS = (pygame.FINGERUP, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN)


class Frames:
    def __init__(self, shell: Shell, display: Display) -> None:
        self.shell, self._display = shell, display
        self.fingers = Fingers()
        self.fingers.on_button = partial(shell.speaker.play, "tap")
        self.screen = display.surface(shell.full_screen)
        self._focus, self._tilt = Focus(self.fingers), Tilt()
        self._events: deque[pygame.Event] = deque()
        self._last_frame = self._last_input = self._due = self._changed_at = time.perf_counter()
        self._settled = False
        self._showing: object = None
        self._before: Surface | None = None  # the screen that the present one dissolves from
        self.lobby = Lobby(shell)
        self.enter = self.lobby.enter
        display.find_gamepads()

    @property
    def trouble(self) -> str | None:
        """Why the last world was left, unless the player chose to."""
        return self.lobby.trouble

    def step(self) -> None:
        """One frame, except for showing it."""
        now = time.perf_counter()
        seconds, self._last_frame = min(0.25, now - self._last_frame), now
        self.screen = self._display.surface(self.shell.full_screen)
        self._events.extend(pygame.event.get())
        while self._events:
            event = self._events.popleft()
            self._handle(event)
            self._last_input = now
            if event.type in _ACTS:
                break  # what comes after must meet the screen as this has left it
        self.fingers.update()
        self.lobby.update()
        self.shell.scene.update(seconds)
        if pygame.display.get_active():
            self.shell.speaker.update()
            self._draw(self.screen)

    def show(self) -> None:
        """Show the frame, and wait for as long as nothing needs another."""
        if pygame.display.get_active():
            self._dissolve()
            pygame.display.flip()
        if not self._settled and self.fingers.zone("world"):
            gc.freeze()  # looking through all that was imported would cost several frames at a time
            self._settled = True
        if (rate := self._rate()) < FRAME_RATE:
            self._doze(self._last_frame + 1 / rate)
        # Counted from when the last frame was due, so that a late one is made up for and not added to.
        self._due = max(self._due + 1 / FRAME_RATE, time.perf_counter())
        time.sleep(max(0.0, self._due - time.perf_counter()))

    def close(self) -> None:
        self.shell.scene.leave()
        self.shell.speaker.close()
        self.shell.errands.submit(self.shell.launcher.stop).result()
        self.shell.errands.shutdown()

    def _rate(self) -> int:
        scene, sheets = self.shell.scene, self.shell.sheets
        if not pygame.display.get_active():
            return _MINIMISED_RATE
        stirring = self._events or self._before or self.fingers.busy
        if stirring or time.perf_counter() - self._last_input < _ALERT_SECONDS:
            return FRAME_RATE
        if sheets and sheets[-1].calm:
            return min(_SHEET_RATE, scene.idle_rate) if scene.calm else _SHEET_RATE
        return scene.idle_rate if scene.calm else FRAME_RATE

    def _doze(self, until: float) -> None:
        """pygame's own wait looks for an event every millisecond, which costs more than a menu does."""
        while not self._events and (left := until - time.perf_counter()) > 0:
            time.sleep(min(left, 0.025))
            self._events.extend(pygame.event.get())

    def _handle(self, event: pygame.Event) -> None:
        if self.lobby.handle(event):
            return
        shell, press = self.shell, press_of(event)
        if event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._display.find_gamepads()
        elif event.type in (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN):
            self._focus.name = None
        sheets = shell.sheets
        # Where there is a world under it, the stick walks; anywhere else it moves the focus.
        if (tilted := self._tilt.press_of(event)) and self.fingers.zone("world") is None:
            press = tilted
        self.fingers.handle(event, self.screen.size)
        if shell.scene.handle(event, press) or (sheets and sheets[-1].handle(event)) or press is None:
            return
        if press is Press.BACK and sheets:
            sheets[-1].close()
        elif press is Press.BACK:
            self._focus.name = None
        else:
            self._focus.handle(press)

    def _draw(self, screen: Surface) -> None:
        canvas = Canvas(screen, self.fingers, lively=not self.shell.settings.reduced_motion)
        if (showing := (self.shell.scene, self.shell.sheets[-1:])) != self._showing:
            self._before = screen.copy() if self._showing and canvas.lively else None
            self._showing, self._changed_at = showing, time.perf_counter()
        self.fingers.zones, self._focus.default = [], ""
        self.shell.scene.draw(canvas)
        for sheet in self.shell.sheets[-1:]:
            screen.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self.fingers.zones, self._focus.default = [], sheet.default
            sheet.draw(canvas)
        for draw in canvas.on_top:
            draw()
        if zone := self._focus.zone:
            ring = zone.rect.inflate(canvas.px(8), canvas.px(8))
            pygame.draw.rect(screen, WHITE, ring, max(2, canvas.px(3)), canvas.px(18))

    def _dissolve(self) -> None:
        left = 1 - (time.perf_counter() - self._changed_at) / _DISSOLVE_SECONDS
        if self._before and left > 0 and self._before.size == self.screen.size:
            self._before.set_alpha(round(230 * left))
            self.screen.blit(self._before)
        else:
            self._before = None
