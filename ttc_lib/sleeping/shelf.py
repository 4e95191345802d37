"""The user's trained models and the reports of all sleeps. They cannot be made again, so this is no cache."""

import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ttc_lib.errors import CannotSleep, ToolError
from ttc_lib.sleeping.records import SleepReport


def shelf() -> Path:
    return user_data_path("ttc_lib", appauthor=False) / "sleeps"


def sleep_reports() -> list[SleepReport]:
    """The reports of this user's sleeps, the newest first."""
    reports = []
    for path in shelf().glob("*.json"):
        with suppress(ToolError):
            reports.append(SleepReport.read(path))
    return sorted(reports, key=lambda report: -report.ended)


def new_name(weights: str) -> str:
    """One that suits both a file and Ollama."""
    stem = "-".join(re.findall(r"[a-z0-9]+(?:\.[a-z0-9]+)*", Path(weights).name.lower()[:50])) or "model"
    return f"{stem}-slept-{time.strftime('%Y%m%d-%H%M%S')}"


@contextmanager
def workroom(dismiss: Callable[[Path], None]) -> Iterator[Path]:
    """The folder of the one sleep that may run. It is cleared afterwards, and before in case of a kill."""
    folder = shelf() / "unfinished"

    def clear() -> None:
        dismiss(folder)
        shutil.rmtree(folder, ignore_errors=True)

    with ExitStack() as held:
        try:
            shelf().mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(shelf() / "sleep.lock", timeout=0))
            clear()
            folder.mkdir(exist_ok=True)
        except Timeout:
            raise CannotSleep(
                "Another sleep is under way on this machine. Wait for it, or wake it."
            ) from None
        except OSError as error:
            raise CannotSleep(f"Cannot keep a model in {shelf()}: {error}. Check the disk.") from None
        held.callback(clear)
        yield folder
