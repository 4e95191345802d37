"""The tokens that remote models may use in a day. The count is on disk, so all of a user's games share it."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock

from ttc_lib import Model, ModelError
from ttc_lib.models.endpoints import Endpoint


class OverBudget(ModelError):
    """The request was not sent."""


def is_metered(model: Model) -> bool:
    """Whatever may cost money: another machine, anything that takes a key, and Ollama's cloud."""
    endpoint: Endpoint | None = getattr(model, "endpoint", None)
    return bool(endpoint and (endpoint.is_remote or endpoint.key or model.name.endswith("cloud")))


class Budget:
    def __init__(self, file: Path, limit: int) -> None:
        self.limit = limit
        self.spent = 0
        """As of the last look at the file."""
        self._file = file
        self._wanted = 0  # by the request that was refused
        self._lock = threading.RLock()
        self.look()

    @property
    def exhausted(self) -> bool:
        return self.spent + max(self._wanted, 1) > self.limit

    @property
    def complaint(self) -> str:
        return f"Today's budget of {self.limit:,} tokens is spent. The host can raise it."

    def look(self) -> None:
        with self._lock:
            try:
                self.spent = int(json.loads(self._file.read_bytes()).get(date.today().isoformat(), 0))
            except (OSError, ValueError, TypeError, AttributeError):
                self.spent = 0
            if not self.exhausted:
                self._wanted = 0

    def reserve(self, tokens: int) -> None:
        """Count the most that a request can use before it is sent, so that not even a crash hides it."""
        with self._counting():
            if self.spent + tokens > self.limit:
                self._wanted = tokens
                raise OverBudget(self.complaint)
            self.spent += tokens

    def settle(self, reserved: int, used: int) -> None:
        with self._counting():
            self.spent = max(0, self.spent - reserved + used)

    @contextmanager
    def _counting(self) -> Iterator[None]:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._lock, FileLock(self._file.with_suffix(".lock")):
                self.look()
                yield
                fresh = self._file.with_suffix(".new")
                fresh.write_text(json.dumps({date.today().isoformat(): self.spent}), encoding="utf-8")
                fresh.replace(self._file)
        except OSError as error:
            raise ModelError(
                f"Tokens cannot be counted in {self._file} ({error.strerror}), so none are spent."
            ) from None
