"""A tool as callers see it."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

Schema = dict[str, Any]
Example = tuple[dict[str, Any], Any]
"""The arguments of a call, and the result that it must give."""


@dataclass(frozen=True)
class Tool:
    """One version of one tool. Version 0 is a candidate that has not been stored."""

    name: str
    version: int
    source: str
    description: str
    parameters: Schema
    tags: tuple[str, ...] = ()
    how: str = "added"
    checked_by: str = "vetting"
    examples: tuple[Example, ...] = ()

    def __hash__(self) -> int:
        return hash((self.name, self.version, self.source))

    def to_openai(self) -> dict[str, Any]:
        """An entry for the `tools` list of a chat completion."""
        function = {"name": self.name, "description": self.description, "parameters": self.parameters}
        return {"type": "function", "function": deepcopy(function)}

    def to_ollama(self) -> dict[str, Any]:
        """An entry for the `tools` list of `ollama.chat`, which shares OpenAI's shape."""
        return self.to_openai()


# The library serves this one itself and never stores it, so nothing can lose or replace it.
TOOL_CREATION = Tool(
    name="tool_creation",
    version=1,
    source="",
    description="Create a new tool when no existing tool can do the job. Call the new tool afterwards.",
    parameters={
        "type": "object",
        "properties": {
            "new_tool_name": {"type": "string", "description": "A short snake_case name."},
            "new_tool_description": {"type": "string", "description": "What it does, for any input."},
            "new_tool_parameters": {"type": "object", "description": "The JSON schema of its arguments."},
        },
        "required": ["new_tool_name", "new_tool_description"],
        "additionalProperties": False,
    },
    how="built in",
)
