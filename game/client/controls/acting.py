"""From choosing an action to sending it: walking up to a fixture, and asking for each parameter."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from game.client.controls.errands import directions, spot_near
from game.client.controls.parameters import AIMED, Parameter, parameter_named, parameters_of
from game.client.motion import Tile
from game.client.view import Figure
from game.client.visit import Visit
from game.protocol import Action, Result, TerrainView

_MOST_LEGS = 12
_NEAR_ENOUGH = 1.5
_WORK_SECONDS = 12
_WORTH_WAITING = 2.5  # seconds


@dataclass(frozen=True)
class Question:
    action: Action
    parameter: Parameter
    answers: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Work:
    """A free artifact has just been used on some ground, so a tap on more of that ground uses it again."""

    question: Question
    terrain: TerrainView | None
    at: float = field(default_factory=time.monotonic)

    def goes_on_at(self, terrain: TerrainView | None) -> bool:
        return terrain == self.terrain and time.monotonic() - self.at < _WORK_SECONDS


@dataclass
class Errand:
    """Walking up to something, in order to do something there."""

    name: str
    goal: Callable[[], Tile | None]  # asked again at each stop, since a target may walk off
    reach: float
    arrive: Callable[[], None]
    action: Action | None = None  # to be used there
    legs: int = 0
    under_way: bool = False


class Acting:
    def __init__(self, visit: Visit, ask: Callable[[Question], None]) -> None:
        """`ask` opens a sheet for a question that is not answered by aiming."""
        self._visit, self._ask = visit, ask
        self.aiming: Question | None = None
        self.errand: Errand | None = None
        self.work: Work | None = None
        self.destination: tuple[Tile, float] | None = None
        """Where the player last asked to walk, and when."""
        self.used: dict[str, float] = {}
        """When each artifact was last used."""
        self.read_about = False
        """Whether the player has asked for any artifact's details."""

    def start(self, action: Action) -> None:
        self.cancel()
        visit = self._visit
        if not visit.is_near(action) and self._approach(action):
            return
        if (wait := visit.wait_for(action)) > 0.15:
            visit.notify(f"{action.name} is ready in {math.ceil(wait)} s.", "refused")
        else:
            self._go_on(action, {})

    def answer(self, question: Question, value: Any) -> None:
        self.aiming = None
        if [each.kind for each in parameters_of(question.action)] == ["tile"] and not question.action.cost:
            self.work = Work(question, self._visit.view.terrain_at((value[0], value[1])))
        self._go_on(question.action, question.answers | {question.parameter.name: value})

    def aim_at(self, question: Question, target: Figure | Tile) -> None:
        """What is out of range is walked up to first, and an artifact that is nearly ready is waited for."""

        def goal() -> Tile | None:
            if not isinstance(target, Figure):
                return target
            return target.tile if target.entity.id in self._visit.view.figures else None

        name, value = (
            (target.entity.name, target.entity.id)
            if isinstance(target, Figure)
            else ("that spot", list(target))
        )
        action = question.action
        errand = Errand(name, goal, action.range or math.inf, partial(self.answer, question, value), action)
        if (tile := goal()) and self.in_range(action, tile):
            self._arrive(errand)
        elif not self._set_off(errand):
            self._visit.notify("That is too far away.", "refused")

    def travel(self, tile: Tile) -> None:
        """Walk to near a tile that may be farther than one walk goes."""
        if (me := self._visit.view.me) and math.dist(me.tile, tile) > _NEAR_ENOUGH:
            self._set_off(Errand("that spot", lambda: tile, _NEAR_ENOUGH, lambda: None))

    def cancel(self) -> None:
        self.aiming = self.errand = None

    def walk_to(self, tile: Tile, then: Callable[[Result], None] = lambda _: None) -> bool:
        """Says whether the world offers a way to."""
        for action in self._visit.in_slot("ground"):
            if name := parameter_named(action, "tile"):
                self.cancel()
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
        if (errand := self.errand) and errand.under_way and me and not me.heading:
            self.errand, goal = None, errand.goal()
            if goal and math.dist(me.tile, goal) <= errand.reach:
                self._arrive(errand)
            elif goal and not self._set_off(errand):
                visit.notify(f"There is no way to {errand.name} from here.", "refused")

    def _arrive(self, errand: Errand) -> None:
        action = errand.action and self._visit.action(errand.action.artifact_id)
        if action and 0 < self._visit.wait_for(action) < _WORTH_WAITING:
            self.aiming, self.errand, errand.under_way = None, errand, True
        else:
            errand.arrive()

    def _go_on(self, action: Action, answers: dict[str, Any]) -> None:
        parameter = next((each for each in parameters_of(action) if each.name not in answers), None)
        if parameter is None:
            self.used[action.artifact_id] = time.monotonic()
            self._visit.perform(action, answers)
        elif parameter.kind in AIMED:
            self.aiming = Question(action, parameter, answers)
        else:
            self._ask(Question(action, parameter, answers))

    def _approach(self, fixture: Action) -> bool:
        visit, view, key = self._visit, self._visit.view, fixture.artifact_id

        def goal() -> Tile | None:
            if figure := view.figures.get(key):
                return figure.tile
            far = (visit.action(key) or fixture).far
            return far.at if far and view.place and far.place == view.place.id else None

        def arrive() -> None:
            if action := visit.action(key):
                self.start(action)

        if (far := fixture.far) and view.me:
            elsewhere = f"{fixture.name} is in {far.place_name}. Go there to use it."
            visit.notify(directions(fixture.name, view.me.tile, far) if goal() else elsewhere, "told")
        return self._set_off(Errand(fixture.name, goal, fixture.near or 0, arrive)) or far is not None

    def _set_off(self, errand: Errand) -> bool:
        """Says whether a walk has been asked for."""
        me, goal = self._visit.view.me, errand.goal()
        if me is None or goal is None or errand.legs >= _MOST_LEGS:
            return False

        def answered(result: Result) -> None:
            errand.under_way = result.success
            if not result.success and self.errand is errand:
                self.errand = None

        spot = spot_near(self._visit.view, me.tile, goal, errand.reach)
        errand.legs, errand.under_way = errand.legs + 1, False
        if spot == me.tile or not self.walk_to(spot, answered):
            return False
        self.errand = errand
        return True
