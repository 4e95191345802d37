"""The operator's PIN. Its salted hash is stored with the count of wrong tries, so a restart forgives none."""

import hashlib
import secrets
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from game.client.files import write_whole

FREE_TRIES = 3
FIRST_WAIT, LONGEST_WAIT = 5, 300  # seconds; each further wrong try doubles the wait


class _Stored(msgspec.Struct):
    salt: bytes
    digest: bytes
    wrong: int = 0
    last_wrong: float = 0.0  # seconds since the epoch


class Lock:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._stored: _Stored | None = None
        try:
            self._stored = msgspec.json.decode(file.read_bytes(), type=_Stored)
        except FileNotFoundError:
            pass
        except (OSError, ValueError):
            self._stored = _Stored(b"", b"")  # a damaged file must not let a visitor choose the next PIN

    @property
    def is_set(self) -> bool:
        return self._stored is not None

    @property
    def wait(self) -> float:
        """Seconds until another try is heard."""
        if (stored := self._stored) is None or stored.wrong < FREE_TRIES:
            return 0.0
        stored.last_wrong = min(stored.last_wrong, time.time())  # the clock may have been set back
        pause = min(LONGEST_WAIT, FIRST_WAIT << min(stored.wrong - FREE_TRIES, 20))
        return max(0.0, stored.last_wrong + pause - time.time())

    def choose(self, pin: str) -> None:
        """Raises OSError if it cannot be kept."""
        salt = secrets.token_bytes(16)
        self._keep(_Stored(salt, _digest(pin, salt)))

    def opens_with(self, pin: str) -> bool:
        if (stored := self._stored) is None or self.wait:
            return False
        right = secrets.compare_digest(_digest(pin, stored.salt), stored.digest)
        stored.wrong, stored.last_wrong = 0 if right else stored.wrong + 1, time.time()
        with suppress(OSError):  # on a full disk, the count in memory still slows a guesser
            self._keep(stored)
        return right

    def _keep(self, stored: _Stored) -> None:
        write_whole(self.file, msgspec.json.encode(stored))
        self._stored = stored


def _digest(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1)
