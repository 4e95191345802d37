"""A small model often writes what was wished for and then one thing more. Leaving that out mends it."""

import ast
from collections.abc import Iterator
from itertools import combinations

MOST_LEFT_OUT = 2
MOST_STATEMENTS = 10  # in a tool that is worth trimming: each choice of them is tried

_SIMPLE = ast.Assign | ast.AugAssign | ast.Expr


def trimmings(source: str) -> Iterator[str]:
    """The source with one statement left out, and then with two; later statements first."""
    lines = sorted({n.lineno for n in ast.walk(ast.parse(source)) if isinstance(n, _SIMPLE)}, reverse=True)
    for count in range(1, MOST_LEFT_OUT + 1) if len(lines) <= MOST_STATEMENTS else ():
        for left_out in combinations(lines, count):
            yield ast.unparse(_Omission(left_out).visit(ast.parse(source)))


class _Omission(ast.NodeTransformer):
    def __init__(self, lines: tuple[int, ...]) -> None:
        self._lines = lines

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, _SIMPLE) and node.lineno in self._lines:
            return None  # type: ignore[return-value]  # this is how a transformer removes a node
        super().generic_visit(node)
        if isinstance(node, ast.If | ast.For | ast.While | ast.FunctionDef) and not node.body:
            node.body = [ast.Pass()]
        return node
