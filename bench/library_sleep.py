"""How fast a model trains and how much memory that takes, beside what the plan said.

python -m bench.library_sleep [--weights REPO] [--minutes 2] [--threads 1]
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import psutil

from bench.library_speed import KINDS, PLACES, THINGS, VERBS
from ttc_lib import Course, Lesson, Progress, Question, plan_sleep, train
from ttc_lib.sleeping.schedule import ROW_TOKENS


def lesson(chance: random.Random) -> Lesson:
    verb, kind, thing, place = (chance.choice(words.split()) for words in (VERBS, KINDS, THINGS, PLACES))
    loop = f'for item in {place}["{thing}"]:\n    if item["kind"] == "{kind}":\n        {verb}(item)'
    return Lesson(f"Could you {verb} the {kind} {thing} that are in my {place}?", loop)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(1)
    course = Course("Write the tool.", [lesson(chance) for _ in range(9000)], [Question("", lambda *_: True)])
    plan = plan_sleep(f"builtin:{options.weights}", course, minutes=options.minutes, threads=options.threads)
    print(plan)
    steps: list[float] = []
    memory = [0]

    def watch(progress: Progress) -> None:
        if progress.stage == "training":
            steps.append(time.monotonic())
        memory.extend(child.memory_info().rss for child in psutil.Process().children())

    with tempfile.TemporaryDirectory() as folder:
        target, started = Path(folder, "new.gguf"), time.monotonic()
        losses = train(
            options.weights,
            course,
            target,
            minutes=options.minutes,
            threads=options.threads,
            on_progress=watch,
        )
        ended = time.monotonic()
    seconds = steps[-1] - steps[0]
    speed = len(losses) * ROW_TOKENS / seconds
    print(f"{len(losses)} steps in {seconds:.0f} s: {speed:.0f} computed tokens a second")
    print(f"starting took {steps[0] - started:.0f} s, and converting {ended - steps[-1]:.0f} s")
    print(f"memory {max(memory) / 1e9:.1f} GB; loss from {losses[0]:.2f} to {losses[-1]:.2f}")


if __name__ == "__main__":
    main()
