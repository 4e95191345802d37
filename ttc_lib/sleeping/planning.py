"""Saying beforehand what a sleep takes, and declining one that this machine cannot do."""

import shutil
import threading
from pathlib import Path
from typing import Any

from ttc_lib.errors import CannotSleep
from ttc_lib.models.base import Model
from ttc_lib.models.fitting import estimate_tokens
from ttc_lib.models.specs import open_model
from ttc_lib.models.waiting import waited_for
from ttc_lib.sleeping.course import Course
from ttc_lib.sleeping.homes import home_of
from ttc_lib.sleeping.install import require_extra
from ttc_lib.sleeping.jobs import Machine, in_child, spare_threads
from ttc_lib.sleeping.records import Plan
from ttc_lib.sleeping.schedule import LONGEST_LESSON, MINUTES, ROW_TOKENS, passes
from ttc_lib.sleeping.shelf import shelf
from ttc_lib.sleeping.training import check_order

EFFICIENCY = 0.6  # of a step, against the best speed of one large product
QUICKEST_STEP = 0.1  # seconds: on a GPU, Python sets the pace
SLOWEST_STEP = 30  # seconds: an hour of such steps teaches next to nothing
TORCH_BYTES = 700e6
QUESTION_SECONDS = 6  # for both models: what a question takes however small they are...
PARAMETERS_A_SECOND = 6e7  # ...and how much longer for their size, on two cores
TURN_TOKENS = 6  # that a template puts around one request and its answer


def check_sleep(model: str | Model | None) -> None:
    """Raise CannotSleep for a hosted model, or for want of the extra. This is instant."""
    home_of(as_model(model))
    require_extra()


def plan_sleep(
    model: str | Model,
    course: Course,
    *,
    minutes: float = MINUTES,
    threads: int | None = None,
    weights: str | Path | None = None,
    cancel: threading.Event | None = None,
) -> Plan:
    """What `sleep` would do with the same arguments. It takes a few seconds, and downloads no weights."""
    from ttc_lib.sleeping.origins import find_weights

    check_sleep(old := as_model(model))
    check_order(course := course.without_exam_lessons(), minutes, threads)
    if not (old and course.exam):
        raise CannotSleep("There are too few tools for an exam, and only an exam can show a model is better.")
    found = waited_for(lambda: find_weights(*home_of(old).describe(), weights), cancel)
    threads = threads or spare_threads()
    (machine,) = in_child("hardware.survey", threads, cancel)
    parameters, rows, row_tokens = _parameters(found.config), *_rows(course)
    step = max(QUICKEST_STEP, 4 * parameters * row_tokens / (EFFICIENCY * machine.operations))
    steps = min(rows * passes(rows), 60 * minutes / step)
    plan = Plan(
        model=old.spec,
        weights=found.source,
        parameters=parameters,
        lessons=len(course.lessons),
        questions=len(course.exam),
        download=found.download,
        memory=_memory(found.config, machine, row_tokens),
        disk=found.download + round(1.07 * parameters) * (2 if old.name.startswith("ollama:") else 1),
        minutes=steps * step / 60,
        device=machine.device,
        threads=threads,
        passes=steps / rows,
        exam_minutes=len(course.exam) * (QUESTION_SECONDS + parameters / PARAMETERS_A_SECOND) / 60,
    )
    _check_fits(plan, machine, step)
    return plan


def as_model(model: str | Model | None) -> Model | None:
    return open_model(model) if isinstance(model, str) else model


def _check_fits(plan: Plan, machine: Machine, step: float) -> None:
    place = next(folder for folder in (shelf(), *shelf().parents) if folder.exists())
    memory = "memory" if machine.device == "cpu" else "the GPU's memory"
    for what, needed, free in (
        (memory, plan.memory, machine.memory),
        ("disk", plan.disk, shutil.disk_usage(place).free),
    ):
        if needed > free:
            raise CannotSleep(
                f"Training {plan.weights} needs {needed / 1e9:.1f} GB of {what}, and {free / 1e9:.1f} GB are "
                "free. Make room, or choose a smaller model."
            )
    if step > SLOWEST_STEP:
        raise CannotSleep(
            f"This machine is too slow to train {plan.weights}: each of a thousand steps would take "
            f"{step:.0f} seconds. Choose a smaller model, or export the lessons."
        )


def _rows(course: Course) -> tuple[float, float]:
    """How many rows one pass fills, and the tokens of the longest."""
    shared = estimate_tokens(course.prompt) + TURN_TOKENS
    sizes = [estimate_tokens(f"{each.request} {each.answer}") + TURN_TOKENS for each in course.lessons]
    room = max(ROW_TOKENS - shared, sum(sizes) / len(sizes))
    return max(1, sum(sizes) / room), min(LONGEST_LESSON, shared + room)


def _parameters(config: dict[str, Any]) -> int:
    width, heads = config["hidden_size"], config["num_attention_heads"]
    attention = 2 * width * width * (1 + config.get("num_key_value_heads", heads) / heads)
    layers = config["num_hidden_layers"] * (attention + 3 * width * config["intermediate_size"])
    return int(layers + width * config["vocab_size"] * (1 if config.get("tie_word_embeddings") else 2))


def _memory(config: dict[str, Any], machine: Machine, tokens: float) -> int:
    """The weights, what a step keeps for its way back, and the vocabulary while it is converted."""
    layer = (
        10 * config["hidden_size"] + 4 * config["intermediate_size"] + config["num_attention_heads"] * tokens
    )
    kept = tokens * (config["num_hidden_layers"] * layer + 2 * config["vocab_size"])
    converting = 22 * config["hidden_size"] * config["vocab_size"]
    return int(TORCH_BYTES + machine.weight_bytes * (_parameters(config) + kept) + converting)
