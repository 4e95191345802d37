"""The time that importing, calling, vetting, searching and opening take.

python -m bench.library_speed
"""

import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

from ttc_lib import Sandbox, ToolManager, ToolTimeout

TOOLS = 10_000
ADD = 'def add(a: int, b: int) -> int:\n    """Add two numbers."""\n    return a + b'
RUNAWAYS = {
    "an endless loop": "def f():\n    while True: pass",
    "endless squaring": "def f():\n    n = 3\n    while True: n *= n",
}
VERBS = "count sort convert check merge estimate format compare filter summarise"
KINDS = "daily overdue foreign metric archived shared urgent average missing regional"
THINGS = "invoices recipes flights temperatures emails passwords songs parcels patients grades"
PLACES = "spreadsheet calendar warehouse website report diary database message contract photograph"


def show(what: str, action: Callable[[], object], times: int) -> None:
    durations = []
    for _ in range(times):
        started = time.perf_counter()
        action()
        durations.append((time.perf_counter() - started) * 1000)
    median, p99 = statistics.median(durations), sorted(durations)[int(times * 0.99)]
    print(f"{what:<46} median {median:8.3f} ms   mean {statistics.mean(durations):8.3f}   p99 {p99:8.3f}")


def show_in_new_process(what: str, program: str) -> None:
    timed = f"import time; started = time.perf_counter(); {program}; print(time.perf_counter() - started)"
    runs = [float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(5)]
    print(f"{what:<46} median {statistics.median(runs) * 1000:8.0f} ms")


def calls(folder: str) -> None:
    with ToolManager(folder, embedder=None) as tools:
        tools.add_tool(ADD)
        tools.execute_tool("add", {"a": 0, "b": 0})
        show("execute_tool", lambda: tools.execute_tool("add", {"a": 1, "b": 2}, context="1 + 2?"), 20_000)
        numbers = itertools.count()
        show("add_tool", lambda: tools.add_tool(ADD.replace("add", f"add_{next(numbers)}")), 100)
    with Sandbox(seconds=0.05) as sandbox:
        show("Sandbox.run", lambda: sandbox.run("add", ADD, {"a": 1, "b": 2}, seed=1), 20_000)
        for name, source in RUNAWAYS.items():

            def run_away(source: str = source) -> None:
                with suppress(ToolTimeout):
                    sandbox.run("f", source, {})

            show(f"stopping {name}, with seconds=0.05", run_away, 20)


def searches(folder: str) -> None:
    """Every word here is shared by a thousand tools, which is the hard case for keywords."""
    words = list(itertools.product(*(group.split() for group in (VERBS, KINDS, THINGS, PLACES))))[:TOOLS]
    chance = random.Random(1)

    def request() -> str:
        return "Could you {} the {} {} that are in my {}?".format(*chance.choice(words))

    with ToolManager(folder, embedder="minilm") as tools:
        for verb, kind, thing, place in words:
            source = f"def {verb}_{kind}_{thing}_{place}(text: str) -> str:\n    return text"
            tools.add_tool(source, f"{verb.capitalize()} the {kind} {thing} in a {place}.", tags=[place])
        show(f"building the index of {TOOLS:,} tools, once", lambda: tools.search("anything"), 1)
        show("get_available_tools", lambda: tools.get_available_tools(request()), 300)
        show("get_available_tools, by tag", lambda: tools.get_available_tools(request(), tags=["diary"]), 300)
        print(f"  ({tools.retrieval})")
    opening = f"from ttc_lib import ToolManager; tools = ToolManager({folder!r}, embedder='minilm')"
    show_in_new_process("importing and opening", opening)
    show_in_new_process(
        "importing, opening and the first search", f"{opening}; tools.get_available_tools('sort')"
    )


def main() -> None:
    show_in_new_process("from ttc_lib import ToolManager", "from ttc_lib import ToolManager")
    for part in (calls, searches):
        with tempfile.TemporaryDirectory() as folder:
            part(folder)


if __name__ == "__main__":
    main()
