"""Telling from its source that a tool can remember nothing, so that it need be compiled only once."""

import ast
from functools import lru_cache

from ttc_lib.syntax import tree_of


@lru_cache(4096)
def is_stateless(source: str) -> bool:
    """Whether all that its module holds is modules, functions, and values that no call can change."""
    try:
        module = tree_of(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    nodes = list(ast.walk(module))
    indexed = {n.value for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Load)}
    names = (node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
    handled = {name.id for name in names if name not in indexed}
    handled |= {n.target.id for n in nodes if isinstance(n, ast.AugAssign) and isinstance(n.target, ast.Name)}
    assigns_global = any(isinstance(node, ast.Global) for node in nodes)
    return not assigns_global and all(_is_lasting(statement, handled) for statement in module.body)


def _is_lasting(statement: ast.stmt, handled: set[str]) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
        case ast.FunctionDef(decorator_list=[], args=arguments):
            return all(_is_frozen(each) for each in (*arguments.defaults, *arguments.kw_defaults) if each)
        case ast.Assign([ast.Name(name)], ast.List(items) | ast.Dict(values=items) as table):
            keys = table.keys if isinstance(table, ast.Dict) else []
            return name not in handled and all(map(_is_frozen, (*keys, *items)))  # it is only looked into
        case ast.Assign([ast.Name()], value):
            return _is_frozen(value)
    return False


def _is_frozen(value: ast.expr | None) -> bool:
    match value:
        case ast.Constant() | ast.UnaryOp(operand=ast.Constant()):
            return True
        case ast.Tuple(items):
            return all(map(_is_frozen, items))
    return False
