"""One whole sleep: train, examine, and adopt the new model or keep the old."""

import threading
import time
from functools import partial
from pathlib import Path

from ttc_lib.errors import ModelError
from ttc_lib.models.base import Model
from ttc_lib.sleeping import unexamined
from ttc_lib.sleeping.course import Course
from ttc_lib.sleeping.exam import MISHAPS, patiently, sit
from ttc_lib.sleeping.homes import Home, dismiss, home_of
from ttc_lib.sleeping.planning import as_model, plan_sleep
from ttc_lib.sleeping.records import Answer, OnSleep, Progress, SleepReport
from ttc_lib.sleeping.schedule import MINUTES
from ttc_lib.sleeping.shelf import new_name, shelf, workroom
from ttc_lib.sleeping.training import train

_KEPT = " The training is not lost: the next sleep goes straight to the exam, if its lessons are the same."


def sleep(
    model: str | Model,
    course: Course,
    *,
    minutes: float = MINUTES,
    threads: int | None = None,
    weights: str | Path | None = None,
    on_progress: OnSleep | None = None,
    cancel: threading.Event | None = None,
) -> SleepReport:
    """Train for at most `minutes`. Only a model that passes more of the exam than the old one is kept.

    The old model is never changed. It is left closed, and opens again at its next chat.
    """
    started, cancel, course = time.monotonic(), cancel or threading.Event(), course.without_exam_lessons()
    old = as_model(model)
    home, heard = home_of(old), _Listener(on_progress)
    assert old, "home_of declines None"
    with workroom(lambda folder: dismiss(folder, old)) as folder:
        plan = plan_sleep(old, course, minutes=minutes, threads=threads, weights=weights, cancel=cancel)
        home.rest(old)
        file = folder / f"{new_name(plan.weights)}.gguf"
        order = unexamined.order_of(plan.weights, course, minutes)
        if (training := unexamined.take_up(order, file)) is None:
            losses = train(
                plan.weights, course, file, minutes=minutes, threads=threads, on_progress=heard, cancel=cancel
            )
            training = unexamined.Training(order, tuple(losses), heard.training_seconds)
        try:
            answers = _examine(old, file, home, course, heard, cancel)
            adopted = sum(each.new - each.old for each in answers) > 0
            spec = home.adopt(file, shelf()) if adopted else old.spec
        except MISHAPS as error:
            kept = _KEPT * unexamined.set_aside(file, training)
            raise ModelError(f"The exam could not be held. {str(error).rstrip('.')}.{kept}") from None
        report = SleepReport(
            adopted=adopted,
            model=spec,
            old_model=old.spec,
            weights=plan.weights,
            lessons=course.origins,
            losses=training.losses,
            answers=answers,
            seconds=time.monotonic() - started,
            training_seconds=training.seconds,
            ended=time.time(),
        )
        report.save(shelf() / f"{file.stem}.json")
    return report


class _Listener:
    """Passes progress on, and times the training."""

    def __init__(self, on_progress: OnSleep | None) -> None:
        self._on_progress, self._began = on_progress, 0.0
        self.training_seconds = 0.0

    def __call__(self, progress: Progress) -> None:
        if progress.stage == "training":
            self._began = self._began or time.monotonic()
            self.training_seconds = time.monotonic() - self._began
        if self._on_progress:
            self._on_progress(progress)


def _examine(
    old: Model, file: Path, home: Home, course: Course, report: OnSleep, cancel: threading.Event
) -> tuple[Answer, ...]:
    def results(model: Model, stage: str) -> list[bool]:
        try:
            return sit(model, course.exam, stage, report, cancel)
        finally:
            home.rest(model)

    before = results(old, "examining the old")
    after = results(patiently(partial(home.receive, file, cancel), cancel), "examining the new")
    return tuple(map(Answer, (question.request for question in course.exam), before, after))
