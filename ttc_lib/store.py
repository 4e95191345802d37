"""The library on disk: every version of every tool, and how each was used."""

import json
import sqlite3
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ttc_lib.errors import Closed, ToolError
from ttc_lib.tool import Tool

FORMAT = 1
CALLS_KEPT = 10_000
REQUESTS_KEPT = 16  # for each tool
PROBE_BYTES = 16_000  # about what storing a tool takes

_TABLES = (
    "meta (key TEXT PRIMARY KEY, value)",
    """versions (name TEXT, version INTEGER, source TEXT, description TEXT, parameters TEXT, tags TEXT,
        how TEXT, checked_by TEXT, examples TEXT, created REAL, PRIMARY KEY (name, version))""",
    "calls (id INTEGER PRIMARY KEY, name TEXT, ok INTEGER, context TEXT, error TEXT, at REAL)",
    "aliases (alias TEXT PRIMARY KEY, name TEXT)",
    "usage (name TEXT PRIMARY KEY, calls INTEGER, failures INTEGER)",
    "requests (id INTEGER PRIMARY KEY, name TEXT, context TEXT, UNIQUE (name, context))",
)
_COLUMNS = "name, version, source, description, parameters, tags, how, checked_by, examples"
# One statement for all: executemany would take the GIL back from a busy host at every row.
_LOG = "INSERT INTO calls SELECT NULL, {} FROM json_each(?)".format(
    ", ".join(f"json_extract(value, '$[{index}]')" for index in range(5))
)
# And one row for all, for the same reason.
_SUMMARIES = """SELECT json_group_array(json_array(name, version, description, json(tags), how, created)) FROM
    (SELECT name, max(version) AS version, description, tags, how, created FROM versions
    GROUP BY name ORDER BY name)"""


class Call(NamedTuple):
    name: str
    ok: bool
    context: str | None
    error: str | None
    at: float


class Usage(NamedTuple):
    calls: int = 0
    failures: int = 0


class Summary(NamedTuple):
    """The labels of a tool's latest version."""

    name: str
    version: int
    description: str
    tags: tuple[str, ...]
    how: str
    made_at: float


class NotStored(ToolError):
    """The disk would not take a write, as when it is full. Nothing was changed, and a later try may work."""


class Store:
    """Thread-safe, and safe beside another process. A write is on disk when it returns.

    Reads have a connection of their own, so none of them waits for a write to reach the disk.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / "tools.sqlite"
        self.trouble = ""
        """Why the last write failed, if it did."""
        self._lock, self._read_lock = threading.RLock(), threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db, self._reader = (
                sqlite3.connect(self.path, timeout=30, check_same_thread=False, isolation_level=None)
                for _ in range(2)
            )
        except (OSError, sqlite3.Error) as error:
            raise ToolError(
                f"Cannot open a tool library in {folder}: {error}. Choose another folder."
            ) from None
        try:
            self._prepare()
            self.id = str(self._rows("SELECT value FROM meta WHERE key = 'id'")[0][0])
        except ToolError:
            self.close()
            raise

    def _prepare(self) -> None:
        ((found,),) = self._rows("PRAGMA user_version")
        if found > FORMAT:
            raise ToolError(f"{self.path} is in format {found}, from a newer release. Upgrade to open it.")
        self._pragma("journal_mode = WAL")
        self._pragma("synchronous = FULL")
        if found == 0:
            with self._transaction() as db:
                for table in _TABLES:
                    db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                db.execute("INSERT OR IGNORE INTO meta VALUES ('id', ?)", (uuid.uuid4().hex,))
                db.execute(f"PRAGMA user_version = {FORMAT}")

    def close(self) -> None:
        with self._lock, self._read_lock:
            self._reader.close()
            self._db.close()

    def probe(self) -> None:
        """Write something, only to learn whether the trouble is over."""
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO meta VALUES ('probe', randomblob(?))", (PROBE_BYTES,))

    def outside_changes(self) -> int:
        """A number that changes whenever another process or manager has written."""
        return int(self._pragma("data_version")[0][0])

    def save(self, tool: Tool) -> Tool:
        """Store a new version, or only new labels if the source is that of the latest version."""
        with self._transaction() as db:
            latest = self.load(tool.name)
            version = latest.version + (latest.source != tool.source) if latest else 1
            tool = replace(tool, version=version)
            db.execute("DELETE FROM aliases WHERE alias = ?", (tool.name,))
            if tool != latest:
                parameters, tags, examples = map(json.dumps, (tool.parameters, tool.tags, tool.examples))
                row = (tool.name, version, tool.source, tool.description, parameters, tags, tool.how)
                db.execute(
                    f"INSERT OR REPLACE INTO versions ({_COLUMNS}, created) VALUES (?,?,?,?,?,?,?,?,?,?)",
                    (*row, tool.checked_by, examples, time.time()),
                )
        return tool

    def load(self, name: str, version: int | None = None) -> Tool | None:
        where = "name = ?1 AND (?2 IS NULL OR version = ?2) ORDER BY version DESC LIMIT 1"
        return next(iter(self._tools(f"SELECT {_COLUMNS} FROM versions WHERE {where}", name, version)), None)

    def versions(self, name: str) -> list[Tool]:
        return self._tools(f"SELECT {_COLUMNS} FROM versions WHERE name = ? ORDER BY version", name)

    def has(self, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM versions WHERE name = ? LIMIT 1", name))

    def latest(self, tags: Sequence[str] = ()) -> list[Tool]:
        # With max(), SQLite takes the other columns from the row that holds the maximum.
        latest = f"SELECT {_COLUMNS}, max(version) FROM versions GROUP BY name"
        tagged = " AND ? IN (SELECT value FROM json_each(tags))" * len(tags)
        return self._tools(f"SELECT * FROM ({latest}) WHERE 1{tagged} ORDER BY name", *tags)

    def summaries(self) -> list[Summary]:
        ((packed,),) = self._rows(_SUMMARIES)
        try:
            return [
                Summary(name, version, str(description), tuple(map(str, tags)), how, created)
                for name, version, description, tags, how, created in json.loads(packed)
            ]
        except (ValueError, TypeError) as error:
            raise self._failure(error) from None

    def made_at(self) -> dict[str, float]:
        return dict(self._rows("SELECT name, max(created) AS at FROM versions GROUP BY name ORDER BY at"))

    def add_alias(self, alias: str, name: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?)", (alias, name))

    def alias(self, alias: str) -> str | None:
        """The tool that was reused when a tool of this name was asked for."""
        query = "SELECT name FROM aliases JOIN versions USING (name) WHERE alias = ?1 AND name != ?1"
        return next((str(name) for (name,) in self._rows(query, alias)), None)

    def delete(self, name: str) -> None:
        with self._transaction() as db:
            for table in ("versions", "aliases", "calls", "usage", "requests"):
                db.execute(f"DELETE FROM {table} WHERE name = ?", (name,))
            db.execute("DELETE FROM meta WHERE key GLOB ?", (f"verdict {name} *",))

    def record(self, calls: Sequence[Call]) -> set[str]:
        """Log calls, and return the names of the tools that served a request for the first time."""
        totals: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for call in calls:
            totals[call.name][0] += 1
            totals[call.name][1] += not call.ok
        served = dict.fromkeys((call.name, call.context) for call in calls if call.ok and call.context)
        with self._transaction() as db:
            db.execute(_LOG, (json.dumps(calls[-CALLS_KEPT:]),))
            db.execute("DELETE FROM calls WHERE id <= (SELECT max(id) FROM calls) - ?", (CALLS_KEPT,))
            db.executemany(
                """INSERT INTO usage VALUES (?1, ?2, ?3)
                ON CONFLICT (name) DO UPDATE SET calls = calls + ?2, failures = failures + ?3""",
                [(name, *counts) for name, counts in totals.items()],
            )
            return _learn(db, served)

    def teach(self, name: str, requests: Iterable[str]) -> None:
        with self._transaction() as db:
            _learn(db, ((name, request) for request in requests))

    def add_verdict(self, tool: Tool, vote: int) -> None:
        with self._transaction() as db:
            db.execute(
                "INSERT INTO meta VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET value = value + ?2",
                (f"verdict {tool.name} {tool.version}", vote),
            )

    def verdicts(self) -> dict[tuple[str, int], int]:
        """The sum of the votes, by name and version."""
        rows = self._rows("SELECT key, value FROM meta WHERE key GLOB 'verdict * *'")
        return {(key.split()[1], int(key.split()[2])): votes for key, votes in rows}

    def calls(self, name: str | None, limit: int) -> list[Call]:
        query = "SELECT name, ok, context, error, at FROM calls WHERE ?1 IS NULL OR name = ?1"
        rows = self._rows(f"{query} ORDER BY id DESC LIMIT ?2", name, limit)
        return [Call(row[0], bool(row[1]), *row[2:]) for row in rows]

    def usage(self) -> dict[str, Usage]:
        return {row[0]: Usage(*row[1:]) for row in self._rows("SELECT name, calls, failures FROM usage")}

    def requests(self, name: str | None = None) -> dict[str, list[str]]:
        """The latest requests that each tool, or the one named, has served."""
        where, values = ("WHERE name = ?", [name]) if name else ("", [])
        served = defaultdict(list)
        for tool, context in self._rows(f"SELECT name, context FROM requests {where} ORDER BY id", *values):
            served[tool].append(str(context))
        return dict(served)

    def _tools(self, query: str, *values: object) -> list[Tool]:
        rows = self._rows(query, *values)
        try:
            return [_tool(*row[:9]) for row in rows]
        except (ValueError, TypeError) as error:
            raise self._failure(error) from None

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._read_lock:
            try:
                return self._reader.execute(query, values).fetchall()
            except sqlite3.Error as error:
                raise self._failure(error) from None

    def _pragma(self, pragma: str) -> list[Any]:
        with self._lock:
            try:
                return self._db.execute(f"PRAGMA {pragma}").fetchall()
            except sqlite3.Error as error:
                raise self._failure(error) from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    yield self._db
            except sqlite3.OperationalError as error:
                self.trouble = str(error)
                raise NotStored(
                    f"Nothing can be stored in {self.path.name}: {error}. Make room on its disk."
                ) from None
            except sqlite3.Error as error:
                raise self._failure(error) from None
            self.trouble = ""

    def _failure(self, error: Exception) -> ToolError:
        if isinstance(error, sqlite3.ProgrammingError) and "closed" in str(error):
            return Closed()
        return ToolError(f"Cannot use {self.path}: {error}. Check the disk, or restore the file from a copy.")


def readable_versions(database: sqlite3.Connection) -> set[tuple[str, int]]:
    """The name and version of every tool in a library's file. It raises what reading any of them would."""
    tools = [_tool(*row) for row in database.execute(f"SELECT {_COLUMNS} FROM versions").fetchall()]
    return {(tool.name, tool.version) for tool in tools}


def _learn(db: sqlite3.Connection, served: Iterable[tuple[str, str | None]]) -> set[str]:
    learn = "INSERT OR IGNORE INTO requests VALUES (NULL, ?, ?)"
    taught = {request[0] for request in served if db.execute(learn, request).rowcount}
    db.executemany(
        """DELETE FROM requests WHERE name = ?1 AND id NOT IN
        (SELECT id FROM requests WHERE name = ?1 ORDER BY id DESC LIMIT ?2)""",
        [(name, REQUESTS_KEPT) for name in taught],
    )
    return taught


def _tool(name: str, version: int, source: str, description: str, *rest: str) -> Tool:
    parameters, tags, how, checked_by, examples = rest
    cases = tuple((arguments, result) for arguments, result in json.loads(examples))
    labels = tuple(map(str, json.loads(tags)))
    return Tool(
        name, version, source, str(description), json.loads(parameters), labels, how, checked_by, cases
    )
