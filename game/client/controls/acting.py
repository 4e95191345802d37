"""From choosing an action to sending it: walking up to a fixture, and asking for each parameter."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from game.client.controls.parameters import AIMED, Parameter, parameter_named, parameters_of
from game.client.motion import Tile
from game.client.view import Figure
from game.client.visit import Visit
from game.protocol import Action, Result, Whereabouts

_WIDEST_APPROACH = 4
_WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


@dataclass(frozen=True)
class Question:
    action: Action
    parameter: Parameter
    answers: dict[str, Any] = field(default_factory=dict)


@dataclass
class Errand:
    """A fixture that is used on arrival."""

    artifact_id: str
    under_way: bool = False


class Acting:
    def __init__(self, visit: Visit, ask: Callable[[Question], None]) -> None:
        """`ask` opens a sheet for a question that is not answered by aiming."""
        self._visit, self._ask = visit, ask
        self.aiming: Question | None = None
        self.errand: Errand | None = None
        self.destination: tuple[Tile, float] | None = None
        """Where the player last asked to walk, and when."""

    def start(self, action: Action) -> None:
        self.cancel()
        if action.far:
            self._visit.notify(self._directions(action.name, action.far), "told")
            return
        if not self._visit.is_near(action) and self._approach(action):
            return
        if (wait := self._visit.wait_for(action)) > 0.15:
            self._visit.notify(f"{action.name} is ready in {math.ceil(wait)} s.", "refused")
        else:
            self._go_on(action, {})

    def answer(self, question: Question, value: Any) -> None:
        self.aiming = None
        self._go_on(question.action, question.answers | {question.parameter.name: value})

    def cancel(self) -> None:
        self.aiming = self.errand = None

    def walk_to(self, tile: Tile, then: Callable[[Result], None] = lambda _: None) -> bool:
        """Says whether the world offers a way to."""
        self.cancel()
        for action in self._visit.in_slot("ground"):
            if name := parameter_named(action, "tile"):
                self.destination = tile, time.monotonic()
                self._visit.perform(action, {name: list(tile)}, then)
                return True
        return False

    def in_range(self, action: Action, tile: Tile) -> bool:
        me = self._visit.view.me
        return me is not None and (action.range <= 0 or math.dist(me.tile, tile) <= action.range)

    def targets(self, question: Question) -> list[Figure]:
        """Whatever will do and is in range: other souls, the nearest first, then the player, then things."""
        view = self._visit.view
        if (me := view.me) is None:
            return []
        return sorted(
            (
                figure
                for figure in view.figures.values()
                if question.parameter.among in ("", figure.entity.kind)
                and self.in_range(question.action, figure.tile)
            ),
            key=lambda figure: (figure.entity.kind != "soul", figure is me, math.dist(me.tile, figure.tile)),
        )

    def update(self) -> None:
        visit, me = self._visit, self._visit.view.me
        if self.aiming and visit.action(self.aiming.action.artifact_id) is None:
            self.aiming = None
        if self.errand and self.errand.under_way and me and not me.heading:
            action, self.errand = visit.action(self.errand.artifact_id), None
            if action and visit.is_near(action):
                self.start(action)
            elif action:
                visit.notify(f"There is no way to {action.name} from here.", "refused")

    def _go_on(self, action: Action, answers: dict[str, Any]) -> None:
        parameter = next((each for each in parameters_of(action) if each.name not in answers), None)
        if parameter is None:
            self._visit.perform(action, answers)
        elif parameter.kind in AIMED:
            self.aiming = Question(action, parameter, answers)
        else:
            self._ask(Question(action, parameter, answers))

    def _directions(self, name: str, far: Whereabouts) -> str:
        view = self._visit.view
        if view.me is None or view.place is None or view.place.id != far.place:
            return f"{name} is in {far.place_name}. Go there to use it."
        across, down = far.at[0] - view.me.tile[0], far.at[1] - view.me.tile[1]
        way = _WINDS[round(math.atan2(down, across) / math.tau * 8) % 8]
        return f"{name} is {math.hypot(across, down):.0f} steps to the {way}. Go closer to use it."

    def _approach(self, action: Action) -> bool:
        view = self._visit.view
        me, fixture = view.me, view.figures.get(action.artifact_id)
        if me is None or fixture is None or action.near is None:
            return False
        near = min(_WIDEST_APPROACH, action.near)
        taken = {figure.tile for figure in view.figures.values() if figure.entity.kind != "soul"}
        steps = range(-_WIDEST_APPROACH, _WIDEST_APPROACH + 1)
        around = [
            (fixture.tile[0] + x, fixture.tile[1] + y)
            for x, y in product(steps, steps)
            if math.hypot(x, y) <= near
        ]
        spots = [tile for tile in around if tile not in taken and view.is_open(tile)]
        errand = Errand(action.artifact_id)

        def set_off(result: Result) -> None:
            errand.under_way = result.success
            if not result.success and self.errand is errand:
                self.errand = None

        if not self.walk_to(
            min(spots, key=lambda tile: math.dist(tile, me.tile), default=fixture.tile), set_off
        ):
            return False
        self.errand = errand
        return True
