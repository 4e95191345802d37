"""Reading a world's SQLite file, and telling what is wrong with one that cannot be read."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from game.engine import formats
from game.engine.records import Clock
from game.engine.world import World

CLOCK, MARKS = "clock", "marks"  # the kinds of row that belong to no table of the world
_BUSY = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED
_NOT_THE_FILES_FAULT = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_NOMEM,
)


class SaveError(Exception):
    """A world cannot be opened or saved. The message says why."""


class Damaged(SaveError):
    """The fault is in the files themselves, so a backup would help."""


class InUse(SaveError):
    """Another process has the world open."""


@dataclass(frozen=True)
class Saved:
    world: World
    marks: set[str]


def checksum(kind: str, key: str, record: bytes) -> int:
    """SQLite notices broken pages, but not a changed digit."""
    return zlib.crc32(record, zlib.crc32(f"{kind} {key}".encode()))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what goes wrong in reading `path` into a SaveError."""
    try:
        yield
    except (sqlite3.Error, msgspec.MsgspecError, LookupError, ValueError, TypeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _BUSY:
            raise InUse(f"{path.parent} is open in another Wishforge. Close that one.") from None
        if code in _NOT_THE_FILES_FAULT:
            raise SaveError(
                f"{path} cannot be opened: {error}. See that its disk has room and that you may write there."
            ) from None
        raise Damaged(f"{path.name} cannot be read: {error!s:.200}.") from None


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """An ordinary connection would fold the journal of a killed process into the file, sound or not."""
    mode = "mode=ro" if journal(path).exists() else "immutable=1"
    address = f"{path.absolute().as_uri()}?{mode}"
    index = path.with_name(f"{path.name}-shm")  # of the journal: a reader makes one, and leaves it behind
    with ExitStack() as afterwards, explained(path):
        if not index.exists():
            afterwards.callback(index.unlink, missing_ok=True)
        yield afterwards.enter_context(closing(sqlite3.connect(address, uri=True, timeout=0.2)))


def journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def checked_format(database: sqlite3.Connection, newest: int, folder: Path) -> int:
    (found,) = database.execute("PRAGMA user_version").fetchone()
    if found > newest:
        raise SaveError(f"{folder} is from a newer Wishforge. Update to open it.")
    return int(found)


def check_pages(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise ValueError(verdict.splitlines()[-1])


def read_world(database: sqlite3.Connection, folder: Path) -> Saved | None:
    """The world in the present format, or None if none has been saved. Call it within `explained`."""
    records = dict(read_records(database, folder))
    if not records:
        return None
    world, marks = World(records.pop((CLOCK, ""))), records.pop((MARKS, ""), set())
    for (kind, key), record in records.items():
        world.tables[kind].restore(key, record)
    return Saved(world, marks)


def read_records(database: sqlite3.Connection, folder: Path) -> Iterator[tuple[tuple[str, str], Any]]:
    """One at a time: thousands that are kept bring on a collection of garbage, which stops every thread."""
    found = checked_format(database, formats.FORMAT, folder)
    check_pages(database)
    rows = _rows(database, found)
    if found < formats.FORMAT and (plain := {at: msgspec.json.decode(record) for at, record in rows}):
        rows = ((at, msgspec.json.encode(record)) for at, record in formats.migrated(plain, found).items())
    for at, record in rows:
        yield at, decoders()[at[0]].decode(record)


@cache
def decoders() -> dict[str, msgspec.json.Decoder[Any]]:
    """By kind of row."""
    shapes = {name: table.shape for name, table in World(Clock(0)).tables.items()}
    return {
        kind: msgspec.json.Decoder(shape)
        for kind, shape in (shapes | {CLOCK: Clock, MARKS: set[str]}).items()
    }


def _rows(database: sqlite3.Connection, found: int) -> Iterator[tuple[tuple[str, str], bytes]]:
    if database.execute("SELECT name FROM sqlite_master").fetchall():
        for kind, key, record, *stored in database.execute("SELECT * FROM records ORDER BY rowid"):
            if found >= formats.CHECKSUMS_SINCE and stored != [checksum(kind, key, record)]:
                raise ValueError(f"the record {kind}/{key} is not as it was written")
            yield (kind, key), record
