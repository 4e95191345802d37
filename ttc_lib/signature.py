"""Reading a tool's function, and the JSON schema of its arguments, from source that is never run here."""

import ast
import json
from copy import deepcopy
from typing import Any

from ttc_lib.errors import ToolError
from ttc_lib.host_api import HostApi
from ttc_lib.syntax import expression_of, parse
from ttc_lib.tool import Schema

JSON_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
    "NoneType": "null",
}
_ALIASES = {"List": "list", "Sequence": "list", "Iterable": "list", "tuple": "list", "Tuple": "list"}
_ALIASES |= {"Dict": "dict", "Mapping": "dict"}
_NULL = {"type": "null"}


def main_function(module: ast.Module, name: str | None = None) -> ast.FunctionDef:
    """The function of that name, or else the last one that no other uses."""
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    if not functions:
        raise ToolError("The source defines no function. Write one with def, at the top level.")
    used = {
        node.id
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and node.id != function.name
    }
    named = [function for function in functions if function.name == name]
    return (named or [function for function in functions if function.name not in used] or functions)[-1]


def renamed(source: str, function: ast.FunctionDef, name: str) -> str:
    """The source with that function, and every reference to it, called `name`."""
    lines = source.encode().split(b"\n")  # ast counts columns in bytes
    old = function.name.encode()
    after_def = function.col_offset + len("def")
    places = [(function.lineno, lines[function.lineno - 1].find(old, after_def))]
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.Name) and node.id == function.name:
            places.append((node.lineno, node.col_offset))
    for row, column in sorted(places, reverse=True):
        line = lines[row - 1]
        lines[row - 1] = line[:column] + name.encode() + line[column + len(old) :]
    return b"\n".join(lines).decode()


def schema_of(function: ast.FunctionDef, api: HostApi) -> Schema:
    """The schema of the arguments that a caller supplies."""
    args = function.args
    if args.vararg or args.kwarg or args.posonlyargs:
        raise ToolError(f"{function.name} must name each of its parameters: no *args, **kwargs or /.")
    defaults = [*[None] * (len(args.args) - len(args.defaults)), *args.defaults, *args.kw_defaults]
    properties, required = {}, []
    for parameter, default in zip([*args.args, *args.kwonlyargs], defaults, strict=True):
        if parameter.arg in api.injected:
            continue
        properties[parameter.arg] = _parameter_schema(parameter.annotation, default, api)
        if default is None:
            required.append(parameter.arg)
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def schema_of_value(value: Any) -> Schema:
    """The type that an example value or a default suggests."""
    kind = JSON_TYPES.get(type(value).__name__)
    return {"type": kind} if kind and value is not None else {}


def _parameter_schema(annotation: ast.expr | None, default: ast.expr | None, api: HostApi) -> Schema:
    options = _options(annotation, api) if annotation else [{}]
    literal = _literals([default]) if default else []
    if not literal:
        return _union(options)
    if literal[0] is None:  # leaving the argument out already says None, so the type stays plain
        options = [option for option in options if option != _NULL] or [{}]
    return (_union(options) if annotation else schema_of_value(literal[0])) | {"default": literal[0]}


def _options(node: ast.expr, api: HostApi) -> list[Schema]:
    """One schema for each member of a union."""
    match node:
        case ast.Constant(value=None):
            return [_NULL]
        case ast.Constant(value=str(quoted)):
            try:
                return _options(expression_of(quoted), api)
            except (SyntaxError, ValueError):
                return [{}]
        case ast.BinOp(left, ast.BitOr(), right):
            return _options(left, api) + _options(right, api)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            if name in api.schemas:
                return [deepcopy(api.schemas[name])]
            kind = JSON_TYPES.get(_ALIASES.get(name, name))
            return [{"type": kind} if kind else {}]
        case ast.Subscript(ast.Name(id=name) | ast.Attribute(attr=name), inner):
            return _generic(name, inner.elts if isinstance(inner, ast.Tuple) else [inner], api)
    return [{}]


def _generic(name: str, parts: list[ast.expr], api: HostApi) -> list[Schema]:
    if name in ("Optional", "Union"):
        options = [option for part in parts for option in _options(part, api)]
        return [*options, _NULL] if name == "Optional" else options
    if name == "Literal":
        choices = _literals(parts)
        one_type = len({type(choice) for choice in choices}) == 1
        return [(schema_of_value(choices[0]) if one_type else {}) | {"enum": choices}]
    if name == "Annotated" and parts:
        notes = _literals(parts[1:])
        bounds = zip(("minimum", "maximum"), (n for n in notes if type(n) in (int, float)), strict=False)
        extra = dict(bounds)
        if words := [note for note in notes if isinstance(note, str)]:
            extra["description"] = " ".join(words)
        return [option if option == _NULL else option | extra for option in _options(parts[0], api)]
    kind = _ALIASES.get(name, name)
    if kind == "list" and len(parts) == 1 and (items := _union(_options(parts[0], api))):
        return [{"type": "array", "items": items}]
    return [{"type": JSON_TYPES[kind]} if kind in JSON_TYPES else {}]


def _union(options: list[Schema]) -> Schema:
    if len(options) == 1:
        return options[0]
    if {} in options or not options:
        return {}
    others = [option for option in options if option != _NULL]
    if len(others) == 1 and isinstance(others[0].get("type"), str) and "enum" not in others[0]:
        return others[0] | {"type": [others[0]["type"], "null"]}
    return {"anyOf": options}


def _literals(nodes: list[ast.expr]) -> list[Any]:
    """The values of those nodes that are JSON literals."""
    values = []
    for node in nodes:
        try:
            values.append(json.loads(json.dumps(ast.literal_eval(node), allow_nan=False)))
        except (ValueError, TypeError):
            continue
    return values
