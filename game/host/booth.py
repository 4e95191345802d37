"""What the launcher keeps for a kiosk that hosts: its token as a guest, and the world's clean copy."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.client.launcher import LaunchError, Ticket
from game.engine.save_file import SaveError
from game.host import backups, paths, rescue

CLEAN = "clean"


def as_guest(hosts: Ticket, folder: Path) -> Ticket:
    """A kiosk joins even its own world as a guest, so no slip in the window can lend the host's power."""
    file = paths.state("kiosks") / paths.search_index(folder).name
    token = file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""
    return replace(hosts, token=token, remember=partial(paths.write_private, file))


def clean_since(folder: Path) -> float | None:
    clean = backups.kept(folder, CLEAN)
    return clean.stat().st_mtime if clean.exists() else None


def forget_clean(folder: Path) -> None:
    backups.kept(folder, CLEAN).unlink(missing_ok=True)


def restore_clean(folder: Path) -> None:
    try:
        rescue.restore(folder, backups.kept(folder, CLEAN))
    except SaveError as error:
        raise LaunchError(str(error)) from None
