"""Buttons beside a person or an obstacle that has been tapped, for the artifacts that can be used on it."""

import time
from functools import partial

from pygame import Rect

from game.client.art.shapes import FRAME, Finish
from game.client.art.sprites import accent
from game.client.canvas import Canvas, box
from game.client.controls.acting import Acting, Question
from game.client.controls.parameters import parameters_of
from game.client.motion import Tile
from game.client.stage.stage import Stage
from game.client.view import Figure
from game.client.visit import Visit

_SECONDS = 7
_MOST = 4
_PITCH = 76


class Beside:
    def __init__(self, visit: Visit, acting: Acting, stage: Stage) -> None:
        self._visit, self._acting, self._stage = visit, acting, stage
        self._target: Figure | Tile | None = None
        self._until = 0.0

    def begin(self, target: Figure | Tile | None) -> None:
        self._target, self._until = target, time.monotonic() + _SECONDS

    def draw(self, canvas: Canvas) -> None:
        if (target := self._target) is None or time.monotonic() > self._until:
            return
        if not ((seen := self._on_screen(target)) and (questions := self._questions(target))):
            return
        x, y = seen.centerx / canvas.scale, seen.bottom / canvas.scale + 26
        plate = box(len(questions) * _PITCH + 12, 90, midtop=(x, y))
        soul_is_below = not isinstance(target, Figure) and seen.bottom < canvas.screen.height / 2
        if soul_is_below or plate.bottom > canvas.area.height - 130:
            plate.bottom = seen.top / canvas.scale - 6
        plate.clamp_ip(canvas.area)
        canvas.panel(plate, FRAME, 20, solid=True)
        for index, question in enumerate(questions):
            action = question.action
            rect = box(_PITCH - 10, 56, topleft=(plate.left + 11 + index * _PITCH, plate.top + 9))
            use = partial(self._use, question, target)
            face = canvas.plate(f"beside/{action.artifact_id}", rect, use, Finish.of(accent(action.look)))
            canvas.look(action.look, 38, face.center)
            canvas.text(action.name, 12, width=_PITCH - 2, center=(rect.centerx, rect.bottom + 12))

    def _on_screen(self, target: Figure | Tile) -> Rect | None:
        if isinstance(target, Figure):
            placed = self._stage.cast.placed.get(target.entity.id)
            return placed.rect if placed else None
        camera = self._stage.camera
        rect = Rect(0, 0, camera.tile, camera.tile).move_to(center=camera.to_screen(*target))
        return rect if rect.colliderect((0, 0), camera.size) else None

    def _questions(self, target: Figure | Tile) -> list[Question]:
        """The first that the soul was given, and then the newest."""
        kind = "entity" if isinstance(target, Figure) else "tile"
        questions = [
            Question(action, parameter)
            for action in self._visit.held
            for parameter in parameters_of(action)[:1]
            if parameter.kind == kind and parameter.among in ("", "soul")
        ]
        return questions[:1] + questions[1:][1 - _MOST :]

    def _use(self, question: Question, target: Figure | Tile) -> None:
        self._target = None
        self._acting.aim_at(question, target)
