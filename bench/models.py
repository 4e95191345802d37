"""Times the codex of a large library, and the family filter. Run: python -m bench.models"""

import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from game.master.codex import Codex
from game.master.family import FamilyFilter
from game.protocol import EntityView, Event, Look, State
from game.protocol.codex import Browsing
from ttc_lib import Tool, ToolManager
from ttc_lib.store import Store

TOOLS = 10_000
SCHEMA = {"type": "object", "properties": {"target": {"type": "string", "format": "entity"}}}


def report(what: str, work: Callable[[], object], runs: int) -> None:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    print(f"{what}: {statistics.median(times) * 1000:.3f} ms, the median of {runs}")


def main() -> None:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for number in range(TOOLS):
            source = f"def wand_{number}(target: str) -> str:\n" + "    target += 'a line of code'\n" * 12
            wish = f"a wand that turns monster number {number} into a frog"
            store.save(Tool(f"wand_{number}", 0, source, wish, SCHEMA, ("wished", "by Ada"), "written"))
        store.close()
        with ToolManager(folder, embedder=None) as tools:
            codex = Codex(tools)
            report(f"opening a codex of {TOOLS:,} tools", lambda: Codex(tools).listing(Browsing()), 5)
            report("any block of it", lambda: codex.listing(Browsing(start=TOOLS // 2)), 21)
            report("a search", lambda: codex.listing(Browsing(find="frog 777")), 21)
            report("one tool", lambda: codex.article("wand_777", []), 21)
    souls = [EntityView(f"soul_{n}", "soul", f"Soul {n}", 0, 0, Look("🐸"), {"hp": n}) for n in range(10)]
    update = State(
        1.0, [[soul.id, 1, 2] for soul in souls], entities=souls, events=[Event("say", text="Hello")]
    )
    family = FamilyFilter()
    report("filtering an update of ten souls", lambda: family.outgoing(update), 2001)


if __name__ == "__main__":
    main()
