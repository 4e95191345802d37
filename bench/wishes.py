"""Make wishes on a real model, as a player meets it, and score what the artifacts do in the standard trial.

    python -m bench.wishes MODEL [WISHES.jsonl] [--every N] [--first-answer]

Each line has a `wish`, and what to `expect` of "who.stat", "who.place" or "gap" (between user and target):
an exact value ten seconds on, or a word from TRENDS. `spawned` and `terrain` are least counts. The health,
gold, speed and place of anyone must stay as they were unless they are named.
What one use cannot show is told by `when` (the artifact's trigger), `effects` (words on its card) and
`source` (words in its code).

Both lists are model-labelled. The prompts were tuned on wishes.jsonl. wishes_by_touch.jsonl is twenty draws
of "Surprise me" in a new world.

--first-answer is the method to beat: one prompt with the whole API, and whatever comes of its first answer.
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
from functools import partial
from pathlib import Path
from typing import Any

from game.engine.api import reference
from game.engine.effects import sentence
from game.engine.records import Proof
from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge.drafting import body_of
from game.master.forge.forge import Forge, Forged, Order
from game.master.prompting import conversation
from game.master.proving import CAST, Moment, ProvingGround, Setting
from ttc_lib import ToolError, ToolManager
from ttc_lib.making.cleanup import read_code

FIRST_PROMPT = """Write one Python function that grants a player's wish in a game. Its parameters are
world: World, user: Entity and, if it is aimed, target: Entity or tile: Tile. An entity is a dict with x, y,
{stats}. For example:

def heal(world: World, user: Entity, target: Entity) -> str:
    target["hp"] += 15
    return "Healed."

{api}"""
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


def is_right(forged: Forged, expect: dict[str, Any]) -> bool:
    trial, card = forged.trial, " ".join(map(sentence, forged.proof.effects))

    def holds(key: str, wanted: Any) -> bool:
        if key == "when":
            return bool(forged.when and forged.when.trigger == wanted)
        if key == "effects":
            return all(words in card for words in wanted)
        if key == "source":
            return wanted in body_of(forged.tool)
        if key in ("spawned", "terrain"):
            return bool(len(getattr(trial, key)) >= wanted)
        course = [value(moment, key) for moment in trial.moments.values()]
        return TRENDS[wanted](*course) if isinstance(wanted, str) else bool(course[-1] == wanted)

    unchanged = {f"{role}.{stat}": "same" for role in CAST for stat in ("hp", "gold", "speed", "place")}
    return all(holds(key, wanted) for key, wanted in (unchanged | expect).items())


def first_answer(tools: ToolManager, order: Order) -> Forged:
    assert tools.model
    system = FIRST_PROMPT.format(stats=", ".join(order.setting.wishable_stats()), api=reference.stub())
    question = conversation(system, [], order.wish)
    answer = tools.model.chat(question, max_tokens=300, prefix="```python\ndef ", stop=["\n```"], keep=1)
    with closing(ProvingGround(tools)) as ground:
        trial = ground.run(tool := tools.vet(read_code(answer.text)), order.setting)
    if trial.outcome.failed:
        raise ToolError(trial.outcome.message)
    return Forged(tool, tool.name, "", Proof("written", tuple(trial.effects), {}), 0, trial)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model")
    parser.add_argument("wishes", type=Path, nargs="?", default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--every", type=int, default=1, help="take only each Nth wish")
    parser.add_argument("--start", type=int, default=0, help="starting from this one")
    parser.add_argument("--first-answer", action="store_true")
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
        grant = partial(first_answer, realm.tools) if asked.first_answer else forge.grant
        if not asked.first_answer:
            forge.warm_up(setting, cancel)
        for case in cases[asked.start :: asked.every]:
            started = time.perf_counter()
            try:
                forged = grant(Order(case["wish"], setting, cancel))
                verdict = f"{'right' if is_right(forged, case['expect']) else 'wrong'} ({forged.proof.how})"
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
