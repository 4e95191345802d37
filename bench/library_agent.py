"""How often an agent with an empty library makes a tool, calls it and answers rightly, and then reuses it.

python -m bench.library_agent results.jsonl

After the first request the library is closed and opened again, and a second request needs the same tool.
"""

import re
import statistics
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

from bench.library_runs import Row, run_all
from ttc_lib import Agent, Model, ToolManager


def ask(folder: str, model: Model, request: str, expected: str) -> Row:
    started = time.monotonic()
    with ToolManager(folder, model, embedder="minilm") as tools:
        before = {tool.name for tool in tools.list_tools()}
        run = Agent(tools, max_steps=5).run(request)
        created = {tool.name for tool in tools.list_tools()} - before
    called = {step.call.name for step in run.steps if step.ok}
    right = re.search(rf"(?<![\w.]){re.escape(expected)}(\.0)?(?!\.?\w)", run.answer or "")
    return {
        "created": bool(created),
        "called": bool(called & created),
        "reused": bool(called & before) and not created,
        "right": bool(right),
        "seconds": time.monotonic() - started,
        "run": asdict(run),
    }


def measure(task: Row, model: Model) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        return {turn: ask(folder, model, *task[turn]) for turn in ("first", "again")}


def main() -> None:
    rows = run_all(__doc__, Path(__file__).with_name("library_requests.jsonl"), measure)
    for turn, stages in (("first", ("created", "called", "right")), ("again", ("reused", "right"))):
        print(f"{turn}: a median of {statistics.median(row[turn]['seconds'] for row in rows):.0f} s")
        for last in range(1, len(stages) + 1):
            count = sum(all(row[turn][stage] for stage in stages[:last]) for row in rows)
            print(f"  {' and '.join(stages[:last])}: {count} of {len(rows)}")


if __name__ == "__main__":
    main()
