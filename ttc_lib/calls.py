"""Reading tool calls in each of the shapes in which models and clients hand them over."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ttc_lib.arguments import coerced
from ttc_lib.errors import BadReply
from ttc_lib.models.text import json_values, without_thinking
from ttc_lib.tool import Tool


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]


def read_calls(reply: str, tools: Iterable[Tool] = ()) -> list[ToolCall]:
    """The calls in a reply's text, with their arguments mended to suit `tools`. Prose alone gives none."""
    schemas = {tool.name: tool.parameters for tool in tools}
    values = [value for found in json_values(without_thinking(reply)) for value in _listed(found)]
    calls = [read_call(value) for value in values if _is_call(value, schemas)]
    return [replace(call, arguments=coerced(call.arguments, schemas.get(call.name))) for call in calls]


def read_call(raw: object) -> ToolCall:
    """One call: an object of the openai or ollama package, its JSON, or a plain name and arguments."""
    if isinstance(raw, str):
        if len(calls := read_calls(raw)) != 1:
            raise BadReply('Send one call, as {"name": ..., "arguments": {...}}.', raw)
        return calls[0]
    function = field(raw, "function") or raw
    name = field(function, "name")
    given = (field(function, key) for key in ("arguments", "parameters", "input"))
    arguments: Any = next((value for value in given if value is not None), {})
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments.strip() or "{}", strict=False) or {}
        except (ValueError, RecursionError):
            raise BadReply("The arguments are broken JSON. Send the call again.") from None
    if not isinstance(name, str) or not isinstance(arguments, Mapping):
        raise BadReply("A call needs a name, and its arguments as a JSON object.")
    return ToolCall(name, dict(arguments))


def field(raw: object, name: str) -> Any:
    return raw.get(name) if isinstance(raw, Mapping) else getattr(raw, name, None)


def _listed(value: Any) -> list[Any]:
    calls = value.get("tool_calls", value) if isinstance(value, dict) else value
    return calls if isinstance(calls, list) else [calls]


def _is_call(value: Any, offered: Mapping[str, Any]) -> bool:
    """An answer may hold JSON that merely has a name in it, such as {"name": "Ada", "age": 36}."""
    function = field(value, "function") or value
    if not isinstance(function, dict) or not isinstance(function.get("name"), str):
        return False
    return "arguments" in function or "parameters" in function or function["name"] in offered
