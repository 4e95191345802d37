"""A child process that yields to its parent, says nothing on its terminal, and ends with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

_starting = threading.Lock()


class Child:
    """Runs `work(pipe, *arguments)`, which may only send on the pipe. Its output goes to the file `log`."""

    def __init__(self, work: Callable[..., None], *arguments: Any, log: Path, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pipe, far_end = spawn.Pipe()
        log.touch()
        self._process = spawn.Process(
            target=_live, args=(far_end, str(log), niceness, work, arguments), name="ttc", daemon=True
        )
        _start_without_main(self._process)
        far_end.close()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def ends_within(self, seconds: float) -> bool:
        """A dying process drops its connections a moment before it is gone."""
        self._process.join(seconds)
        return not self.alive

    def stop(self, patience: float | None = None) -> None:
        """On a busy machine, a killed process of low priority takes seconds to give its memory back."""
        self._process.kill()
        self._process.join(patience)
        self.pipe.close()


def send_output_to(path: str) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)


def _start_without_main(process: multiprocessing.process.BaseProcess) -> None:
    """A spawned child first runs its parent's main script, which may have no guard: so hide that."""
    with _starting:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            process.start()
        finally:
            sys.modules["__main__"] = main


def _live(pipe: Any, log: str, niceness: int, work: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    _lower_priority(niceness)
    # Threads that spin for each other work ten times slower as soon as another program takes a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    send_output_to(log)
    threading.Thread(target=_end_with_parent, args=(pipe,)).start()
    try:
        work(pipe, *arguments)
    except Exception as error:
        os.write(2, f"{error!r}\n".encode(errors="replace"))
    finally:
        os._exit(1)


def _end_with_parent(pipe: Any) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    os._exit(0)


def _lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        import ctypes

        below_normal, this_process = 0x4000, ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(niceness)


def usable_cores() -> int:
    """All the cores of a small machine, and the physical ones of a larger."""
    cores = os.cpu_count() or 2
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    return max(min(cores, 4), cores // 2)
