"""Answering a model's calls, `tool_creation` and calls of tools that do not exist among them."""

import difflib
import keyword
import re
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypedDict

from ttc_lib.arguments import ArgumentChecker, checked_schema, coerced, heading
from ttc_lib.calls import ToolCall, field, read_call
from ttc_lib.errors import Cancelled, ToolError, UnknownTool
from ttc_lib.retrieval.keywords import spelled_out
from ttc_lib.signature import JSON_TYPES, schema_of_value
from ttc_lib.tool import TOOL_CREATION, Schema, Tool

if TYPE_CHECKING:
    from ttc_lib.manager import ToolManager

SPELLED_ALIKE = 0.8
MEANT_ALIKE = 0.5


class Making(TypedDict, total=False):
    """What a caller passes on to `create_tool`, should a call lead there."""

    cancel: threading.Event | None
    priority: int
    tags: tuple[str, ...]


def reply_to(raw: object, tools: "ToolManager", context: str | None) -> dict[str, str]:
    """OpenAI matches a reply to its call by id, and Ollama by name."""
    try:
        content = serve(read_call(raw), tools, context, {})
    except Cancelled:
        raise
    except ToolError as error:
        content = f"Error: {error}"
    if call_id := field(raw, "id"):
        return {"role": "tool", "tool_call_id": str(call_id), "content": content}
    name = field(field(raw, "function") or raw, "name")
    return {"role": "tool", "content": content} | ({"tool_name": name} if isinstance(name, str) else {})


def serve(call: ToolCall, tools: "ToolManager", context: str | None, making: Making) -> str:
    """The result of a call. A missing tool is made, unless there is a similar one to offer."""
    try:
        tool = tools.get_tool(call.name)
    except UnknownTool as unknown:
        if similar := _similar(unknown, tools):
            offer = f"Use {heading(similar)}: {similar.description}"
            raise ToolError(f"There is no tool {call.name}. {offer}\nOr call tool_creation.") from None
        if tools.model is None:
            raise
        tool = _made_for(call, tools, context, making)
    arguments = coerced(call.arguments, tool.parameters)
    if tool is TOOL_CREATION:
        return serve_creation(tools, arguments, making)
    return tools.execute_tool(tool.name, arguments, context=context)


def serve_creation(tools: "ToolManager", arguments: object, making: Making) -> str:
    """What `tool_creation` does. A model can add to the library, but never replaces a tool in it."""
    try:
        result = _created(tools, ArgumentChecker(TOOL_CREATION).checked(arguments), making)
    except ToolError as error:
        tools.log_call(TOOL_CREATION.name, False, error=str(error))
        raise
    tools.log_call(TOOL_CREATION.name, True)
    return result


def _created(tools: "ToolManager", arguments: dict[str, Any], making: Making) -> str:
    name = _identifier(arguments["new_tool_name"])
    with suppress(UnknownTool):
        return _announced(tools.get_tool(name), "exists already")
    events: list[str] = []
    tool = tools.create_tool(
        name,
        arguments["new_tool_description"],
        parameters=_usable_schema(arguments.get("new_tool_parameters")),
        on_event=lambda kind, _: events.append(kind),
        **making,
    )
    return _announced(tool, "exists already" if "reused" in events else "is ready")


def _announced(tool: Tool, state: str) -> str:
    return f"The tool {heading(tool)} {state}: {tool.description}"


def _similar(unknown: UnknownTool, tools: "ToolManager") -> Tool | None:
    names = difflib.get_close_matches(unknown.name, unknown.suggestions, cutoff=SPELLED_ALIKE)
    names += [m.name for m in tools.search(spelled_out(unknown.name), 1) if m.similarity >= MEANT_ALIKE]
    return next(tools.offerable(names), None)


def _made_for(call: ToolCall, tools: "ToolManager", context: str | None, making: Making) -> Tool:
    description = f"{spelled_out(call.name).capitalize()}."
    if context:
        description += f" For requests such as: {context[:300]}"
    properties = {name: schema_of_value(value) for name, value in call.arguments.items()}
    parameters = _usable_schema({"properties": properties})
    return tools.create_tool(_identifier(call.name), description, parameters=parameters, **making)


def _identifier(name: str) -> str:
    name = re.sub(r"\W+", "_", name.strip(), flags=re.ASCII).strip("_")[:60]
    return f"tool_{name}" if name[:1].isdigit() or keyword.iskeyword(name) else name


def _usable_schema(given: Any) -> Schema | None:
    """A model's schema, or its bare map of names to types. If it is neither, the writer chooses."""
    if not isinstance(given, dict) or not given:
        return None
    if "properties" not in given and given.get("type") != "object":
        kinds = {name: JSON_TYPES.get(kind, kind) for name, kind in given.items() if isinstance(kind, str)}
        given = {"properties": given | {name: {"type": kind} for name, kind in kinds.items()}}
    try:
        schema = checked_schema(given)
    except ToolError:
        return None
    return schema if schema["properties"] else None
