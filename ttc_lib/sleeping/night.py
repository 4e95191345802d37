"""One whole sleep: train, examine, and adopt the new model or keep the old."""

import threading
import time
from pathlib import Path

from ttc_lib.errors import ModelError, ToolError, is_the_answers_fault
from ttc_lib.models.base import Model
from ttc_lib.models.waiting import raise_if_cancelled, waited_for
from ttc_lib.sleeping.course import Course, Question
from ttc_lib.sleeping.homes import Home, dismiss, home_of
from ttc_lib.sleeping.planning import as_model, plan_sleep
from ttc_lib.sleeping.records import Answer, OnSleep, Progress, SleepReport
from ttc_lib.sleeping.schedule import MINUTES
from ttc_lib.sleeping.shelf import new_name, shelf, workroom
from ttc_lib.sleeping.training import train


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
        losses = train(
            plan.weights, course, file, minutes=minutes, threads=threads, on_progress=heard, cancel=cancel
        )
        before = _sit(old, home, course, "examining the old", heard, cancel)
        try:
            after = _sit(home.receive(file, cancel), home, course, "examining the new", heard, cancel)
            adopted = sum(after) > sum(before)
            spec = home.adopt(file, shelf()) if adopted else old.spec
        except OSError as error:
            raise ModelError(f"Could not keep the new model: {error}. Check the disk.") from None
        report = SleepReport(
            adopted=adopted,
            model=spec,
            old_model=old.spec,
            weights=plan.weights,
            lessons=course.origins,
            losses=tuple(losses),
            answers=tuple(map(Answer, (question.request for question in course.exam), before, after)),
            seconds=time.monotonic() - started,
            training_seconds=heard.training_seconds,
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


def _sit(
    model: Model, home: Home, course: Course, stage: str, report: OnSleep, cancel: threading.Event
) -> list[bool]:
    results: list[bool] = []
    try:
        report(Progress(stage, 0, len(course.exam)))
        waited_for(model.load, cancel)
        for question in course.exam:
            results.append(_passes(model, question, cancel))
            raise_if_cancelled(cancel)  # a question that was cut short may have taken that for a failure
            report(Progress(stage, len(results), len(course.exam)))
    finally:
        home.rest(model)
    return results


def _passes(model: Model, question: Question, cancel: threading.Event) -> bool:
    """A runner's failure is not the model's: to count it against the old one would let a worse one in."""
    try:
        return bool(question.passes(model, cancel))
    except ToolError as error:
        if not is_the_answers_fault(error):
            raise
        return False
