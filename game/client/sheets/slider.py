"""Choosing a number between two bounds."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import INK
from game.client.canvas import Canvas, box
from game.client.controls.fingers import Zone
from game.client.controls.parameters import Parameter
from game.client.motion import Point
from game.client.sheets.gui import Dialog, Gui

_STEPS = 20


class Slider(Dialog):
    def __init__(self, gui: Gui, title: str, parameter: Parameter, answer: Callable[[float], None]) -> None:
        super().__init__(gui)
        self._title, self._parameter, self._answer = title, parameter, answer
        self._span = parameter.high - parameter.low
        self._value = self._allowed(parameter.low + self._span / 2)

    def build(self, canvas: Canvas) -> None:
        from game.client.sheets.widgets import UIHorizontalSlider

        parameter = self._parameter
        self._plate = plate = box(540, 310, center=canvas.area.center)
        self.add_panel(canvas, plate, self._title)
        track = FRect(plate.left + 90, plate.top + 150, plate.width - 180, 56)
        self._track = canvas.pixels(track)
        self._slider = UIHorizontalSlider(
            self._track, float(self._value), (parameter.low, parameter.high), self.manager
        )
        # pygame_gui's knob only drags, but some panels report no motion, so a tap must move it too.
        self._zones.append(Zone("slider", self._track, press=self._slide, drag=self._slide))
        done = FRect(plate.left + 20, plate.bottom - 80, plate.width - 40, 58)
        face = canvas.words("Done", canvas.type(19, INK))
        self.add_button(
            canvas, "done", done, self.closing(lambda: self._answer(self._value)), face, bright=True
        )
        step = max(1, round(self._span / 100)) if parameter.whole else self._span / _STEPS
        for name, label, side in (("less", "−", -1), ("more", "+", 1)):
            rect = box(60, 56, center=(plate.centerx + side * 220, track.centery))
            self.add_button(
                canvas, name, rect, partial(self._nudge, side * step), canvas.words(label, canvas.type(28))
            )
        self.add_close(canvas, plate)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text(f"{self._value:.10g}", 40, center=(self._plate.centerx, self._plate.top + 106))

    def _allowed(self, value: float) -> float:
        parameter = self._parameter
        value = min(
            max(float(f"{value:.3g}") if self._span < 100 else round(value), parameter.low), parameter.high
        )
        return round(value) if parameter.whole else value

    def _slide(self, point: Point) -> None:
        knob = self._track.height
        share = (point[0] - self._track.left - knob / 2) / (self._track.width - knob)
        self._nudge(self._parameter.low + share * self._span - self._value)

    def _nudge(self, amount: float) -> None:
        self._value = self._allowed(self._value + amount)
        self._slider.set_current_value(float(self._value), warn=False)
