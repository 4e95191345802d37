"""A tool's arguments: those that an artifact binds, and those that its user supplies."""

import json
import math
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from game.engine import limits
from game.engine.errors import Failure, Refusal
from game.engine.records import Binding, Entity
from game.engine.stats import is_number
from game.engine.toolbox import Code
from game.engine.world import World

Schema = dict[str, Any]

_PAIR = {"type": "array", "minItems": 2, "maxItems": 2}
SCHEMAS: dict[str, Schema] = {
    "Entity": {"type": "string", "format": "entity"},
    "Tile": _PAIR | {"items": {"type": "integer"}, "format": "tile"},
    "Direction": _PAIR | {"items": {"type": "number", "minimum": -1, "maximum": 1}, "format": "direction"},
    "Wish": {"type": "string", "format": "wish", "minLength": 1, "maxLength": 200},
}
"""The annotations that a tool may use besides Python's own."""

LEEWAY = 0.75  # tiles: a walker's tile lags behind where its player sees it
BOUND_BYTES = 20_000


def format_of(code: Code, name: str) -> str:
    return str(code.parameters["properties"][name].get("format", ""))


def open_parameters(code: Code, binding: Binding) -> list[str]:
    """The artifact's controls. A parameter with a default is none, so no user can ask for more."""
    return [name for name in code.parameters.get("required", ()) if name not in binding.args]


def schema(code: Code, binding: Binding) -> Schema:
    names = open_parameters(code, binding)
    properties = {name: code.parameters["properties"][name] for name in names}
    for name in names:
        if name in binding.choices:
            properties[name] = properties[name] | {"enum": list(binding.choices[name])}
        if binding.aim and format_of(code, name) == "entity":
            properties[name] = properties[name] | {"kind": binding.aim}
    return {"type": "object", "properties": properties, "required": names}


def bound(world: World, code: Code, args: dict[str, Any]) -> dict[str, Any]:
    """Check the arguments that a tool or a world file binds. An entity may be given by its name."""
    properties = code.parameters["properties"]
    if len(json.dumps(args)) > BOUND_BYTES:
        raise Failure(f"The arguments for {code.name} are longer than {BOUND_BYTES:,} characters.")
    checked = {}
    for name, value in args.items():
        if name not in properties:
            raise Failure(f"{code.name} takes no {name!r}. It takes: {', '.join(properties) or 'nothing'}.")
        if value is not None and format_of(code, name) == "entity":
            value = _entity_id(world, value)
        if problem := _problem(properties[name], value):
            raise Failure(f"{code.name}: {name} {problem}")
        checked[name] = value
    return checked


def supplied(
    world: World, user: Entity, code: Code, binding: Binding, args: dict[str, Any]
) -> dict[str, Any]:
    """Check what a player or a mind supplies: just the controls, each well formed and within range."""
    names = open_parameters(code, binding)
    if args.keys() != set(names):
        raise Refusal(f"This takes {', '.join(names) or 'no arguments'}, and nothing else.")
    for name, value in args.items():
        if _is_direction(code.parameters["properties"][name], value) and name not in binding.choices:
            continue  # nearly every use is a walk, and the checks below would double its cost
        # Size first: a schema is slow to find fault with each of thousands of items.
        if problem := _oversized(value) or _problem(code.parameters["properties"][name], value):
            raise Refusal(f"{name} {problem}")
        if name in binding.choices and value not in binding.choices[name]:
            raise Refusal(f"{name} must be one of: {', '.join(binding.choices[name])}.")
        gap, form = 0.0, format_of(code, name)
        if form == "tile":
            gap = math.hypot(value[0] - user.x, value[1] - user.y)
        elif form == "entity":
            if value not in world.entities:
                raise Refusal("That is not here.")
            if binding.aim not in (None, world.entities[value].kind):
                raise Refusal(f"That can only be aimed at {binding.aim}s.")
            gap = world.gap(user, world.entities[value])
        if gap > binding.range + LEEWAY and binding.slot != "nudge":
            raise Refusal("That is too far away.")
    return args


def offered(code: Code, binding: Binding, values: dict[str, Any]) -> dict[str, Any] | None:
    """Those of a trigger's values that a law's tool asks for; None if it needs more."""
    asked = code.parameters["properties"].keys() - binding.args.keys()
    args = {name: value for name, value in values.items() if name in asked and value is not None}
    return args if all(name in args for name in open_parameters(code, binding)) else None


def _entity_id(world: World, value: Any) -> str:
    name = str(value.get("id") if isinstance(value, dict) else value)
    if name in world.entities:
        return name
    if named := world.named(name):
        return named[-1].id
    raise Failure(f"There is no entity {name[: limits.NAME]!r}.")


def _is_direction(schema: Schema, value: Any) -> bool:
    is_pair = schema.get("format") == "direction" and type(value) is list and len(value) == 2
    return is_pair and all(map(is_number, value)) and abs(value[0]) <= 1 and abs(value[1]) <= 1


def _problem(schema: Schema, value: Any) -> str | None:
    error = best_match(_validator(json.dumps(schema)).iter_errors(value))
    return f"is wrong: {error.message[:120]}." if error else None


def _oversized(value: Any) -> str | None:
    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        flat = len(parts) <= limits.NAME and not any(isinstance(part, list | dict) for part in parts)
        return next(filter(None, map(_oversized, parts)), None) if flat else "is too large."
    if isinstance(value, str):
        return f"is longer than {limits.TEXT} characters." if len(value) > limits.TEXT else _unreadable(value)
    return "is too large." if is_number(value) and not abs(value) <= limits.LARGEST else None


def _unreadable(text: str) -> str | None:
    return "is not valid text." if any("\ud800" <= letter <= "\udfff" for letter in text) else None


@lru_cache(1024)
def _validator(schema: str) -> Draft202012Validator:
    return Draft202012Validator(json.loads(schema))
