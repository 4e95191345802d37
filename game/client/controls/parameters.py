"""Reads an action's JSON schema as questions for the player. The schema may hold anything."""

import math
import re
from dataclasses import dataclass
from typing import Any, Literal

from game.protocol import Action

Kind = Literal["direction", "tile", "entity", "wish", "choice", "slider", "number", "text"]
AIMED = ("direction", "tile", "entity")
_LONGEST_TEXT = 300


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    choices: tuple[Any, ...] = ()
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    longest: int = _LONGEST_TEXT
    among: str = ""  # the only kind of entity that will do, if there is one

    @property
    def title(self) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.name).lower()
        return words.removesuffix(" id").capitalize()


def parameters_of(action: Action) -> list[Parameter]:
    """What the player must supply. Optional parameters are left out, so that one tap is one action."""
    properties, required = action.parameters.get("properties"), action.parameters.get("required")
    if not isinstance(properties, dict) or not isinstance(required, list):
        return []
    return [
        _read(name, schema if isinstance(schema, dict) else {})
        for name, schema in properties.items()
        if name in required
    ]


def parameter_named(action: Action, kind: Kind) -> str | None:
    return next((parameter.name for parameter in parameters_of(action) if parameter.kind == kind), None)


def choice_label(choice: Any) -> str:
    if isinstance(choice, bool):
        return "Yes" if choice else "No"
    text = str(choice).replace("_", " ")
    return text[:1].upper() + text[1:]


def _read(name: str, schema: dict[str, Any]) -> Parameter:
    if isinstance(schema.get("enum"), list):
        return Parameter(name, "choice", tuple(schema["enum"]))
    if schema.get("type") == "boolean":
        return Parameter(name, "choice", (True, False))
    if schema.get("type") in ("integer", "number"):
        low, high = _bound(schema, "minimum", -math.inf), _bound(schema, "maximum", math.inf)
        bounded = 0 < high - low < math.inf
        return Parameter(name, "slider" if bounded else "number", (), low, high, schema["type"] == "integer")
    kind: Kind = schema["format"] if schema.get("format") in (*AIMED, "wish") else "text"
    longest = min(_LONGEST_TEXT, max(1.0, _bound(schema, "maxLength", _LONGEST_TEXT)))
    return Parameter(name, kind, longest=int(longest), among=str(schema.get("kind") or ""))


def _bound(schema: dict[str, Any], key: str, otherwise: float) -> float:
    value = schema.get(key)
    return float(value) if isinstance(value, int | float) and abs(value) < 1e15 else otherwise
