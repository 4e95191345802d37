"""Room on the disk that a world holds back, so that it can still be opened or closed when that is full."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from game.host.saves.backups import FOLDER, ROOM_LEFT

SIZE = 2 << 20


def hold(folder: Path) -> None:
    file = file_of(folder)
    with suppress(OSError):
        if not (file.exists() and file.stat().st_size == SIZE) and shutil.disk_usage(folder).free > ROOM_LEFT:
            file.write_bytes(os.urandom(SIZE))  # zeros would take no room on a disk that compresses


def give_up(folder: Path) -> bool:
    """Whether there was any to give."""
    with suppress(OSError):
        file_of(folder).unlink()
        return True
    return False


def give_up_if_full(folder: Path) -> None:
    with suppress(OSError):
        if shutil.disk_usage(folder).free < SIZE:
            give_up(folder)


def file_of(folder: Path) -> Path:
    return folder / FOLDER / "reserved-room"
