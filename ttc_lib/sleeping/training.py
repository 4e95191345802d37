"""The step of a sleep that makes the new model."""

import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ttc_lib.downloads import list_files
from ttc_lib.errors import CannotSleep
from ttc_lib.models.waiting import raise_if_cancelled
from ttc_lib.models.weights import fetch_trainable, is_repository, trainable_files
from ttc_lib.sleeping.course import Course
from ttc_lib.sleeping.install import require_extra
from ttc_lib.sleeping.jobs import Job, in_child, spare_threads
from ttc_lib.sleeping.records import OnSleep, Progress
from ttc_lib.sleeping.schedule import MINUTES


def train(
    weights: str | Path,
    course: Course,
    target: str | Path,
    *,
    minutes: float = MINUTES,
    threads: int | None = None,
    on_progress: OnSleep | None = None,
    cancel: threading.Event | None = None,
) -> list[float]:
    """Train a folder or repository of safetensors, write it to a GGUF file, and return each step's loss."""
    require_extra()
    check_order(course, minutes, threads)

    def report(progress: Progress) -> None:
        raise_if_cancelled(cancel)
        if on_progress:
            on_progress(progress)

    folder, origin = _fetched(str(weights), report)
    target = Path(target).expanduser().absolute()
    partial, losses = target.with_name(f"{target.name}.partial"), []
    job = Job(folder, origin, replace(course, exam=()), partial, 60 * minutes, threads or spare_threads())
    report(Progress("preparing", 0, 1))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
    except OSError as error:
        raise CannotSleep(f"Could not write {target}: {error}. Choose another place.") from None
    try:
        with closing(in_child("learning.learn", job, cancel)) as steps:
            for progress in steps:
                if progress.loss is not None:
                    losses.append(progress.loss)
                report(progress)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return losses


def check_order(course: Course, minutes: float, threads: int | None) -> None:
    if not (course.lessons and course.prompt):
        raise CannotSleep("There is nothing to learn yet: a course needs a prompt and at least one lesson.")
    if not 0 < minutes < float("inf") or (threads is not None and threads < 1):
        raise CannotSleep("The minutes and the threads of a sleep must be above zero.")


def _fetched(weights: str, report: OnSleep) -> tuple[Path, str]:
    """The folder of the weights, and the name by which to find them again."""
    from ttc_lib.models.convert import read_config

    if (folder := Path(weights).expanduser().absolute()).is_dir():
        read_config(folder)
        return folder, str(folder)
    if not is_repository(weights) or not trainable_files(files := list_files(weights)):
        raise CannotSleep(f"{weights} is no folder or repository of safetensors weights. Check its name.")
    return fetch_trainable(weights, files, lambda *step: report(Progress(*step))), weights
