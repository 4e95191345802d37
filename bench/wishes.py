"""Make wishes on a real model, as a player meets it, and score what the artifacts do in the standard trial.

    python -m bench.wishes MODEL [WISHES.jsonl] [--every N]

Each line has a `wish`, and what to `expect` of "who.stat", "who.place" or "gap" (between user and target):
an exact value ten seconds on, or a word from TRENDS. `spawned` and `terrain` are least counts. The health,
gold, speed and place of anyone must stay as they were unless they are named. The wishes in wishes.jsonl are
model-labelled, and the prompts were tuned on them.
"""

import argparse
import json
import math
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge import Forge, Order
from game.master.proving import CAST, Moment, Setting, Trial
from ttc_lib import ToolError

TRENDS: dict[str, Callable[[Any, Any, Any], bool]] = {
    "any": lambda first, soon, last: True,
    "same": lambda first, soon, last: first == soon == last,
    "changed": lambda first, soon, last: first != last,
    "up": lambda first, soon, last: first <= min(soon, last) and first < max(soon, last),
    "down": lambda first, soon, last: first >= max(soon, last) and first > min(soon, last),
    "keeps rising": lambda first, soon, last: first <= soon < last,
    "keeps falling": lambda first, soon, last: first >= soon > last,
    "briefly up": lambda first, soon, last: first == last < soon,
    "briefly down": lambda first, soon, last: first == last > soon,
}


def value(moment: Moment, key: str) -> Any:
    if key == "gap":
        return math.dist(value(moment, "user.place"), value(moment, "target.place"))
    role, _, stat = key.partition(".")
    return [moment[role]["x"], moment[role]["y"]] if stat == "place" else moment[role][stat]


def is_right(trial: Trial, expect: dict[str, Any]) -> bool:
    def holds(key: str, wanted: Any) -> bool:
        if key in ("spawned", "terrain"):
            return bool(len(getattr(trial, key)) >= wanted)
        course = [value(moment, key) for moment in trial.moments.values()]
        return TRENDS[wanted](*course) if isinstance(wanted, str) else bool(course[-1] == wanted)

    unchanged = {f"{role}.{stat}": "same" for role in CAST for stat in ("hp", "gold", "speed", "place")}
    return all(holds(key, wanted) for key, wanted in (unchanged | expect).items())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model")
    parser.add_argument("wishes", type=Path, nargs="?", default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--every", type=int, default=1, help="take only each Nth wish")
    parser.add_argument("--start", type=int, default=0, help="starting from this one")
    asked = parser.parse_args()
    cases = [json.loads(line) for line in asked.wishes.read_text(encoding="utf-8").splitlines()]
    verdicts: Counter[str] = Counter()
    times = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Realm(Options(Path(folder), seed=1, model=asked.model)) as realm,
        closing(Forge(realm.tools, ASSETS)) as forge,
    ):
        setting, cancel = Setting.of(realm.world), threading.Event()
        forge.warm_up(setting, cancel)
        for case in cases[asked.start :: asked.every]:
            started = time.perf_counter()
            try:
                forged = forge.grant(Order(case["wish"], setting, cancel))
                verdict = (
                    f"{'right' if is_right(forged.trial, case['expect']) else 'wrong'} ({forged.proof.how})"
                )
                detail = forged.tool.source
            except ToolError as error:
                verdict, detail = "refused", str(error)
            times.append(time.perf_counter() - started)
            verdicts[f"{case['level']} {verdict}"] += 1
            print(f"# {verdict}, {times[-1]:.0f} s: {case['wish']}\n{detail}", flush=True)
    print(*(f"{count:3} {verdict}" for verdict, count in sorted(verdicts.items())), sep="\n")
    print(f"median {statistics.median(times):.0f} s")


if __name__ == "__main__":
    main()
