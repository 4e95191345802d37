"""Running a long benchmark on a real model in pieces that can be resumed."""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ttc_lib import Model, open_model

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def run_all(about: str | None, tasks_file: Path, measure: Callable[[Row, Model], Row]) -> list[Row]:
    """The result of each task. Those already in the results file are not run again."""
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, help="a JSONL file to keep the results in")
    parser.add_argument("--model", default="builtin:HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--tasks", type=Path, default=tasks_file)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="start no task after this long")
    options = parser.parse_args()
    options.results.touch()
    deadline = time.monotonic() + options.minutes * 60
    with open_model(options.model) or parser.error("this benchmark needs a model") as model:
        for task in read_rows(options.tasks)[len(read_rows(options.results)) :]:
            if time.monotonic() > deadline:
                parser.exit(3, "Out of time. Run the same command again to go on.\n")
            row = measure(task, model)
            with options.results.open("a", encoding="utf-8") as results:
                print(json.dumps(row), file=results)
    return read_rows(options.results)
