"""What is done to a world's folder while it is closed: putting a backup in its place, and deleting it."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from game.engine import formats, save_file, saves
from game.engine.save_file import Damaged, SaveError
from game.host import paths
from game.host.saves import backups, reserve
from game.host.saves.backups import FILES, FOLDER, Backup
from ttc_lib import store

ASIDE = "set-aside"


class DamagedWorld(SaveError):
    """Nothing has been changed. `backup` is the latest that would open, if any would."""

    def __init__(self, folder: Path, problem: str) -> None:
        self.folder, self.problem, self.backup = folder, problem, last_good(folder)
        advice = "It has no good backup. If you have a copy of its folder, put that in its place."
        if self.backup:
            advice = (
                f"Its last good backup is from {self.backup.when}. To go back to that, and keep the damaged "
                f'files aside, run: wishforge restore --world "{folder}"'
            )
        super().__init__(f"The world in {folder} is damaged, and has been left as it is. {problem} {advice}")


def last_played(folder: Path) -> float | None:
    """None if it holds no world. After a kill, the latest play is in the journal alone."""
    path = folder / saves.FILE
    times = [backup.made for backup in backups.listed(folder)[:1] if not path.exists()]
    for file in (path, save_file.journal(path)):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times, default=None)


def set_last_played(folder: Path, moment: float) -> None:
    for file in (folder / saves.FILE, save_file.journal(folder / saves.FILE)):
        with suppress(FileNotFoundError):
            os.utime(file, (moment, moment))


def last_good(folder: Path) -> Backup | None:
    for backup in backups.listed(folder):
        with suppress(SaveError):
            backups.unpack(backup.path)
            return backup
    return None


def restore(folder: Path, backup: Path | None = None, *, keep: bool = True) -> Path | None:
    """Put a backup, by default the last good one, in the world's place.

    With `keep`, the files that it replaces are set aside, and the folder that has them is returned.
    """
    if backup is None:
        if (latest := last_good(folder)) is None:
            raise SaveError(f"{folder} has no good backup.")
        backup = latest.path
    images = backups.unpack(backup)
    with _changing(folder, "restored"):
        _check_format(folder)
        found = own_files(folder)
        aside = folder / FOLDER / f"{ASIDE}-{backups.stamp(time.time())}" if keep and found else None
        if aside:
            _copy(found, aside)
        folder.mkdir(parents=True, exist_ok=True)
        for name in FILES:
            with backups.replacing(folder / name) as part:
                part.write_bytes(images[name])
                for stale in folder.glob(f"{name}-*"):  # SQLite would apply an old journal to the new file
                    stale.unlink()
    return aside


def delete(folder: Path) -> None:
    """Remove a world and its backups. Files that are not Wishforge's are left, and their folder with them."""
    check_is_world(folder)
    with _changing(folder, "deleted"):
        _check_closed(folder)
        shutil.rmtree(paths.search_index(folder), ignore_errors=True)
        _remove_files(folder)


def check_is_world(folder: Path) -> None:
    if last_played(folder) is None:
        raise SaveError(f"{folder} holds no world.")


def _remove_files(folder: Path) -> None:
    reserve.give_up(folder)
    for aside in (folder / FOLDER).glob(f"{ASIDE}-*"):
        shutil.rmtree(aside)
    others = [
        *folder.glob(f"{FOLDER}/.zip.part"),
        *folder.glob(".sqlite.part"),
        *folder.glob(f"{FOLDER}/kept-*.zip"),
    ]
    for file in (*others, *(backup.path for backup in backups.listed(folder)), *own_files(folder)):
        file.unlink()
    for emptied in (folder / FOLDER, folder):
        with suppress(OSError):
            emptied.rmdir()


def own_files(folder: Path) -> list[Path]:
    names = (name + ending for name in reversed(FILES) for ending in ("", "-wal", "-shm", "-journal"))
    return [folder / name for name in names if (folder / name).exists()]


def _copy(files: list[Path], aside: Path) -> None:
    aside.mkdir(parents=True)
    try:
        for file in files:
            shutil.copyfile(file, aside / file.name)
    except OSError:
        shutil.rmtree(aside)
        raise


def _check_format(folder: Path) -> None:
    """It refuses a world that is open, too: to copy a file is to lose this process's lock on it."""
    for name, newest in ((saves.FILE, formats.FORMAT), (backups.TOOLS, store.FORMAT)):
        if (folder / name).exists():
            with suppress(Damaged), save_file.read_only(folder / name) as database:
                save_file.checked_format(database, newest, folder)


def _check_closed(folder: Path) -> None:
    if (path := folder / saves.FILE).exists():
        with suppress(Damaged), closing(saves.lock(path)) as database, save_file.explained(path):
            database.execute("PRAGMA user_version")


@contextmanager
def _changing(folder: Path, how: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{folder} could not be {how}: {error.strerror}.") from None
