"""What is remembered of a user's sleeps. Like the choice of model, it is no part of any world."""

import logging
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.host import paths
from game.protocol.sleep import WakingReport

FILE = "sleeps.json"

log = logging.getLogger(__name__)


class Diary(msgspec.Struct, frozen=True):
    report: WakingReport | None = None  # the latest
    unread: bool = False
    tried: dict[str, float] = {}  # by world: when lessons were last gathered for a sleep that ran its course


def read() -> Diary:
    try:
        return msgspec.json.decode(paths.state(FILE).read_bytes(), type=Diary)
    except (OSError, msgspec.DecodeError):
        return Diary()


def last_tried(world: Path) -> float:
    return read().tried.get(str(world.resolve()), 0.0)


def note_tried(world: Path, at: float) -> None:
    diary = read()
    _write(replace(diary, tried=diary.tried | {str(world.resolve()): at}))


def keep(report: WakingReport) -> None:
    _write(replace(read(), report=report, unread=True))


def open_report() -> WakingReport | None:
    if (diary := read()).unread:
        _write(replace(diary, unread=False))
    return diary.report


def _write(diary: Diary) -> None:
    try:
        paths.write_private(paths.state(FILE), msgspec.json.encode(diary).decode())
    except OSError as error:
        log.warning("%s cannot be written: %s.", paths.state(FILE), error.strerror)
