"""Where torch will train, and how fast."""

import ctypes
import platform
import time
from multiprocessing.connection import Connection

import psutil
import torch

from ttc_lib.sleeping.jobs import Machine

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def prepared(threads: int) -> tuple[str, torch.dtype, float]:
    """The device, the faster of its two precisions, and the operations that it does in a second."""
    torch.set_num_threads(threads)
    if platform.libc_ver()[0] == "glibc":  # it would hand each large tensor back, and fault it in again
        ctypes.CDLL(None).mallopt(_TRIM_THRESHOLD, 1 << 30)
        ctypes.CDLL(None).mallopt(_MMAP_THRESHOLD, 32 << 20)  # the most that it allows
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    # Without instructions for it, bfloat16 is emulated, and up to a hundred times slower.
    speeds = {dtype: _speed(device, dtype) for dtype in (torch.float32, torch.bfloat16)}
    return device, max(speeds, key=speeds.__getitem__), max(speeds.values())


def survey(pipe: Connection, threads: int) -> None:
    device, dtype, speed = prepared(threads)
    memory = torch.cuda.mem_get_info()[0] if device == "cuda" else psutil.virtual_memory().available
    pipe.send(Machine(device, dtype.itemsize, speed, memory))


def _speed(device: str, dtype: torch.dtype) -> float:
    """The best of many short tries, so that a busy moment does not decide."""
    size, best, end = 512 if device == "cpu" else 4096, 0.0, time.monotonic() + 0.5
    try:
        square = torch.ones(size, size, dtype=dtype, device=device)
        for attempt in range(30):
            started = time.perf_counter()
            float((square @ square)[0, 0])
            best = max(best, 2 * size**3 / (time.perf_counter() - started))
            if attempt >= 2 and time.monotonic() > end:
                break
    except (RuntimeError, TypeError):  # an older GPU has no such type
        return 0.0
    return best
