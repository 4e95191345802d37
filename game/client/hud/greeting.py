"""Buttons beside a person who has been tapped, for the artifacts that can be used on them."""

import time
from functools import partial

from game.client.art.shapes import FRAME, Finish
from game.client.art.sprites import accent
from game.client.canvas import Canvas, box
from game.client.controls.acting import Acting, Question
from game.client.controls.parameters import parameters_of
from game.client.stage.stage import Stage
from game.client.view import Figure
from game.client.visit import Visit

_SECONDS = 7
_MOST = 4
_PITCH = 76


class Greeting:
    def __init__(self, visit: Visit, acting: Acting, stage: Stage) -> None:
        self._visit, self._acting, self._stage = visit, acting, stage
        self._whom: Figure | None = None
        self._until = 0.0

    def begin(self, whom: Figure | None) -> None:
        self._whom, self._until = whom, time.monotonic() + _SECONDS

    def draw(self, canvas: Canvas) -> None:
        placed = self._stage.cast.placed.get(self._whom.entity.id) if self._whom else None
        if placed is None or time.monotonic() > self._until or not (questions := self._questions()):
            return
        x, y = placed.foot[0] / canvas.scale, placed.foot[1] / canvas.scale + 26
        plate = box(len(questions) * _PITCH + 12, 90, midtop=(x, y))
        if plate.bottom > canvas.area.height - 130:
            plate.bottom = placed.rect.top / canvas.scale - 6
        plate.clamp_ip(canvas.area)
        canvas.panel(plate, FRAME, 20, solid=True)
        for index, question in enumerate(questions):
            action = question.action
            rect = box(_PITCH - 10, 56, topleft=(plate.left + 11 + index * _PITCH, plate.top + 9))
            use = partial(self._use, question, placed.figure)
            face = canvas.plate(f"greet/{action.artifact_id}", rect, use, Finish.of(accent(action.look)))
            canvas.look(action.look, 38, face.center)
            canvas.text(action.name, 12, width=_PITCH - 2, center=(rect.centerx, rect.bottom + 12))

    def _questions(self) -> list[Question]:
        """The first that the soul was given, and then the newest."""
        questions = [
            Question(action, parameter)
            for action in self._visit.in_slot("bar")
            for parameter in parameters_of(action)[:1]
            if action.near is None and parameter.kind == "entity" and parameter.among in ("", "soul")
        ]
        return questions[:1] + questions[1:][1 - _MOST :]

    def _use(self, question: Question, whom: Figure) -> None:
        self._whom = None
        self._acting.aim_at(question, whom)
