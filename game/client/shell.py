"""What outlasts a scene: the settings, the launcher, and the sheets that are open."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import pygame

from game.client.canvas import Canvas
from game.client.controls.presses import Press
from game.client.launcher import Launcher
from game.client.settings import load_settings, save_settings
from game.client.sheets.gui import Gui
from game.client.sheets.menu import Menu, Option
from game.client.sheets.sheet import Sheet
from game.client.sound.speaker import Speaker


class KioskControls(Protocol):
    """What a scene may ask of the kiosk in which it is shown."""

    def end_visit(self) -> None:
        """Make way for the next visitor."""

    def call_operator(self) -> None:
        """Ask for the PIN, and then open the operator's menu."""


class Scene(ABC):
    calm = False
    """Nothing in it moves by itself, so it is seldom drawn."""
    idle_rate = 4
    """The frames a second of a calm scene that nobody is touching."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def update(self, seconds: float) -> None:
        return

    def handle(self, event: pygame.Event, press: Press | None) -> bool:
        """Sees every event, even while a sheet is open. Says whether it used the event up."""
        return False

    def leave(self) -> None:
        return


class Shell:
    scene: Scene

    def __init__(self, launcher: Launcher, assets: Path, settings_file: Path) -> None:
        self.launcher = launcher
        self.settings = load_settings(settings_file)
        self.speaker = Speaker(self.settings)
        self.gui = Gui(assets / "theme.json")
        self.errands = ThreadPoolExecutor(1, "launcher")
        """For calls to the launcher. One at a time, so that a world is closed before the next one opens."""
        self.running = True
        self.kiosk: KioskControls | None = None
        """While it is set, whoever is at the window is a visitor: no typing, no settings and no way out."""
        self.fills_screen = False  # whatever the setting says
        self.start_kiosk: Callable[[], None] = lambda: None
        self.pin_file = settings_file.with_name("kiosk-pin.json")
        self._settings_file = settings_file
        self._sheets: list[Sheet] = []

    @property
    def sheets(self) -> list[Sheet]:
        """The last one is on top, and alone is shown."""
        return [sheet for sheet in self._sheets if sheet.open]

    @property
    def full_screen(self) -> bool:
        return self.settings.full_screen or self.fills_screen

    def open(self, sheet: Sheet) -> None:
        self._sheets = [*self.sheets, sheet]

    def open_once(self, sheet: Sheet) -> None:
        """For a sheet that waited on the server: a second tap meanwhile must not open it twice."""
        if not self.sheets:
            self.open(sheet)

    def tell(self, title: str, note: str) -> None:
        self.open(Menu(self.gui, title, [Option("OK", lambda: None, bright=True)], note))

    def confirm(self, title: str, note: str, *, stay: str, go: str, then: Callable[[], None]) -> None:
        """`stay` labels the answer that changes nothing, which is the bright one, and `go` the other."""
        self.open(Menu(self.gui, title, [Option(stay, lambda: None, bright=True), Option(go, then)], note))

    def close_sheets(self) -> None:
        for sheet in self._sheets:
            sheet.close()

    def go(self, scene: Scene) -> None:
        self.close_sheets()
        self.scene.leave()
        self.scene = scene

    def save_settings(self) -> None:
        save_settings(self.settings, self._settings_file)

    def quit(self) -> None:
        self.running = False
