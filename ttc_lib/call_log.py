"""Logging calls without making them wait for the disk."""

import logging
import threading
import time
from collections import deque

from ttc_lib.errors import ToolError
from ttc_lib.store import Call, NotStored, Store

MAX_TEXT = 500
MAX_WAITING = 200_000  # reached only if the disk stalls; the oldest calls are then dropped
FLUSH_SECONDS = 1.0

log = logging.getLogger("ttc_lib")


class CallLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: deque[Call] = deque(maxlen=MAX_WAITING)
        self._taught: set[str] = set()
        self._lock = threading.RLock()  # the collector may close a library from inside a flush
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write_now_and_then, name="ttc call log", daemon=True)
        self._writer.start()

    def add(self, name: str, ok: bool, context: str | None, error: str | None) -> None:
        self._waiting.append(Call(name, bool(ok), _storable(context), _storable(error), time.time()))

    def flush(self) -> None:
        with self._lock:
            calls = [self._waiting.popleft() for _ in range(len(self._waiting))]
            try:
                if self._store.trouble:
                    self._store.probe()
                self._taught |= self._store.record(calls) if calls else set()
            except NotStored:  # they wait for the disk to have room
                self._waiting.extendleft(reversed(calls[-max(1, MAX_WAITING - len(self._waiting)) :]))
            except ToolError as error:
                log.warning("%d calls were not logged. %s", len(calls), error)

    def take_taught(self) -> set[str]:
        """The tools that have served a new request since this was last asked."""
        self.flush()
        with self._lock:
            taught, self._taught = self._taught, set()
        return taught

    def close(self) -> None:
        self._closed.set()
        self.flush()
        if self._waiting and self._store.trouble:
            log.warning("%d calls were not logged: %s.", len(self._waiting), self._store.trouble)

    def _write_now_and_then(self) -> None:
        while not self._closed.wait(FLUSH_SECONDS):
            self.flush()


def _storable(text: str | None) -> str | None:
    return str(text)[:MAX_TEXT].encode(errors="replace").decode() if text else None
