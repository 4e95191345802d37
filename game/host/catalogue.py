"""The models to offer on this machine, the best first."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil

from game.protocol.waking import ModelChoice
from ttc_lib import ModelError
from ttc_lib.models.endpoints import Endpoint
from ttc_lib.models.ollama_api import installed_models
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

    @classmethod
    def this(cls) -> "Machine":
        return cls(psutil.virtual_memory().total / GB, os.cpu_count() or 1)

    def suits(self, known: Known) -> bool:
        return self.memory >= known.memory and self.cores >= known.cores


def choices(machine: Machine, recent: Sequence[str] = (), refused: Collection[str] = ()) -> list[ModelChoice]:
    """What is there already, then what suits the machine, then the rest. It asks Ollama, so it may wait."""
    in_ollama: list[str] | None = None
    with suppress(ModelError):
        in_ollama = best_first(installed_models("completion"))
    there = [ModelChoice(f"ollama:{name}", name, "In your Ollama, ready now.") for name in in_ollama or ()]
    there += [
        ModelChoice(f"builtin:{source}", title(f"builtin:{source}"), "On this machine, ready now.")
        for source in downloaded_models()
    ]
    there += map(entered, recent)
    downloads = [
        (known, _download(f"ollama:{known.in_ollama}", known, known.ollama_size, machine))
        for known in KNOWN
        if in_ollama is not None and known.in_ollama and machine.suits(known)
    ][: 1 + len(refused)]
    downloads += [(known, _download(f"builtin:{known.repo}", known, known.size, machine)) for known in KNOWN]
    # What refuses one of a publisher's models nearly always refuses the others.
    barred = {_source(spec) for spec in refused}
    downloads.sort(key=lambda pair: (_source(pair[1].model) in barred, not machine.suits(pair[0])))
    had = {choice.model for choice in there}
    offered = there + [choice for _, choice in downloads if choice.model not in had]
    return sorted(offered, key=lambda choice: choice.model in refused)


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


def _source(spec: str) -> str:
    return "ollama" if spec.startswith("ollama:") else spec.partition("/")[0]
