"""One sleep of one model, from gathering its lessons to the report. Its methods wait, some for an hour."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from statistics import fmean
from typing import Annotated

import msgspec

import ttc_lib
from game.host import models, paths
from game.host.sleep import diary
from game.master.proving import Setting
from game.master.schooling.course import LESSONS, QUESTIONS, Syllabus
from game.protocol.sleep import MOST_LOSSES, Marked, WakingReport
from ttc_lib import Cancelled, CannotSleep, Course, Model, Plan, Progress, SleepReport, ToolManager

_DOING = {
    "downloading": "Fetching its weights",
    "preparing": "Nodding off",
    "training": "Learning",
    "converting": "Stirring",
    "examining the old": "The old model's exam",
    "examining the new": "The new model's exam",
}

log = logging.getLogger(__name__)


class Size(msgspec.Struct, frozen=True):
    """Of a course."""

    lessons: Annotated[int, msgspec.Meta(ge=1, le=100_000)] = LESSONS
    questions: Annotated[int, msgspec.Meta(ge=1, le=1000)] = QUESTIONS


class Night:
    def __init__(self, tools: ToolManager, setting: Setting, spec: str, size: Size) -> None:
        self.spec, self.size = spec, size
        self.cancel = threading.Event()
        self._world, self._began = tools.folder, time.time()
        self._syllabus = Syllabus(tools, paths.ASSETS, setting)

    @cached_property
    def course(self) -> Course:
        return self._syllabus.course(self.size.lessons, self.size.questions, self.cancel)

    @property
    def own_tools(self) -> tuple[str, ...]:
        """The wished tools that are in the course, once that is gathered."""
        return tuple(self._syllabus.taught)

    def check(self) -> None:
        """Raises CannotSleep for what can be seen at once."""
        with self._model() as model:
            ttc_lib.check_sleep(model)

    def plan(self, minutes: float) -> Plan:
        self.check()
        with self._model() as model:
            return ttc_lib.plan_sleep(model, self.course, minutes=minutes, cancel=self.cancel)

    def sleep(self, minutes: float, on_progress: Callable[[Progress], None]) -> WakingReport:
        """A better model becomes the user's choice here, so that quitting just then does not lose it."""
        try:
            with self._model() as model:
                slept = ttc_lib.sleep(
                    model, self.course, minutes=minutes, on_progress=on_progress, cancel=self.cancel
                )
        except Exception as error:
            if not isinstance(error, Cancelled | CannotSleep):
                diary.note_tried(self._world, self._began)
            raise
        diary.note_tried(self._world, self._began)
        report = self._report(slept)
        diary.keep(report)
        try:
            if report.adopted:
                models.succeed(self.spec, report.model)
        except OSError as error:
            log.warning("The new model cannot be saved as your choice: %s.", error)
        return report

    def close(self) -> None:
        self._syllabus.close()

    @contextmanager
    def _model(self) -> Iterator[Model]:
        """It is not the one that the Game Master works with, so its exam wakes nobody."""
        if (model := ttc_lib.open_model(self.spec, api_key=models.key_for(self.spec))) is None:
            raise CannotSleep("There is no Game Master to put to sleep. Choose a model first.")
        with closing(model):
            yield model

    def _report(self, slept: SleepReport) -> WakingReport:
        return WakingReport(
            adopted=slept.adopted,
            model=slept.model if slept.adopted else self.spec,
            old_model=self.spec,
            old_score=slept.old_score,
            new_score=slept.new_score,
            exam=tuple(Marked(each.request, each.old, each.new) for each in slept.answers),
            lessons=slept.lessons,
            tools=self.own_tools,
            losses=_thinned([loss for loss in slept.losses if math.isfinite(loss)]),
            steps=len(slept.losses),
            weights=slept.weights,
            seconds=round(slept.seconds, 1),
            training_seconds=round(slept.training_seconds, 1),
            ended=slept.ended,
            world=self._world.resolve().name,
        )


def doing(progress: Progress) -> str:
    """A few words for players."""
    words = _DOING[progress.stage]
    if progress.seconds_left is not None:
        return f"{words}, {max(1, round(progress.seconds_left / 60))} min to go"
    return f"{words}, {progress.done} of {progress.total}" if "exam" in progress.stage else words


def _thinned(losses: Sequence[float]) -> tuple[float, ...]:
    stride = max(1, math.ceil(len(losses) / MOST_LOSSES))
    return tuple(round(fmean(losses[at : at + stride]), 4) for at in range(0, len(losses), stride))
