"""What a caller asks for when it has a tool made."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ttc_lib.errors import ToolError
from ttc_lib.models.base import Model
from ttc_lib.tool import Example, Schema, Tool

ATTEMPTS = 6


@dataclass(frozen=True)
class Failure:
    """An attempt that was turned down."""

    source: str
    reason: str


@dataclass(frozen=True)
class Prompt:
    """One request for code. `prefix` dictates the start of the answer, such as a fence and a def line.

    `read` turns the answer into a tool's source, for a prompt that asks for less than a whole function.
    """

    messages: Sequence[Mapping[str, str]]
    prefix: str = ""
    max_tokens: int = 512
    temperature: float = 0.0
    stop: Sequence[str] = ()
    seed: int | None = None
    keep: int = 0
    read: Callable[[str], str] | None = None


Trial = Callable[[Tool], Tool | None]
"""Raises ToolError to turn a candidate down. It may return a tool to store in its place."""
Fallback = Callable[[], Tool]
"""Gives the tool to store when no attempt has passed, or raises ToolError."""
PromptMaker = Callable[[Sequence[Failure]], Prompt]
OnEvent = Callable[[str, str], None]


@dataclass(frozen=True)
class Order:
    name: str | None
    description: str
    parameters: Schema | None = None
    examples: tuple[Example, ...] = ()
    trial: Trial | None = None
    prompt: PromptMaker | None = None
    fallback: Fallback | None = None
    attempts: int = ATTEMPTS
    on_event: OnEvent | None = None
    cancel: threading.Event | None = None
    priority: int = 0
    earlier: Tool | None = None
    """The version to improve."""
    change: str = ""
    model: Model | None = None
    """Its watcher hears all that is reported."""

    def report(self, kind: str, text: str) -> None:
        if self.model:
            self.model.watcher.note(kind, text)
        if self.on_event:
            self.on_event(kind, text)


def checked_examples(examples: Iterable[Example] | None) -> tuple[Example, ...]:
    """The examples as they will read when they come back from disk."""
    try:
        pairs = json.loads(json.dumps(list(examples or ()), allow_nan=False))
    except (TypeError, ValueError) as error:
        raise ToolError(f"Examples must be made of JSON values: {error}.") from None
    for pair in pairs:
        named = isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], dict)
        if not named or not all(name.isidentifier() for name in pair[0]):
            raise ToolError(
                f'An example is (arguments, result), such as ({{"n": 4}}, "IV"), not {pair!r:.80}.'
            )
    return tuple((arguments, result) for arguments, result in pairs)
