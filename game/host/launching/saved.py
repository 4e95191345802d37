"""What the window's launcher does with saved worlds, other than hosting them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.client.launcher import DamagedSave, LaunchError, SavedWorld, Ticket
from game.engine.save_file import SaveError
from game.host import paths
from game.host.options import saved_worlds
from game.host.saves import rescue


def launch_error(error: Exception, host: Callable[[Path], Ticket]) -> LaunchError:
    """What the window is told of a world that did not open."""
    if not (isinstance(error, rescue.DamagedWorld) and error.backup):
        return LaunchError(str(error))
    folder, backup = error.folder, error.backup

    def restore() -> Ticket:
        with for_the_window():
            rescue.restore(folder, backup.path)
        return host(folder)

    return DamagedSave(str(error), folder.name, backup.made, restore)


def listed(last: Path | None) -> list[SavedWorld]:
    """The user's worlds, and the `last` that was hosted. If that is kept elsewhere, its path is its name."""
    played = saved_worlds()
    if last and (at := rescue.last_played(last)):
        played = {last: at} | played
    home = paths.worlds()
    return [SavedWorld(each.name if each.parent == home else str(each), at) for each, at in played.items()]


def delete(name: str) -> None:
    with for_the_window():
        rescue.delete(paths.worlds() / name)


@contextmanager
def for_the_window() -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        raise LaunchError(str(error)) from None
