"""A loop in which a model answers a request with the library's tools, making those that it lacks."""

import json
import threading
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from ttc_lib.arguments import heading
from ttc_lib.calls import ToolCall, read_calls
from ttc_lib.errors import BadReply, Cancelled, ModelError, OffSchema, ToolError
from ttc_lib.library import as_text, tag_tuple
from ttc_lib.manager import ToolManager
from ttc_lib.models.fitting import Message
from ttc_lib.models.text import json_values
from ttc_lib.serving import Making, serve
from ttc_lib.tool import TOOL_CREATION, Schema, Tool

MAX_RESULT = 2000

_SYSTEM = """You answer requests by calling tools, and never work anything out yourself. If a listed tool \
does exactly the job, call it. If none does, call tool_creation to make a general one, then call that. Reply \
in JSON: {"name": ..., "arguments": {...}} to call a tool, or {"answer": ...} once you have the result."""
_CREATION = "tool_creation(new_tool_name: string, new_tool_description: string, new_tool_parameters?: object)"
_SHOUT = "shout(text: string): Write a text in capitals."
_AREA = "triangle_area(base: number, height: number): Find the area of a triangle from its base and height."


def _question(request: str, tools: list[str], result: str | None = None) -> str:
    """The tools stand in the latest message, so that a change in them leaves the rest cached."""
    listing = "\n".join([*tools, f"{_CREATION}: Make a new tool."])
    return ("" if result is None else f"Result: {result}\n\n") + f"Tools:\n{listing}\n\nRequest: {request}"


def _worked_example() -> list[Message]:
    area, loud = "What is the area of a triangle with base 6 and height 5?", "Put 'good day' in capitals."
    wanted = {"new_tool_name": "triangle_area", "new_tool_description": _AREA.partition("): ")[2]}
    turns = [
        (_question(area, [_SHOUT]), {"name": "tool_creation", "arguments": wanted}),
        (
            _question(area, [_AREA], "The tool triangle_area is ready."),
            {"name": "triangle_area", "arguments": {"base": 6, "height": 5}},
        ),
        (_question(area, [_AREA], "15.0"), {"answer": "15.0"}),
        (_question(loud, [_SHOUT, _AREA]), {"name": "shout", "arguments": {"text": "good day"}}),
        (_question(loud, [_SHOUT], "GOOD DAY"), {"answer": "GOOD DAY"}),
    ]
    return [message for question, reply in turns for message in _exchange(question, reply)]


def _exchange(question: str, reply: object) -> list[Message]:
    return [{"role": "user", "content": question}, {"role": "assistant", "content": json.dumps(reply)}]


@dataclass(frozen=True)
class Step:
    call: ToolCall
    result: str
    ok: bool


@dataclass(frozen=True)
class AgentRun:
    answer: str | None
    """None unless `stopped` is "answered"."""
    stopped: Literal["answered", "step limit", "repeated"]
    steps: tuple[Step, ...]


class Agent:
    """Each step offers `tool_creation` and the `k` tools that suit the request and the latest result.

    A host with tools of its own kind gives `offer`, which lists them in view of the latest result, and
    `serve`, which carries out a call and returns its result or raises ToolError.
    """

    def __init__(
        self,
        tools: ToolManager,
        *,
        max_steps: int = 8,
        k: int = 3,
        tags: Iterable[str] = (),
        system: str = "",
        offer: Callable[[str], list[Tool]] | None = None,
        serve: Callable[[ToolCall], str] | None = None,
    ) -> None:
        self._offer, self._serve = offer, serve
        self.tools, self.max_steps, self.k, self.tags = tools, max_steps, k, tag_tuple(tags)
        self._start = [{"role": "system", "content": f"{system}\n\n{_SYSTEM}".strip()}, *_worked_example()]

    def run(
        self,
        request: str,
        *,
        on_step: Callable[[Step], None] | None = None,
        cancel: threading.Event | None = None,
        priority: int = 0,
    ) -> AgentRun:
        history: list[Message] = []
        steps: list[Step] = []
        result: str | None = None
        for _ in range(self.max_steps):
            offered = self._offered(request, result or "")
            question = _question(request, [f"{heading(t)}: {t.description}" for t in offered[1:]], result)
            messages = [*self._start, *history, {"role": "user", "content": question}]
            try:
                move = self._move(messages, offered, cancel, priority)
            except BadReply as error:
                result = f"Error: {error}"
                continue
            if isinstance(move, str):
                return AgentRun(move, "answered", tuple(steps))
            first = len(steps)
            for call in move:
                if self._repeats(call, steps):
                    return AgentRun(None, "repeated", tuple(steps))
                steps.append(self._step(call, request, cancel, priority))
                if on_step:
                    on_step(steps[-1])
            history += _exchange(question, asdict(move[0]) if len(move) == 1 else list(map(asdict, move)))
            result = "\n".join(step.result[:MAX_RESULT] for step in steps[first:])
        return AgentRun(None, "step limit", tuple(steps))

    def _offered(self, request: str, result: str) -> list[Tool]:
        if self._offer:
            return [TOOL_CREATION, *self._offer(result)]
        return self.tools.get_available_tools(f"{request} {result}", self.k, self.tags)

    def _move(
        self, messages: list[Message], offered: list[Tool], cancel: threading.Event | None, priority: int
    ) -> str | list[ToolCall]:
        """The model's answer, or its calls."""
        if (model := self.tools.model) is None:
            raise ModelError('An agent needs a model, such as ToolManager(folder, model="builtin").')
        try:
            text = model.chat(messages, schema=_moves(offered), cancel=cancel, priority=priority).text
        except OffSchema as error:  # an endpoint that is not held to the schema may still make sense
            text = error.text
        if calls := read_calls(text, offered):
            return calls
        for value in json_values(text):
            if isinstance(value, dict) and "answer" in value:
                return as_text(value["answer"])
        if not text.strip():
            raise BadReply("The reply was empty.")
        return text.strip()

    @staticmethod
    def _repeats(call: ToolCall, steps: list[Step]) -> bool:
        """A call that failed is worth making again once a tool has been made since."""
        made_since = False
        for step in reversed(steps):
            if step.call == call:
                return step.ok or not made_since
            made_since |= step.ok and step.call.name == TOOL_CREATION.name
        return False

    def _step(self, call: ToolCall, request: str, cancel: threading.Event | None, priority: int) -> Step:
        making = Making(cancel=cancel, priority=priority, tags=self.tags)
        try:
            result = self._serve(call) if self._serve else serve(call, self.tools, request, making)
            return Step(call, result, True)
        except (Cancelled, ModelError):
            raise
        except ToolError as error:
            return Step(call, f"Error: {error}", False)


def _moves(offered: list[Tool]) -> Schema:
    calls = [
        _object({"name": {"const": tool.name}, "arguments": _plain(tool.parameters)}) for tool in offered
    ]
    # A model that means to write a bare number, and is forced into a string, writes rubbish.
    return {"type": "object", "anyOf": [*calls, _object({"answer": {"type": ["string", "number"]}})]}


def _object(properties: dict[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _plain(schema: Any) -> Schema:
    """Names and types alone: a model may have written this schema, and a runner can crash on the rest."""
    if not isinstance(schema, dict):
        return {}
    plain = {key: schema[key] for key in ("type", "required") if key in schema}
    if 0 < len(schema.get("enum", ())) <= 50:
        plain["enum"] = schema["enum"]
    if "items" in schema:
        plain["items"] = _plain(schema["items"])
    if "properties" in schema:
        plain["properties"] = {name: _plain(entry) for name, entry in schema["properties"].items()}
        plain["additionalProperties"] = False
    return plain
