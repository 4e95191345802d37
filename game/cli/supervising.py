"""Keeping a kiosk alive: its window runs in a child process, which is replaced if it dies or hangs."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from ctypes import c_ulong
from functools import partial
from multiprocessing.process import BaseProcess

from game.cli import crashes
from game.cli.ending import as_whole_program
from game.client.launcher import LaunchError

SILENCE_SECONDS = 60  # with no frame, after which the window is taken to hang
PAUSES = (1, 2, 5, 15)  # before each new start, while the window keeps dying young
YOUNG_SECONDS = 60
CLOSING_SECONDS = 15
_HOPELESS = 78  # the exit code of a window that no new start would help

Window = Callable[[Callable[[], None]], None]
"""Runs until the operator quits, and calls its argument in every frame."""

log = logging.getLogger(__name__)


def supervise(window: Window, silence: float = SILENCE_SECONDS) -> None:
    processes, deaths = multiprocessing.get_context("spawn"), 0
    signal.signal(signal.SIGTERM, _exit)
    while True:
        frames, began = processes.RawValue(c_ulong), time.monotonic()
        child = processes.Process(
            target=as_whole_program, args=(partial(_run, window, frames),), name="kiosk"
        )
        child.start()
        try:
            _watch(child, frames, silence)
        finally:
            child.terminate()
            child.join(min(silence, CLOSING_SECONDS))
            child.kill()
            child.join()
        if child.exitcode == 0:
            return
        if child.exitcode == _HOPELESS:
            sys.exit(1)
        deaths = deaths + 1 if time.monotonic() - began < YOUNG_SECONDS else 1
        log.warning("The kiosk's window ended with code %s, and is being started again.", child.exitcode)
        time.sleep(PAUSES[min(deaths, len(PAUSES)) - 1])


def _watch(child: BaseProcess, frames: c_ulong, silence: float) -> None:
    seen = None
    while child.is_alive() and frames.value != seen:
        seen = frames.value
        child.join(silence)


def _run(window: Window, frames: c_ulong) -> None:
    def pulse() -> None:
        frames.value += 1

    logging.basicConfig(format="%(asctime)s %(message)s")
    # Left to SDL, the signal would become a request to close the window, which a kiosk ignores.
    signal.signal(signal.SIGTERM, _exit)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with crashes.recorded(lambda message: print(message, file=sys.stderr)):
        try:
            window(pulse)
        except LaunchError as error:
            log.error("%s", error)
            # A last save that fails after a crash is no reason to leave the desktop to a visitor.
            sys.exit(1 if frames.value and error.__context__ else _HOPELESS)
        except KeyboardInterrupt:
            return
        except Exception as error:
            sys.exit(crashes.report(error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(CLOSING_SECONDS)
        os._exit(1)


def _exit(number: int, _: object) -> None:
    sys.exit(128 + number)
