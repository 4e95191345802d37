"""The Game Master's model, and how it is."""

from typing import Literal

from game.protocol import Message


class MasterState(Message, frozen=True):
    state: Literal["absent", "loading", "ready", "thinking", "failing"]
    model: str = ""
    detail: str = ""
    progress: float | None = None  # from 0 to 1, while loading


class ModelChoice(Message, frozen=True):
    model: str
    title: str
    detail: str
