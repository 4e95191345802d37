"""The log, which keeps every warning and every crash: Python's on any thread, and the processor's."""

import faulthandler
import logging
import platform
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from game.host import paths

LOG_BYTES = 2_000_000  # the most that one run's warnings add, and the size at which a start begins a new log
# By name, since `serve` replaces the root logger's handlers.
_LOGGERS = ("game", "ttc_lib", "asyncio", "aiohttp", "engineio", "socketio")
_NATIVE_CRASH = (b"Fatal Python error", b"Windows fatal exception")


def log_file() -> Path:
    return paths.state("wishforge.log")


def log_size() -> int:
    try:
        return log_file().stat().st_size
    except OSError:
        return 0


def crashed_natively(since: int) -> bool:
    """Whether the log tells of that, after its first `since` bytes."""
    with suppress(OSError):
        written = log_file().read_bytes()[since:]
        return any(words in written for words in _NATIVE_CRASH)
    return False


def apology(what: str) -> str:
    return (
        f"{what}\nYour world is saved as you play, so start Wishforge again to go on.\n"
        f"If you report this, send the log: {log_file()}"
    )


def report(error: BaseException, what: str = "Wishforge has crashed") -> str:
    """Put an unforeseen error in the log, and return what to tell the user."""
    story = "".join(traceback.format_exception(error))
    summary = f"{what} ({type(error).__name__}: {str(error)[:200]})."
    try:
        with log_file().open("a", encoding="utf-8", errors="backslashreplace") as log:
            system = f"{platform.platform()}, Python {platform.python_version()}"
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {what}, on {system}.\n{story}")
    except OSError:
        return f"{summary}\n{log_file()} cannot be written, so here is what happened.\n{story}"
    return apology(summary)


@contextmanager
def recorded(tell: Callable[[str], None]) -> Iterator[None]:
    """Keep the log meanwhile, if it can be written. `tell` hears of the first thread that crashes."""
    told = False

    def thread_crashed(crash: threading.ExceptHookArgs) -> None:
        nonlocal told
        if crash.exc_value and not isinstance(crash.exc_value, SystemExit):
            message = report(crash.exc_value, "A part of Wishforge has crashed")
            if not told:
                told = True
                tell(message)

    with ExitStack() as afterwards:
        afterwards.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = thread_crashed
        with suppress(OSError):
            _open_log(afterwards)
        yield


def _open_log(afterwards: ExitStack) -> None:
    file = log_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    if log_size() > LOG_BYTES:
        with suppress(OSError):  # Windows refuses while another Wishforge has it open
            file.replace(file.with_suffix(".old.log"))
    handler, most = logging.FileHandler(file, "a", "utf-8", errors="backslashreplace"), log_size() + LOG_BYTES
    afterwards.callback(_close, handler)
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    handler.addFilter(lambda _: log_size() < most)
    for logger in map(logging.getLogger, _LOGGERS):
        logger.addHandler(handler)
        afterwards.callback(logger.removeHandler, handler)
    if handler.stream and not faulthandler.is_enabled():
        faulthandler.enable(handler.stream)
        afterwards.callback(faulthandler.disable)


def _close(handler: logging.Handler) -> None:
    with suppress(OSError):  # a full disk
        handler.close()
