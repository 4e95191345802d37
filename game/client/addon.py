"""How a feature joins the playing screen, without the screen knowing what it is."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.client.canvas import Canvas
from game.client.controls.acting import Acting
from game.client.controls.presses import Press
from game.client.hud.layout import Layout
from game.client.shell import Shell
from game.client.stage.stage import Stage
from game.client.visit import Visit


@dataclass(frozen=True)
class MenuEntry:
    """A tile of the menu. One for the `host` is shown to nobody else."""

    emoji: str
    label: str
    choose: Callable[[], None]
    host: bool = False


@dataclass(frozen=True)
class Badge:
    """A line or two under the portrait, for as long as something is so."""

    name: str
    emoji: str
    text: str
    tap: Callable[[], None] | None = None
    warning: bool = False


class Addon:
    """Made anew for each visit. List it in `scenes/addons.py`."""

    free_from = 0.0
    """How far down the screen the portrait and the badges reach, in this frame."""

    def __init__(self, shell: Shell, visit: Visit, stage: Stage, acting: Acting) -> None:
        self.shell, self.visit, self.stage, self.acting = shell, visit, stage, acting

    def entries(self) -> list[MenuEntry]:
        """Asked each time that the menu opens."""
        return []

    def badges(self) -> list[Badge]:
        """Asked in each frame."""
        return []

    def update(self, seconds: float) -> None:
        return

    def handle(self, event: pygame.Event, press: Press | None) -> bool:
        """Sees every event first, even while a sheet is open. Says whether it used the event up."""
        return False

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        """Over the HUD, and under any sheet."""
        return
