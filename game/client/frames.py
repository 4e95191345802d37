"""The frame loop: hands out events, moves the scene on, and draws it with its sheet."""

import time
from collections import deque
from collections.abc import Callable

import pygame
from pygame import Surface

from game.client.art.colors import WHITE
from game.client.canvas import Canvas
from game.client.controls.fingers import Fingers
from game.client.controls.presses import Focus, Press, press_of
from game.client.display import Display
from game.client.launcher import Ticket
from game.client.scenes.entering import Entering
from game.client.scenes.title import Title
from game.client.sheets.menu import Menu, Option
from game.client.shell import Shell

FRAME_RATE = 60
_SHEET_RATE = 20  # for the world behind a dialog
_IDLE_MILLISECONDS = 250
_ALERT_SECONDS = 0.4  # how long after any input the full rate is kept
_DIMMED = (118, 110, 146)
_ACTS = (pygame.FINGERUP, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN)


class Frames:
    def __init__(self, shell: Shell, display: Display) -> None:
        self.shell, self._display = shell, display
        self.fingers = Fingers()
        self.screen = display.surface(shell.settings.full_screen)
        self.trouble: str | None = None
        """Why the last world was left, unless the player chose to."""
        self._focus = Focus(self.fingers)
        self._events: deque[pygame.Event] = deque()
        self._clock = pygame.Clock()
        self._last_frame = self._last_input = time.monotonic()
        shell.scene = Title(shell, self.enter)
        display.find_gamepads()

    def enter(self, get_ticket: Callable[[], Ticket], oversee: bool = False) -> None:
        self.trouble = None
        self.shell.go(Entering(self.shell, get_ticket, self._leave_world, oversee))

    def step(self) -> None:
        """One frame, except for showing it."""
        now = time.monotonic()
        seconds, self._last_frame = min(0.25, now - self._last_frame), now
        self.screen = self._display.surface(self.shell.settings.full_screen)
        self._events.extend(pygame.event.get())
        while self._events:
            event = self._events.popleft()
            self._handle(event)
            self._last_input = now
            if event.type in _ACTS:
                break  # what comes after must meet the screen as this has left it
        self.fingers.update()
        self.shell.scene.update(seconds)
        if pygame.display.get_active():
            self._draw(self.screen)

    def show(self) -> None:
        """Show the frame, and wait for as long as nothing needs another."""
        pygame.display.flip()
        scene, sheets = self.shell.scene, self.shell.sheets
        idle = (
            not self._events
            and not self.fingers.busy
            and time.monotonic() - self._last_input > _ALERT_SECONDS
        )
        if not pygame.display.get_active() or (idle and scene.calm):
            event = pygame.event.wait(_IDLE_MILLISECONDS)
            if event.type != pygame.NOEVENT:
                self._events.append(event)
        self._clock.tick(_SHEET_RATE if idle and sheets and sheets[-1].calm else FRAME_RATE)

    def close(self) -> None:
        self.shell.scene.leave()
        self.shell.errands.submit(self.shell.launcher.stop).result()
        self.shell.errands.shutdown()

    def _leave_world(self, reason: str | None) -> None:
        shell, self.trouble = self.shell, reason
        shell.go(Title(shell, self.enter))
        shell.errands.submit(shell.launcher.stop)
        if reason is not None:
            shell.open(
                Menu(
                    shell.gui, "The world is out of reach", [Option("OK", lambda: None, bright=True)], reason
                )
            )

    def _handle(self, event: pygame.Event) -> None:
        shell, press = self.shell, press_of(event)
        if event.type == pygame.QUIT:
            shell.quit()
        elif event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._display.find_gamepads()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            shell.settings.full_screen = not shell.settings.full_screen
            shell.save_settings()
        elif event.type in (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN):
            self._focus.name = None
        sheets = shell.sheets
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
        self.fingers.zones = []
        self.shell.scene.draw(canvas)
        for sheet in self.shell.sheets[-1:]:
            screen.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self.fingers.zones = []
            sheet.draw(canvas)
        if zone := self._focus.zone:
            ring = zone.rect.inflate(canvas.px(8), canvas.px(8))
            pygame.draw.rect(screen, WHITE, ring, max(2, canvas.px(3)), canvas.px(18))
