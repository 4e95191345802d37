"""The stopwatch of bench.scale, and its table."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil


class Watch:
    """Each thing that is timed has a row, with a figure for each size at which it was."""

    def __init__(self) -> None:
        self.rows: defaultdict[tuple[str, str], list[str]] = defaultdict(list)

    @contextmanager
    def __call__(self, interface: str, what: str) -> Iterator[None]:
        began, used = time.perf_counter(), _cpu_seconds()
        yield
        self.note(interface, what, time.perf_counter() - began, _cpu_seconds() - used)

    def note(self, interface: str, what: str, seconds: float, cpu_seconds: float) -> None:
        self.rows[interface, what].append(f"{seconds * 1000:,.0f} ({cpu_seconds * 1000:,.0f})")

    def table(self, subject: str, sizes: list[str]) -> str:
        lines = [[subject, "through", *sizes], ["---"] * (2 + len(sizes))]
        lines += [[what, interface, *figures] for (interface, what), figures in self.rows.items()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _cpu_seconds() -> float:
    """Of this process and of all that it started, living or not."""
    own = psutil.Process()
    seconds = time.process_time() + sum(own.cpu_times()[2:4])
    for child in own.children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(child.cpu_times()[:4])
    return float(seconds)
