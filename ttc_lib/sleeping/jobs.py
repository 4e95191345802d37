"""Having a child process do what needs torch, so that the caller never imports it."""

import os
import tempfile
import threading
from collections.abc import Generator
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from ttc_lib.children import Child, usable_cores
from ttc_lib.errors import ModelError, ToolError
from ttc_lib.models.waiting import POLL_SECONDS, raise_if_cancelled
from ttc_lib.sleeping.course import Course

LOWEST_PRIORITY = 19


@dataclass(frozen=True)
class Job:
    folder: Path
    origin: str
    course: Course
    target: Path
    seconds: float
    threads: int


@dataclass(frozen=True)
class Machine:
    device: str
    weight_bytes: int
    operations: float
    """In a second."""
    memory: int
    """That is free on the device."""


def spare_threads() -> int:
    return max(1, usable_cores() - 1)


def in_child(work: str, argument: object, cancel: threading.Event | None) -> Generator[Any]:
    """All that `work`, a "module.function" of torch_side, sends. Closing this ends the child at once."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "sleep.log")
        child = Child(_work, work, argument, log=log, niceness=LOWEST_PRIORITY)
        try:
            while True:
                raise_if_cancelled(cancel)
                if not child.pipe.poll(POLL_SECONDS):
                    continue
                if (message := child.pipe.recv()) is None:
                    return
                if isinstance(message, ToolError):
                    raise message
                yield message
        except (EOFError, OSError):
            last_words = "".join(log.read_text("utf-8", errors="replace").strip().splitlines()[-1:])[:400]
            raise ModelError(f"Training stopped, perhaps for want of memory or disk. {last_words}") from None
        finally:
            child.stop(patience=1)


def _work(pipe: Connection, work: str, argument: object) -> None:
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_PROGRESS_BARS="1", TOKENIZERS_PARALLELISM="false")
    module, _, function = work.partition(".")
    try:
        getattr(import_module(f"ttc_lib.sleeping.torch_side.{module}"), function)(pipe, argument)
    except ToolError as error:
        pipe.send(error)
    pipe.send(None)
