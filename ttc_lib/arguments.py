"""Checking a call's arguments against its tool's schema."""

import json
from collections.abc import Mapping
from typing import Any

from ttc_lib.errors import ToolError
from ttc_lib.tool import Schema, Tool

# Schemas come from models and shared folders too. A reference can name a URL, and a pattern would run
# outside the sandbox with no time limit.
_UNSAFE = ("$ref", "$dynamicRef", "pattern", "patternProperties")


class ArgumentChecker:
    def __init__(self, tool: Tool) -> None:
        from jsonschema import Draft202012Validator  # it takes as long to import as the rest of the library

        self._tool = tool
        self._properties: dict[str, Schema] = tool.parameters["properties"]
        self._required = set(tool.parameters["required"])
        self._validators = {name: Draft202012Validator(schema) for name, schema in self._properties.items()}

    def checked(self, arguments: object) -> dict[str, Any]:
        """The arguments as the tool should get them. None for an optional one means its default."""
        if not isinstance(arguments, Mapping):
            raise self._refusal("the arguments must be an object, with a name for each")
        checked = {}
        for name, value in arguments.items():
            if (validator := self._validators.get(name)) is None:
                raise self._refusal(f"there is no argument {name!r:.80}")
            if not validator.is_valid(value):
                if value is None and name not in self._required:
                    continue
                raise self._refusal(f"{name}: {next(validator.iter_errors(value)).message:.200}")
            checked[name] = _whole(value, self._properties[name])
        if missing := self._required - checked.keys():
            raise self._refusal(f"{', '.join(sorted(missing))} is missing")
        return checked

    def _refusal(self, problem: str) -> ToolError:
        return ToolError(f"Wrong call to {self._tool.name}: {problem}. Call it as {heading(self._tool)}.")


def _whole(value: Any, schema: Any) -> Any:
    """JSON Schema takes 5.0 for an integer, and range() does not."""
    if type(value) is float and isinstance(schema, dict) and schema.get("type") == "integer":
        return int(value)
    if type(value) is list and isinstance(schema, dict) and "items" in schema:
        return [_whole(item, schema["items"]) for item in value]
    return value


def coerced(value: Any, schema: Any) -> Any:
    """A model's value with its usual slips mended, such as "5" for 5. What cannot be mended is left."""
    if not isinstance(schema, dict):
        return value
    kind = schema.get("type")
    if isinstance(value, str) and kind in ("integer", "number", "boolean", "array", "object"):
        try:
            value = json.loads(value.lower() if kind == "boolean" else value)
        except (ValueError, RecursionError):
            return value
    if kind == "string" and type(value) in (int, float):
        return str(value)
    if isinstance(value, dict):
        return {key: coerced(item, schema.get("properties", {}).get(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [coerced(item, schema.get("items")) for item in value]
    return value


def heading(tool: Tool) -> str:
    """The tool as one line, such as `heal(amount: integer, loud?: boolean)`."""
    parts = []
    for name, schema in tool.parameters["properties"].items():
        kind = " | ".join(map(json.dumps, schema.get("enum", ()))) or schema.get("type", "any")
        parts.append(f"{name}{'' if name in tool.parameters['required'] else '?'}: {kind}")
    return f"{tool.name}({', '.join(parts)})"


def checked_schema(schema: object) -> Schema:
    """A schema of named arguments that is safe to check calls against."""
    from jsonschema import Draft202012Validator, SchemaError

    if not isinstance(schema, dict) or schema.get("type", "object") != "object":
        raise ToolError('Give parameters as a JSON schema: {"type": "object", "properties": {...}}.')
    try:
        json.dumps(schema, allow_nan=False)
        _refuse_unsafe(schema)
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise ToolError(f"The parameters are not a JSON schema: {error.message:.200}.") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise ToolError(f"The parameters are not JSON: {error}.") from None
    properties = schema.get("properties", {})
    if "properties" not in schema and schema.keys() - {"type", "required", "additionalProperties"}:
        raise ToolError('List the arguments under "properties" in the parameter schema.')
    if not all(name.isidentifier() and isinstance(entry, dict) for name, entry in properties.items()):
        raise ToolError("Each parameter needs a Python identifier as its name, and an object as its schema.")
    return schema | {"properties": properties}


def _refuse_unsafe(node: object) -> None:
    if isinstance(node, list):
        for item in node:
            _refuse_unsafe(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in _UNSAFE:
                raise ToolError(f'A parameter schema cannot use "{key}". Make that check in the tool itself.')
            _refuse_unsafe(list(value.values()) if key == "properties" and isinstance(value, dict) else value)


def refined(derived: Schema, given: Schema) -> Schema:
    """The schema of a signature, with the types, bounds and descriptions that a checked schema adds."""
    ours, theirs = derived["properties"], given["properties"]
    if theirs.keys() - ours.keys() or set(derived["required"]) - theirs.keys():
        raise ToolError(f"The function must take ({', '.join(theirs)}), not ({', '.join(ours)}).")
    required = {*derived["required"], *given.get("required", ())}
    return derived | {
        "properties": {name: schema | theirs.get(name, {}) for name, schema in ours.items()},
        "required": [name for name in ours if name in required],
    }
