"""Sitting the exam, with patience: an hour of training hangs on it."""

import logging
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ttc_lib.errors import ModelError, ToolError, is_the_answers_fault
from ttc_lib.models.base import Model
from ttc_lib.models.fitting import PromptTooLong
from ttc_lib.models.waiting import raise_if_cancelled, waited_for
from ttc_lib.sleeping.course import Question
from ttc_lib.sleeping.records import OnSleep, Progress
from ttc_lib.store import NotStored

PAUSES = (2.0, 10.0, 30.0, 60.0)  # seconds before each new try, when a runner or the disk fails
MISHAPS = (ModelError, NotStored, OSError)
Result = TypeVar("Result")

log = logging.getLogger(__name__)


def sit(
    model: Model, exam: Sequence[Question], stage: str, report: OnSleep, cancel: threading.Event
) -> list[bool]:
    results: list[bool] = []
    report(Progress(stage, 0, len(exam)))
    patiently(partial(waited_for, model.load, cancel), cancel)
    for question in exam:
        results.append(patiently(partial(_passes, model, question, cancel), cancel))
        raise_if_cancelled(cancel)  # a question that was cut short may have taken that for a failure
        report(Progress(stage, len(results), len(exam)))
    return results


def patiently(work: Callable[[], Result], cancel: threading.Event) -> Result:
    for pause in PAUSES:
        try:
            return work()
        except MISHAPS as error:
            log.warning("The exam is held up, and goes on in %.0f seconds. %s", pause, error)
            cancel.wait(pause)
            raise_if_cancelled(cancel)
    return work()


def _passes(model: Model, question: Question, cancel: threading.Event) -> bool:
    """A runner's failure is not the model's: to count it against the old one would let a worse one in."""
    try:
        return bool(question.passes(model, cancel))
    except PromptTooLong:  # it could not answer this in earnest either
        return False
    except ToolError as error:
        if isinstance(error, NotStored) or not is_the_answers_fault(error):
            raise
        return False
