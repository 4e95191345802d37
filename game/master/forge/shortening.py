"""A tool's source as a wished tool would have it: no docstring, and its numbers written in."""

import ast
from collections.abc import Mapping
from typing import Any

from game.master.toolbox import function_of
from ttc_lib import Tool
from ttc_lib.syntax import tree_of


def shortened(tool: Tool, args: Mapping[str, Any]) -> str:
    """Each parameter that has a default gives way to its value in `args`, or else to that default."""
    module = tree_of(tool.source)
    function = function_of(module, tool.name)
    if ast.get_docstring(function) is not None and len(function.body) > 1:
        del function.body[0]
    arguments, values = function.args, {}
    assigned = {n.id for n in ast.walk(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    while arguments.defaults and arguments.args[-1].arg not in assigned:
        name, default = arguments.args.pop().arg, arguments.defaults.pop()
        values[name] = ast.Constant(args[name]) if name in args else default
    _Substitution(values).visit(function)
    return ast.unparse(module)


def workings(tool: Tool) -> str:
    """The same for two tools that differ only in their names, docstrings, messages and numbers."""
    function = function_of(tree_of(shortened(tool, {})), tool.name)
    for node in ast.walk(function):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            node.value = 0
    acts = [node for node in function.body if not isinstance(node, ast.Return)]
    return "".join(map(ast.dump, acts or function.body))


class _Substitution(ast.NodeTransformer):
    def __init__(self, values: dict[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._values.get(node.id, node)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        self.generic_visit(node)
        return ast.Constant(str(node.value.value)) if isinstance(node.value, ast.Constant) else node
