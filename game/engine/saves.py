"""A world on disk: one SQLite table of records, written behind the game's back."""

import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import msgspec

from game.engine import formats, save_file
from game.engine.commits import Commit
from game.engine.save_file import CLOCK, MARKS, SaveError
from game.engine.world import World

FILE = "world.sqlite"
RETRY_SECONDS = 0.5
ROWS_A_STATEMENT = 2000
ROWS_AT_A_STRETCH = 24

_CREATE = "CREATE TABLE records (kind, key, record, checksum, PRIMARY KEY (kind, key))"
_DELETE = "DELETE FROM records WHERE (kind, key) IN (SELECT column1, column2 FROM (VALUES {}))"
_UPSERT = """INSERT INTO records VALUES {}
    ON CONFLICT (kind, key) DO UPDATE SET record = excluded.record, checksum = excluded.checksum"""

Rows = dict[tuple[str, str], Any]


class Save:
    """Holds a world's file, and SQLite's lock on it, until it is closed.

    A file that is refused stays as it was. One of an older format stays so until the first write.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.marks: set[str] = set()
        """The host's notes on this world, such as what has been done to it once and for all."""
        self.trouble = ""
        """Why the last write failed, if it did."""
        self._changed: dict[tuple[str, str], None] = {}  # in order, so that tables load as they were
        self._unwritten: Rows = {}  # the worker's own: what a failed write still owes
        self._retry_at = 0.0
        self._worker = ThreadPoolExecutor(1, "save")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError(f"{folder} cannot hold a world: {error}") from None
        if self.path.exists() and save_file.journal(self.path).exists():
            with save_file.read_only(self.path) as database:
                save_file.read_world(database, folder)
        self._database = lock(self.path)
        try:
            with save_file.explained(self.path):
                self.format = save_file.checked_format(self._database, formats.FORMAT, folder)
                self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        except BaseException:
            self._database.close()
            raise
        self._rewrite = self.outdated

    @property
    def outdated(self) -> bool:
        return self.format < formats.FORMAT

    def load(self) -> World | None:
        """None if no world has been saved here yet."""
        with save_file.explained(self.path):
            saved = save_file.read_world(self._database, self.path.parent)
        self.marks = saved.marks if saved else set()
        return saved.world if saved else None

    def notice(self, commit: Commit) -> None:
        self._changed.update(((name, key), None) for name, keys in commit.changes.items() for key in keys)

    def write(self, world: World, *, whole: bool = False, insist: bool = False) -> Future[None]:
        """Save what was noticed, all or none. The future is done when the world as it is now is on disk.

        Just after a failure it fails at once, unless it must `insist`. The next write makes up for it.
        """
        whole, self._rewrite = whole or self._rewrite, False
        keys = (
            [(name, key) for name, table in world.tables.items() for key in table] if whole else self._changed
        )
        rows: Rows = {(name, key): world.tables[name].get(key) for name, key in keys}
        rows[CLOCK, ""], rows[MARKS, ""] = msgspec.structs.replace(world.clock), sorted(self.marks)
        self._changed = {}
        return self._worker.submit(self._write, rows, insist)

    def image(self) -> Future[bytes]:
        """The whole file, as it is after the writes that have been asked for."""
        return self._worker.submit(self._database.serialize)

    def close(self) -> None:
        self._worker.shutdown()
        self._database.close()

    def _write(self, rows: Rows, insist: bool) -> None:
        self._unwritten |= rows
        if insist or time.monotonic() >= self._retry_at:
            try:
                self._commit()
            except Exception as error:  # whatever it is, saving must not stop unseen
                self.trouble, self._retry_at = str(error) or repr(error), time.monotonic() + RETRY_SECONDS
            else:
                self.trouble, self._retry_at, self.format = "", 0.0, formats.FORMAT
                self._unwritten.clear()
        if self.trouble:
            raise SaveError(f"{self.path} could not be saved: {self.trouble}")

    def _commit(self) -> None:
        kept: list[tuple[str, str, bytes, int]] = []
        for at, record in self._unwritten.items():
            if record is not None:
                kept.append(_row(*at, record))
                if not len(kept) % ROWS_AT_A_STRETCH:
                    time.sleep(0.0005)  # the world's thread needs the GIL back after each use
        with self._database:
            self._database.execute("BEGIN")
            if self.outdated:
                self._database.execute("DROP TABLE IF EXISTS records")
                self._database.execute(_CREATE)
                self._database.execute(f"PRAGMA user_version = {formats.FORMAT}")
            self._execute(_DELETE, [at for at, record in self._unwritten.items() if record is None])
            self._execute(_UPSERT, kept)

    def _execute(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        """executemany gives up the GIL at each row, and a busy world is slow to give it back."""
        for start in range(0, len(rows), ROWS_A_STATEMENT):
            batch = rows[start : start + ROWS_A_STATEMENT]
            places = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
            self._database.execute(statement.format(places), [value for row in batch for value in row])


def lock(path: Path) -> sqlite3.Connection:
    """A connection that shuts out all others, from its first read until it or its process ends."""
    with save_file.explained(path):
        # Statements differ in length, and SQLite would keep the values that each cached one was last given.
        database = sqlite3.connect(
            path, timeout=0, check_same_thread=False, isolation_level=None, cached_statements=0
        )
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def _row(kind: str, key: str, record: object) -> tuple[str, str, bytes, int]:
    """A record that would not load again must not take the place of a world that does."""
    try:
        encoded = msgspec.json.encode(record)
        save_file.decoders()[kind].decode(encoded)
    except (msgspec.MsgspecError, ValueError, TypeError) as error:
        raise ValueError(f"{kind}/{key} has a value that cannot be saved ({error})") from None
    return kind, key, encoded, save_file.checksum(kind, key, encoded)
