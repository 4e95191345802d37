"""Reading test cases that a model wrote, and comparing results with them."""

import ast
import json
import math
from typing import Any

from ttc_lib.errors import ToolError
from ttc_lib.making.cleanup import code_blocks
from ttc_lib.syntax import parse
from ttc_lib.tool import Example, Tool

MAX_CASES = 6


def read_cases(reply: str, tool: Tool) -> list[Example]:
    """Each distinct `assert tool(literals) == literal` of the reply. Nothing in it is run."""
    cases: dict[str, Example] = {}
    for line in "\n".join(code_blocks(reply)).splitlines():
        try:
            case = json.loads(json.dumps(_case(parse(line.strip()), tool), allow_nan=False))
        except (ToolError, ValueError, TypeError):
            continue
        cases.setdefault(repr(case[0]), (case[0], case[1]))
    return list(cases.values())[:MAX_CASES]


def _case(module: ast.Module, tool: Tool) -> Example:
    match module.body:
        case [ast.Assert(ast.Compare(ast.Call() as call, [ast.Eq() | ast.Is()], [expected]))]:
            result = ast.literal_eval(expected)
        case [ast.Assert(ast.Call() as call)]:
            result = True
        case [ast.Assert(ast.UnaryOp(ast.Not(), ast.Call() as call))]:
            result = False
        case _:
            raise ValueError("not a test case")
    names = list(tool.parameters["properties"])
    if ast.unparse(call.func) != tool.name or len(call.args) > len(names):
        raise ValueError("not a call of the tool")
    nodes = dict(zip(names, call.args, strict=False)) | {str(word.arg): word.value for word in call.keywords}
    return {name: ast.literal_eval(node) for name, node in nodes.items()}, result


def agrees(result: Any, expected: Any) -> bool:
    """Whether a caller would take one for the other. Results reach callers as text, so 4 is "4"."""
    if isinstance(result, str) != isinstance(expected, str):
        text, value = (result, expected) if isinstance(result, str) else (expected, result)
        try:
            return text == str(value) or _equal(json.loads(text), value)
        except ValueError:
            return False
    return _equal(result, expected)


def _equal(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_equal, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_equal(one[key], other[key]) for key in one)
    if {type(one), type(other)} in ({float}, {int, float}) and max(abs(one), abs(other)) < 1e300:
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return type(one) is type(other) and one == other
