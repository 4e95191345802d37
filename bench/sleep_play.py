"""Whether a sleep learns from play: ten tools are wished for and kept, then asked for in other words.

    python -m bench.sleep_play make WORLD MODEL    before the sleep
    python -m bench.sleep_play ask WORLD MODEL     with the model from before it, and with the woken one

`make` wishes from sleep_play.jsonl, which is model-labelled, until ten tools are kept. One is kept if its
trials show the deeds of that line's `rule`, and is otherwise turned down. `ask` forges the rewordings of
those ten in a library that lacks them, so that none can be retrieved. No rewording is in a lesson.
"""

import argparse
import json
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge.forge import TAGS, Forge, Order
from game.master.forge.judge import tried
from game.master.proving import Setting
from game.master.schooling.exam import Examiner
from game.master.schooling.phrasebook import Worded
from ttc_lib import ToolError, ToolManager

KEPT = 10
Cases = list[dict[str, Any]]


def make(cases: Cases, tools: ToolManager, setting: Setting, examiner: Examiner) -> None:
    kept = 0
    with closing(Forge(tools, ASSETS)) as forge:
        for case in cases:
            with suppress(ToolError):
                tool = forge.grant(Order(case["wish"], setting, threading.Event())).tool
                meant = examiner.rule_of(Worded(case["wish"], case["rule"]))
                right = tried(tool, examiner.shop.ground, setting).deeds == meant.deeds
                tools.record_verdict(tool.name, right)
                kept += right
                print(f"# {'kept' if right else 'turned down'}: {case['wish']}\n{tool.source}", flush=True)
            if kept == KEPT:
                break
    print(f"{kept} kept")


def ask(cases: Cases, tools: ToolManager, setting: Setting, examiner: Examiner) -> None:
    assert tools.model
    kept = {precedent.tool.description for precedent in tools.worth_learning(TAGS)}
    results = []
    for case in (case for case in cases if case["wish"] in kept):
        for wish in case["reworded"]:
            results.append(examiner.passes(Worded(wish, case["rule"]), tools.model, threading.Event()))
            print(f"{'right' if results[-1] else 'wrong'}  {wish}", flush=True)
    print(f"{sum(results)} of {len(results)} right, for {len(kept)} tools")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=["make", "ask"])
    parser.add_argument("world", type=Path)
    parser.add_argument("model")
    asked = parser.parse_args()
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    with Realm(Options(asked.world, model=asked.model)) as realm:
        setting = Setting.of(realm.world)
        with closing(Examiner(realm.tools, ASSETS, setting)) as examiner:
            step = make if asked.step == "make" else ask
            step([json.loads(line) for line in lines], realm.tools, setting, examiner)


if __name__ == "__main__":
    main()
