"""Starting Monty's worker processes, and reading their clocks."""

import sys
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path

import pydantic_monty as monty

from ttc_lib.errors import ToolError

COUNTS_CPU = sys.platform == "linux"

# Monty finds its binary through these. Before Python 3.12, a thread that asks while another is working
# them out is given half of them (gh-92452).
sysconfig.get_config_vars()


def open_pool(seconds: float, spare: int = 0) -> monty.Monty:
    """A started pool whose workers are killed soon after a turn has run for `seconds`."""
    bundle = getattr(sys, "_MEIPASS", None)
    binary = Path(bundle, "monty.exe" if sys.platform == "win32" else "monty") if bundle else None
    try:
        return monty.Monty(
            binary_path=binary,
            max_processes=1 + spare,
            pre_warm=spare,
            execution_clock="cpu" if COUNTS_CPU else "wall",
            request_timeout=seconds * 10 + 5,
            # Big-integer arithmetic ignores the soft limit, so only this kill ends it.
            turn_duration_limit_grace=min(max(seconds * 0.4, 0.02), 0.5),
        ).__enter__()
    except (OSError, RuntimeError, monty.MontyError) as error:
        raise ToolError(f"The sandbox did not start ({error}). Reinstall pydantic-monty.") from error


def worker_clock(session: monty.MontySession) -> Callable[[], float]:
    """The worker's CPU time where the system tells it, so that a busy machine costs a tool nothing."""
    if sys.platform == "linux" and (pid := session.worker_pid):
        clock_id = (~pid << 3) | 2  # as clock_getcpuclockid(3) computes it

        def cpu_seconds() -> float:
            try:
                return time.clock_gettime(clock_id)
            except OSError:  # the worker is gone, which the next turn reports
                return 0.0

        return cpu_seconds
    return time.perf_counter
