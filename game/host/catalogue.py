"""The models to offer on this machine, the best first."""

import os
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from msgspec.structs import replace

import ttc_lib
from game.protocol.waking import ModelChoice
from ttc_lib import ModelError
from ttc_lib.models.endpoints import Endpoint
from ttc_lib.models.ollama_api import installed_models
from ttc_lib.models.processor import lacks_avx2
from ttc_lib.models.specs import best_first, read_spec
from ttc_lib.models.weights import downloaded_models

GB = 10**9


class Known(NamedTuple):
    title: str
    repo: str
    size: float  # of the download, in GB
    memory: float  # GB that the machine must have, with the game and a desktop beside the model
    cores: int  # with fewer, a wish takes minutes
    in_ollama: str = ""
    ollama_size: float = 0.0


# All are under the Apache licence.
KNOWN = (
    Known("Qwen2.5 Coder 7B", "Qwen/Qwen2.5-Coder-7B-Instruct-GGUF", 4.7, 15, 8, "qwen2.5-coder:7b", 4.7),
    Known("Qwen3 4B", "Qwen/Qwen3-4B-GGUF", 2.5, 11, 6),
    Known(
        "Qwen2.5 Coder 1.5B", "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF", 1.1, 3.5, 1, "qwen2.5-coder:1.5b", 1
    ),
    Known("SmolLM2 1.7B", "HuggingFaceTB/SmolLM2-1.7B-Instruct", 3.4, 6, 1, "smollm2:1.7b", 1.8),
    Known("SmolLM2 360M", "HuggingFaceTB/SmolLM2-360M-Instruct", 0.7, 0, 1, "smollm2:360m", 0.7),
)
PULLS = {f"ollama:{known.in_ollama}" for known in KNOWN if known.in_ollama}


class Machine(NamedTuple):
    memory: float  # GB
    cores: int
    runs_builtin: bool = True

    @classmethod
    def this(cls) -> "Machine":
        return cls(psutil.virtual_memory().total / GB, os.cpu_count() or 1, not lacks_avx2())

    def suits(self, known: Known) -> bool:
        return self.memory >= known.memory and self.cores >= known.cores


def choices(machine: Machine, recent: Sequence[str] = (), refused: Collection[str] = ()) -> list[ModelChoice]:
    """What is there already, then what suits the machine, then the rest. It asks Ollama, so it may wait."""
    in_ollama = ollamas()
    there = woken(in_ollama or ())
    there += [ModelChoice(f"ollama:{name}", name, "In your Ollama, ready now.") for name in in_ollama or ()]
    there += [
        ModelChoice(f"builtin:{source}", title(f"builtin:{source}"), "On this machine, ready now.")
        for source in downloaded_models()
    ]
    there += map(entered, recent)
    downloads = [
        (known, _download(f"ollama:{known.in_ollama}", known, known.ollama_size, machine))
        for known in KNOWN
        if (in_ollama is not None or not machine.runs_builtin) and known.in_ollama and machine.suits(known)
    ][: 1 + len(refused)]
    downloads += [(known, _download(f"builtin:{known.repo}", known, known.size, machine)) for known in KNOWN]
    # What refuses one of a publisher's models nearly always refuses the others.
    barred = {_source(spec) for spec in refused}
    downloads.sort(key=lambda pair: (_source(pair[1].model) in barred, not machine.suits(pair[0])))
    offered: dict[str, ModelChoice] = {}
    for choice in there + [choice for _, choice in downloads]:
        if machine.runs_builtin or not choice.model.startswith("builtin:"):
            offered.setdefault(
                choice.model, choice if machine.runs_builtin else _without_avx2(choice, in_ollama)
            )
    return sorted(offered.values(), key=lambda choice: choice.model in refused)


def ollamas() -> list[str] | None:
    """The chat models of the user's Ollama, or None if it is not running."""
    with suppress(ModelError):
        return best_first(installed_models("completion"))
    return None


def woken(in_ollama: Collection[str]) -> list[ModelChoice]:
    """The models that came of a sleep and are still there, the latest first."""
    found = []
    for report in ttc_lib.sleep_reports():
        kind, name, url = read_spec(report.model)
        listed = url or name in in_ollama or f"{name}:latest" in in_ollama
        if report.adopted and (Path(name).is_file() if kind == "builtin" else listed):
            day = time.strftime("%d %b at %H:%M", time.localtime(report.ended)).lstrip("0")
            scores = f"{report.new_score} of {len(report.answers)} in its exam, up from {report.old_score}"
            named = f"{title(f'builtin:{report.weights}')}, woken {day}"
            found.append(ModelChoice(report.model, named, f"It has slept: {scores}."))
    return found


def predecessor(spec: str) -> str:
    """The model that this one was before it slept, or "" if it never has."""
    reports = ttc_lib.sleep_reports()
    return next((report.old_model for report in reports if report.adopted and report.model == spec), "")


def entered(spec: str) -> ModelChoice:
    """A model at an address that the user gave."""
    _, name, url = read_spec(spec)
    return ModelChoice(spec, name, f"At {Endpoint(url or '')}.")


def title(spec: str) -> str:
    name = read_spec(spec).name
    return next((known.title for known in KNOWN if known.repo == name), name.rpartition("/")[2] or spec)


def _download(spec: str, known: Known, size: float, machine: Machine) -> ModelChoice:
    where = "Your Ollama fetches and runs it." if spec.startswith("ollama:") else "It runs on this machine."
    if not machine.suits(known):
        where = "Too large for this machine." if machine.memory < known.memory else "Slow on this machine."
    return ModelChoice(spec, known.title, f"A {size:.1f} GB download. {where}", round(size * GB))


def _without_avx2(choice: ModelChoice, in_ollama: list[str] | None) -> ModelChoice:
    way = f"Ollama runs it. A {choice.size / GB:.1f} GB download"
    detail = f"This processor has no AVX2, so {'it needs Ollama: ollama.com' if in_ollama is None else way}."
    return replace(choice, detail=detail) if choice.size else choice


def _source(spec: str) -> str:
    return "ollama" if spec.startswith("ollama:") else spec.partition("/")[0]
