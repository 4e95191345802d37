"""What the window's launcher does with saved worlds that it does not open."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.client.launcher import DamagedSave, LaunchError, Ticket
from game.engine.save_file import SaveError
from game.host import rescue
from game.host.options import saved_worlds


def launch_error(error: Exception, host: Callable[[Path], Ticket]) -> LaunchError:
    """What the window is told of a world that did not open."""
    if not (isinstance(error, rescue.DamagedWorld) and error.backup):
        return LaunchError(str(error))
    folder, backup = error.folder, error.backup

    def restore() -> Ticket:
        with _for_the_window():
            rescue.restore(folder, backup.path)
        return host(folder)

    return DamagedSave(str(error), folder.name, backup.made, restore)


def delete(name: str) -> None:
    for folder in saved_worlds():
        if folder.name == name:
            with _for_the_window():
                rescue.delete(folder)


@contextmanager
def _for_the_window() -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        raise LaunchError(str(error)) from None
