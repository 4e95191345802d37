"""The folder of an embedded Chroma index, which is trusted only as it was left by a clean close."""

import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class IndexFolder:
    """Chroma takes no lock of its own, and a damaged index can crash the process that opens it."""

    def __init__(self, home: Path, owner: str) -> None:
        """`owner` names the embedder: an index that another one built is dropped."""
        self._owner = owner
        self._lock = FileLock(home.with_suffix(".lock"), thread_local=False)
        try:
            home.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except (Timeout, OSError):  # in use, or read-only: build a private index for this run
            self.path = Path(tempfile.mkdtemp(prefix="ttc-index-"))
            return
        self.path = home
        seal = home.with_suffix(".seal")
        if not seal.is_file() or seal.read_bytes() != self._fingerprint():
            shutil.rmtree(home, ignore_errors=True)
        seal.unlink(missing_ok=True)

    def release(self, *, sound: bool) -> None:
        """Call this once Chroma has closed its files."""
        if sound and self._lock.is_locked and self.path.is_dir():
            with suppress(OSError):  # as on a full disk: unsealed, it is built again
                self.path.with_suffix(".seal").write_bytes(self._fingerprint())
        else:
            shutil.rmtree(self.path, ignore_errors=True)
        self._lock.release()

    def _fingerprint(self) -> bytes:
        files = sorted(file for file in self.path.rglob("*") if file.is_file())
        return repr([self._owner, *((file.name, zlib.crc32(file.read_bytes())) for file in files)]).encode()
