"""pygame_gui, scaled to the window and driven by fingers, which it does not know by itself."""

import json
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame
from pygame import FRect, Surface

from game.client.art.colors import GOLD
from game.client.art.shapes import sign
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.fingers import Zone
from game.client.motion import Point
from game.client.sheets.sheet import Sheet

if TYPE_CHECKING:
    from game.client.sheets.widgets import Manager

_LENGTHS = ("size", "_width", "_radius", "padding", "_offset")
_NOWHERE = (-1, -1)


class Gui:
    """One manager for all dialogs, since making one takes several frames."""

    def __init__(self, theme_file: Path) -> None:
        self._theme_file = theme_file
        self._manager: Manager | None = None
        self._scale = 0.0
        self.showing: object = None

    def cleared(self, canvas: Canvas) -> "Manager":
        from game.client.sheets.widgets import Manager

        if self._manager is None or self._scale != canvas.scale:
            theme = json.loads(
                self._theme_file.read_bytes(), object_hook=lambda block: _scaled(block, canvas)
            )
            self._manager, self._scale = Manager(canvas.screen.size, theme, False), canvas.scale
        self._manager.set_window_resolution(canvas.screen.size)
        self._manager.clear_and_reset()  # type: ignore[no-untyped-call]
        return self._manager


def _scaled(block: dict[str, Any], canvas: Canvas) -> dict[str, Any]:
    """The theme gives its lengths for 720p."""
    return {
        key: ",".join(str(canvas.px(int(part))) for part in value.split(","))
        if key.endswith(_LENGTHS)
        else value
        for key, value in block.items()
    }


class Dialog(Sheet):
    """A sheet made of pygame_gui elements."""

    calm = True
    manager: "Manager"

    def __init__(self, gui: Gui) -> None:
        super().__init__()
        self._gui = gui
        self._zones: list[Zone] = []

    @abstractmethod
    def build(self, canvas: Canvas) -> None: ...

    def rebuild(self) -> None:
        self._gui.showing = None

    def draw(self, canvas: Canvas) -> None:
        if self._gui.showing != (self, canvas.screen.size):
            self._gui.showing, self._zones = (self, canvas.screen.size), []
            self.manager = self._gui.cleared(canvas)
            self.build(canvas)
        x, y = canvas.fingers.pointer or _NOWHERE
        self.manager.pointer = round(x), round(y)
        self.manager.update(1 / 30)
        self.manager.draw_ui(canvas.screen)
        canvas.fingers.zones += self._zones

    def add_panel(self, canvas: Canvas, plate: FRect, title: str) -> None:
        from game.client.sheets.widgets import UIPanel

        UIPanel(canvas.pixels(plate), 0, self.manager)
        self._zones.append(Zone("panel", canvas.pixels(plate)))
        words = canvas.words(title, canvas.type(22, GOLD), plate.width - 60 - TARGET)
        self.add_picture(canvas, words, midleft=(plate.left + 26, plate.top + 14 + TARGET / 2))

    def add_close(self, canvas: Canvas, plate: FRect) -> None:
        rect = box(TARGET, TARGET, topright=(plate.right - 14, plate.top + 14))
        self.add_button(canvas, "close", rect, self.close, sign("close", canvas.px(26), (255, 246, 226)))

    def add_picture(self, canvas: Canvas, image: Surface, **anchor: Point) -> None:
        """Words go in as pictures, since pygame_gui would read them as markup or as keys to translate."""
        from game.client.sheets.widgets import UIImage

        rect = canvas.pixels(box(image.width / canvas.scale, image.height / canvas.scale, **anchor))
        UIImage(rect, image.copy(), self.manager, starting_height=5)

    def add_button(
        self,
        canvas: Canvas,
        name: str,
        rect: FRect,
        press: Callable[[], None],
        face: Surface,
        bright: bool = False,
    ) -> None:
        from game.client.sheets.widgets import UIButton

        style = "#bright" if bright else None
        UIButton(
            canvas.pixels(rect), "", self.manager, starting_height=2, object_id=style, command=lambda: press()
        )
        self.add_picture(canvas, face, center=rect.center)
        self.add_zone(canvas, name, rect)

    def add_zone(self, canvas: Canvas, name: str, rect: FRect) -> None:
        """Pass touches within a rectangle on to pygame_gui, as the mouse."""
        manager = self.manager
        self._zones.append(
            Zone(
                name,
                canvas.pixels(rect),
                press=lambda point: manager.feel(pygame.MOUSEBUTTONDOWN, point),
                lift=lambda point: manager.feel(pygame.MOUSEBUTTONUP, point),
                button=True,
            )
        )
