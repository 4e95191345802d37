"""The settings dialog."""

from collections.abc import Callable
from functools import partial

from pygame import FRect
from pygame_gui.elements import UICheckBox

from game.client.art.colors import INK
from game.client.art.shapes import sign
from game.client.canvas import Canvas, box
from game.client.controls.fingers import Zone
from game.client.motion import Point
from game.client.settings import Settings
from game.client.sheets.gui import Dialog, Gui

_SWITCHES = {
    "full_screen": "Full screen",
    "reduced_motion": "Reduced motion",
    "show_names": "Show names",
    "show_stick": "Show the stick",
    "show_minimap": "Show the minimap",
}
_PITCH = 60


class Preferences(Dialog):
    def __init__(self, gui: Gui, settings: Settings, changed: Callable[[], None]) -> None:
        super().__init__(gui)
        self._settings, self._changed = settings, changed

    def build(self, canvas: Canvas) -> None:
        plate = box(440, 96 + _PITCH * len(_SWITCHES), center=canvas.area.center)
        self.add_panel(canvas, plate, "Settings")
        for index, (name, label) in enumerate(_SWITCHES.items()):
            row = FRect(plate.left + 20, plate.top + 78 + index * _PITCH, plate.width - 40, _PITCH - 4)
            square = canvas.pixels(box(42, 42, midleft=(row.left + 8, row.centery)))
            tick = UICheckBox(square, "", self.manager, initial_state=getattr(self._settings, name))
            tick.set_check_symbol("")  # its font has no good tick
            if tick.get_state():
                self.add_picture(
                    canvas, sign("tick", canvas.px(28), INK), center=(row.left + 29, row.centery)
                )
            self.add_picture(
                canvas, canvas.words(label, canvas.type(19)), midleft=(row.left + 68, row.centery)
            )
            # The whole row is the target, not the box alone.
            self._zones.append(
                Zone(f"setting/{name}", canvas.pixels(row), partial(self._flip, name, tick), button=True)
            )
        self.add_close(canvas, plate)

    def _flip(self, name: str, tick: UICheckBox, _: Point) -> None:
        tick.set_state(not tick.get_state())
        setattr(self._settings, name, tick.get_state())
        self._changed()
        self.rebuild()
