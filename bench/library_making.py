"""How many right and wrong tools create_tool stores, beside its own first attempt stored with no checks.

python -m bench.library_making results.jsonl

A tool is right if it passes all of its task's withheld cases. A model wrote the tasks; their expected
results were computed by reference functions.
"""

import statistics
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from bench.library_runs import Row, run_all
from ttc_lib import Model, Sandbox, ToolError, ToolManager, read_code
from ttc_lib.making.cases import agrees
from ttc_lib.signature import main_function
from ttc_lib.syntax import tree_of

CONDITIONS = ("with examples", "without examples")


def verdict(source: str | None, task: Row) -> str:
    """Arguments go by position, because a model that saw no examples chose its own names."""
    if source is None:
        return "none"
    function = main_function(tree_of(source), task["name"])
    names = [parameter.arg for parameter in function.args.args]
    with Sandbox() as sandbox, suppress(ToolError):
        for arguments, expected in task["withheld"]:
            payload = dict(zip(names, arguments.values(), strict=False))
            if not agrees(sandbox.run(function.name, source, payload), expected):
                return "wrong"
        return "right"
    return "wrong"


def make(task: Row, model: Model, with_examples: bool) -> Row:
    replies: list[str] = []
    reasons: list[str] = []

    def note(kind: str, text: str) -> None:
        if kind == "attempt":
            replies.append("")
        elif kind == "text":
            replies[-1] += text
        elif kind == "rejected":
            reasons.append(text)

    started, first, stored = time.monotonic(), None, None
    examples = task["examples"] if with_examples else None
    with (
        tempfile.TemporaryDirectory() as folder,
        ToolManager(folder, model, embedder=None) as tools,
        suppress(ToolError),
    ):
        stored = tools.create_tool(task["name"], task["description"], examples=examples, on_event=note)
    seconds = time.monotonic() - started
    with suppress(ToolError):
        first = read_code(replies[0])
    return {
        "unchecked": verdict(first, task),
        "create_tool": verdict(stored.source if stored else None, task),
        "checked_by": stored and stored.checked_by,
        "seconds": seconds,
        "replies": replies,
        "reasons": reasons,
    }


def measure(task: Row, model: Model) -> Row:
    return {"name": task["name"]} | {name: make(task, model, name == CONDITIONS[0]) for name in CONDITIONS}


def main() -> None:
    rows = run_all(__doc__, Path(__file__).with_name("library_tasks.jsonl"), measure)
    for condition in CONDITIONS:
        median = statistics.median(row[condition]["seconds"] for row in rows)
        print(f"{len(rows)} tasks {condition}; create_tool took a median of {median:.0f} s")
        for method in ("unchecked", "create_tool"):
            counts = Counter(row[condition][method] for row in rows)
            print(f"  {method:<12} right {counts['right']}   wrong {counts['wrong']}   none {counts['none']}")


if __name__ == "__main__":
    main()
