"""A world on disk: one SQLite table of records, written behind the game's back."""

import logging
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import msgspec

from game.engine.commits import Commit
from game.engine.records import Clock
from game.engine.world import World

FORMAT = 1
FILE = "world.sqlite"
_UPSERT = "INSERT INTO records VALUES (?1, ?2, ?3) ON CONFLICT (kind, key) DO UPDATE SET record = ?3"

log = logging.getLogger(__name__)
Rows = dict[tuple[str, str], Any]


class SaveError(Exception):
    """A world cannot be opened or saved. The message says why."""


class Save:
    """Holds a world's file, and SQLite's lock on it, until it is closed."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._changed: set[tuple[str, str]] = set()
        self._unwritten: Rows = {}  # the worker's own: what a failed write still owes
        self._worker = ThreadPoolExecutor(1, "save")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.path, timeout=0, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise SaveError(f"{folder} cannot hold a world: {error}") from None
        try:
            self._lock()
        except BaseException:
            self._database.close()
            raise

    def load(self) -> World | None:
        """None if no world has been saved here yet."""
        try:
            rows = self._database.execute("SELECT kind, key, record FROM records ORDER BY rowid").fetchall()
            if not rows:
                return None
            [clock] = (msgspec.json.decode(record, type=Clock) for kind, _, record in rows if kind == "clock")
            world = World(clock)
            decoders = {name: msgspec.json.Decoder(table.shape) for name, table in world.tables.items()}
            for kind, key, record in rows:
                if kind != "clock":
                    world.tables[kind].restore(key, decoders[kind].decode(record))
        except (sqlite3.Error, msgspec.MsgspecError, LookupError, ValueError) as error:
            raise self._damaged(error) from None
        return world

    def notice(self, commit: Commit) -> None:
        self._changed.update((name, key) for name, keys in commit.changes.items() for key in keys)

    def write(self, world: World, *, whole: bool = False) -> Future[None]:
        """Save what was noticed, all or none. The future is done when the world as it is now is on disk."""
        keys = (
            [(name, key) for name, table in world.tables.items() for key in table] if whole else self._changed
        )
        rows: Rows = {(name, key): world.tables[name].get(key) for name, key in keys}
        rows["clock", ""] = msgspec.structs.replace(world.clock)
        self._changed = set()
        return self._worker.submit(self._write, rows)

    def close(self) -> None:
        self._worker.shutdown()
        self._database.close()

    def _lock(self) -> None:
        try:
            self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise SaveError(f"{self.path.parent} is from a newer Wishforge. Update to open it.")
            self._database.executescript(
                f"""PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA user_version = {FORMAT};
                CREATE TABLE IF NOT EXISTS records (kind, key, record, PRIMARY KEY (kind, key))"""
            )
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise SaveError(f"{self.path.parent} is open in another Wishforge. Close that one.") from None
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> SaveError:
        return SaveError(f"{self.path} cannot be read, and has been left as it is: {error}")

    def _write(self, rows: Rows) -> None:
        failing = bool(self._unwritten)
        self._unwritten |= rows
        kept = [
            (*at, msgspec.json.encode(record)) for at, record in self._unwritten.items() if record is not None
        ]
        gone = [at for at, record in self._unwritten.items() if record is None]
        try:
            with self._database:
                self._database.executemany("DELETE FROM records WHERE kind = ? AND key = ?", gone)
                self._database.executemany(_UPSERT, kept)
        except sqlite3.Error as error:
            if not failing:
                log.warning("Saving to %s failed, and will be tried again: %s", self.path, error)
            raise SaveError(f"{self.path} could not be saved: {error}") from None
        self._unwritten.clear()
