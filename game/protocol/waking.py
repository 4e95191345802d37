"""The Game Master's model: how it is, which others there are, and what it has been asked."""

import re
from pathlib import PureWindowsPath
from typing import Literal

from game.protocol import Message

_REPOSITORY = re.compile(r"\w[\w.-]*/[\w.-]+(?<!\.gguf)(:.+)?")


def public_name(model: str) -> str:
    """A model as guests may know it: with no address, and none of the host's folders."""
    kind, _, source = model.partition("@http")[0].partition(":")
    if kind == "builtin" and not _REPOSITORY.fullmatch(source):
        source = PureWindowsPath(source).name  # which knows both kinds of slash
    return f"{kind}:{source}".removesuffix(":")


class MasterState(Message, frozen=True):
    state: Literal["absent", "loading", "ready", "thinking", "asleep", "failing"]
    model: str = ""  # as public_name gives it
    detail: str = ""  # the stage of loading, what it thinks about, or why it sleeps or fails
    progress: float | None = None  # from 0 to 1, while loading or learning
    size: int = 0  # the bytes of what is being downloaded
    learning: bool = False  # it is asleep to train, rather than only stopped


class ModelChoice(Message, frozen=True):
    model: str
    title: str
    detail: str
    size: int = 0  # the bytes that choosing it downloads


class Arrangements(Message, frozen=True):
    """For the host alone."""

    offer: bool = False  # there is no model, and the host has never been offered one
    refused: str = ""  # the model whose download has just been refused
    family: bool = True  # whether rude words are masked
    metered: bool = False  # whether the present model draws on the budget
    budget: int = 0  # tokens a day
    spent: int = 0  # today
    keys: int = 0  # how many are saved


class Findings(Message, frozen=True):
    """What the test of an endpoint found."""

    problem: str = ""
    kind: str = ""  # ollama or openai
    url: str = ""
    models: tuple[ModelChoice, ...] = ()


class Exchange(Message, frozen=True):
    """One request to the model. In a list, the four long texts are left out."""

    number: int
    caller: str  # the part of the Game Master that asked
    model: str
    gist: str
    state: Literal["running", "answered", "failed", "cancelled"]
    seconds: float = 0.0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    verdict: str = ""  # why it failed, or what became of its reply
    prompt: str = ""
    retrieved: str = ""
    reply: str = ""
    trial: str = ""
