"""Ending the process safely. A worker still in Chroma or the embedder would crash as Python unloads them."""

import atexit
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


def as_whole_program(work: Callable[[], int | None]) -> int:
    """Returns the exit status. If workers outlast all else that is done at exit, they are left behind."""
    status = 1

    def leave() -> None:
        if any(thread.daemon for thread in threading.enumerate()):
            logging.shutdown()
            for stream in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError):
                    stream.flush()
            os._exit(status)

    atexit.register(leave)  # first, so that it runs last
    try:
        status = work() or 0
    except SystemExit as asked:
        status = asked.code if isinstance(asked.code, int) else int(asked.code is not None)
        raise
    return status
