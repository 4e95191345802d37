"""One piece of the director's work, on a thread of its own, which asks the world's thread for each change."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from ttc_lib import Cancelled

T = TypeVar("T")
GLANCE = 0.05  # seconds between looks at whether it was cancelled

log = logging.getLogger(__name__)


class Errand:
    def __init__(self, work: Callable[["Errand"], None]) -> None:
        self.cancel = threading.Event()
        self._stopped = False
        self._asked: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._thread = threading.Thread(target=partial(self._run, work), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def on_world(self, change: Callable[[], T], *, insist: bool = False) -> T:
        """Wait until the world's thread has run this. What it raises is raised here.

        With `insist`, only the closing of the world ends the wait.
        """
        done: Future[T] = Future()
        self._asked.put((change, done))
        while True:
            try:
                return done.result(GLANCE)
            except TimeoutError:
                if (self._stopped if insist else self.cancel.is_set()) and done.cancel():
                    raise Cancelled("The Game Master was called away.") from None

    def serve(self) -> None:
        """Called on the world's thread."""
        while not self._asked.empty():
            change, done = self._asked.get()
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(change())
                except Exception as error:
                    done.set_exception(error)

    def stop(self) -> None:
        self._stopped = True
        self.cancel.set()
        self._thread.join(timeout=3)

    def _run(self, work: Callable[["Errand"], None]) -> None:
        try:
            work(self)
        except Cancelled:
            pass
        except Exception:
            if not self.cancel.is_set():
                log.exception("The director broke down.")
