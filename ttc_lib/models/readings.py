"""What the built-in runner has read of long prompts, kept on disk. A CPU needs a minute to read one anew."""

import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ttc_lib.errors import ModelError
from ttc_lib.models.fitting import Message
from ttc_lib.models.runner import Runner

MOST_BYTES = 3 << 30


class Readings:
    """They are only a cache: when one cannot be written or read, the prompt is read again."""

    def __init__(self, runner: Runner, weights: Path, folder: Path) -> None:
        self._runner, self._folder = runner, folder
        self._weights = [str(weights), weights.stat().st_size, weights.stat().st_mtime]
        self._in_mind: Path | None = None

    @contextmanager
    def starting_with(self, start: Sequence[Message]) -> Iterator[None]:
        """Surrounds each request. `start` is its first messages if they are worth keeping, or else empty."""
        digest = hashlib.sha256(json.dumps([self._weights, start]).encode()).hexdigest()[:24]
        file = self._folder / f"{digest}.kv" if start else None
        if file and file != self._in_mind and file.exists():
            self._restore(file)
        self._in_mind = file
        yield
        if file and not file.exists():
            self._save(file)

    def _restore(self, file: Path) -> None:
        with suppress(OSError):
            try:
                self._runner.call("POST", "/slots/0?action=restore", {"filename": file.name})
                file.touch()
            except ModelError:
                file.unlink()

    def _save(self, file: Path) -> None:
        unfinished = file.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError):
            try:
                self._runner.call("POST", "/slots/0?action=save", {"filename": unfinished.name})
                unfinished.replace(file)
            except ModelError:
                unfinished.unlink()
            room = MOST_BYTES
            for kept in sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime):
                if (room := room - kept.stat().st_size) < 0:
                    kept.unlink()
