"""Waiting for a turn or for a stream, in a way that a caller can cancel."""

import itertools
import math
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any, TypeVar

from ttc_lib.errors import Cancelled, ModelError

POLL_SECONDS = 0.02
STILL_SECONDS = 30.0
T = TypeVar("T")


class ModelTimeout(ModelError):
    """The model did not finish in the time allowed."""


def raise_if_cancelled(cancel: threading.Event | None) -> None:
    if cancel and cancel.is_set():
        raise Cancelled("The request was cancelled.")


def answers(pid: int | None, poll: Callable[[float], bool], seconds: float) -> bool:
    """Whether `poll` comes true in time. A process that neither works nor grows is frozen, and never will."""
    import psutil

    deadline, signs = time.monotonic() + seconds, None
    while not poll(STILL_SECONDS):
        try:
            process = psutil.Process(pid)
            before, signs = signs, (process.cpu_times(), process.memory_info().rss)
        except psutil.Error:
            return False
        if signs == before or time.monotonic() > deadline:
            return False
    return True


class Turns:
    """Lets `places` requests run at once: the highest priority first, then the oldest."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._changed = threading.Condition()
        self._waiting: set[tuple[int, int]] = set()
        self._numbers = itertools.count()

    def __len__(self) -> int:
        return len(self._waiting)

    @contextmanager
    def turn(self, priority: int, cancel: threading.Event | None) -> Iterator[None]:
        with self._changed:
            ticket = (-priority, next(self._numbers))
            self._waiting.add(ticket)
            try:
                raise_if_cancelled(cancel)
                while not self._free or ticket != min(self._waiting):
                    self._changed.wait(POLL_SECONDS)
                    raise_if_cancelled(cancel)
                self._free -= 1
            finally:
                self._waiting.remove(ticket)
        try:
            yield
        finally:
            with self._changed:
                self._free += 1
                self._changed.notify_all()


def waited_for(work: Callable[[], T], cancel: threading.Event | None) -> T:
    """The result of a call that may block. A cancel leaves it behind, on its thread."""

    def once() -> Generator[T]:
        yield work()

    (result,) = watched(once(), cancel)
    return result


def watched(
    stream: Generator[T],
    cancel: threading.Event | None,
    deadline: float = math.inf,
    patience: tuple[float, float] = (math.inf, math.inf),
) -> Generator[T]:
    """The stream's items, read on a thread, because a blocked read hears neither `cancel` nor the clock.

    `patience` is the seconds to wait for the first item, and for each one after it.
    """
    items: queue.SimpleQueue[tuple[bool, Any]] = queue.SimpleQueue()
    abandoned = threading.Event()

    def read() -> None:
        try:
            with closing(stream):  # closing the connection is what frees the model
                for item in stream:
                    if abandoned.is_set():
                        break
                    items.put((False, item))
            items.put((True, None))
        except BaseException as error:
            items.put((True, error))

    threading.Thread(target=read, name="ttc model stream", daemon=True).start()
    heard, allowed = time.monotonic(), patience[0]
    try:
        while True:
            raise_if_cancelled(cancel)
            if time.monotonic() > deadline:
                raise ModelTimeout("The model did not finish in time. Allow it longer, or use a smaller one.")
            try:
                ended, item = items.get(timeout=POLL_SECONDS)
            except queue.Empty:
                if time.monotonic() - heard > allowed:
                    raise ModelTimeout(f"The model has said nothing for {allowed:.0f} seconds.") from None
                continue
            if ended and item:
                raise item
            if ended:
                return
            yield item
            heard, allowed = time.monotonic(), patience[1]
    finally:
        abandoned.set()
