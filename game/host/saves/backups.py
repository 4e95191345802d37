"""Backups. Each is one zip file, with a world and tools that have been checked against each other."""

import os
import re
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from game.engine import save_file, saves
from game.engine.records import Entity, Later
from game.engine.save_file import Damaged, SaveError
from game.engine.world import World
from ttc_lib import store

FOLDER, TOOLS = "backups", "tools.sqlite"
FILES = TOOLS, saves.FILE  # in the order in which they are put back: a tool is there before it is named
LATEST_KEPT, DAYS_KEPT = 3, 5
ROOM_LEFT = 16 << 20  # bytes that a backup must leave free for the world itself
LARGEST = 1 << 30

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})(-format-\d+)?\.zip")

Images = dict[str, bytes]
"""The content of each of FILES."""


@dataclass(frozen=True)
class Backup:
    path: Path
    made: float  # seconds since the epoch
    lasting: bool = False  # it is the last of an older format, and is never dropped

    @property
    def when(self) -> str:
        return time.strftime("%d %B %Y, %H:%M", time.localtime(self.made))


def listed(folder: Path) -> list[Backup]:
    """The latest first."""
    found = ((path, _NAME.fullmatch(path.name)) for path in sorted((folder / FOLDER).glob("*.zip")))
    return [
        Backup(path, datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC).timestamp(), bool(name[2]))
        for path, name in found
        if name
    ][::-1]


def kept(folder: Path, name: str) -> Path:
    """Where a backup with a name is put. It stays until it is replaced, or its world is deleted."""
    return folder / FOLDER / f"kept-{name}.zip"


def stamp(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(_STAMP)


def make(folder: Path, images: Images, *, of_format: int | None = None) -> None:
    """Add a backup, and drop those that it makes needless."""
    if shutil.disk_usage(folder).free < ROOM_LEFT + sum(map(len, images.values())):
        raise SaveError("The disk is nearly full.")
    # Even if the clock has been set back, the new one must sort last.
    moment = max([time.time(), *(backup.made + 0.001 for backup in listed(folder))])
    pack(images, folder / FOLDER / f"{stamp(moment)}{f'-format-{of_format}' if of_format else ''}.zip")
    passing = [backup for backup in listed(folder) if not backup.lasting]
    last_of_day = {backup.made // 86_400: backup for backup in reversed(passing)}
    for backup in set(passing[LATEST_KEPT:]) - set(list(last_of_day.values())[-DAYS_KEPT:]):
        backup.path.unlink()


def with_tools(folder: Path, world: bytes) -> Images:
    """The tools are read after the world was, so every one that it names is among them."""
    with save_file.read_only(folder / TOOLS) as database:
        return {saves.FILE: world, TOOLS: database.serialize()}


def export(folder: Path, world: bytes, path: Path) -> None:
    """Raises SaveError, and leaves an earlier file there as it was, unless the new one is whole."""
    try:
        pack(with_tools(folder, world), path)
    except (OSError, sqlite3.Error) as error:
        raise SaveError(f"{path} could not be written: {error}") from None


def pack(images: Images, path: Path) -> None:
    check(images, path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        replacing(path) as part,
        zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in FILES:
            archive.writestr(name, images[name])


def unpack(path: Path) -> Images:
    """Raises SaveError unless it holds a world that would open."""
    try:
        with zipfile.ZipFile(path) as archive:
            if any(archive.getinfo(name).file_size > LARGEST for name in FILES):
                raise Damaged(f"{path.name} is too large to be a backup.")
            images = {name: archive.read(name) for name in FILES}
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        raise Damaged(f"{path.name} cannot be read: {error}.") from None
    check(images, path)
    return images


def world_in(path: Path) -> World:
    """The world of a backup, only to be read. Raises SaveError."""
    with _in_memory(unpack(path)[saves.FILE], path) as database:
        saved = save_file.read_world(database, path)
    assert saved, "unpack has seen to that"
    return saved.world


def check(images: Images, path: Path) -> None:
    with _in_memory(images[saves.FILE], path) as database:
        named = named_tools(record for _, record in save_file.read_records(database, path))
        if not database.execute("SELECT 1 FROM records WHERE kind = ?", (save_file.CLOCK,)).fetchall():
            raise Damaged(f"{path.name} holds no world.")
    with _in_memory(images[TOOLS], path) as database:
        check_tools(database, named, path)


def check_tools(database: sqlite3.Connection, named: set[tuple[str, int]], folder: Path) -> None:
    """Call it within `explained`."""
    save_file.checked_format(database, store.FORMAT, folder)
    save_file.check_pages(database)
    if missing := named - store.readable_versions(database):
        raise ValueError("version {1} of the tool {0} is missing".format(*min(missing)))


def named_tools(records: Iterable[object]) -> set[tuple[str, int]]:
    """The name and version of all that the artifacts, laws and timers among them run."""
    bindings = (record.binding for record in records if isinstance(record, Entity | Later))
    return {(binding.tool, binding.version) for binding in bindings if binding}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write. It takes the place of `path` only once it is whole, and on disk."""
    part = path.with_name(f"{path.suffix}.part")  # one name, so that kills leave one at most
    try:
        yield part
        with part.open("r+b") as file:
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def _in_memory(image: bytes, path: Path) -> Iterator[sqlite3.Connection]:
    with save_file.explained(path), closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(b"".join((image[:18], b"\1\1", image[20:])))  # bytes that say "no journal"
        yield database
