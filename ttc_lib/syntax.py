"""Parsing Python on any thread."""

import ast
import warnings

from ttc_lib.errors import ToolError

# A warning about a tool's source, such as for "\d" in a string, is no concern of the host.
warnings.filterwarnings("ignore", module="<tool>")


def tree_of(source: str) -> ast.Module:
    """As `ast.parse`, which before Python 3.11.8 fails if another thread parses meanwhile (gh-106905)."""
    while True:
        try:
            return ast.parse(source, "<tool>")  # noqa: TID251
        except SystemError as error:
            if "recursion depth mismatch" not in str(error):
                raise


def parse(source: str) -> ast.Module:
    """Raises a ToolError that tells the source's writer what to mend."""
    try:
        return tree_of(source)
    except SyntaxError as error:
        raise ToolError(f"Line {error.lineno or 1}: this is not Python ({error.msg}).") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise ToolError(f"The source cannot be parsed ({error}). Simplify it.") from None


def expression_of(source: str) -> ast.expr:
    match tree_of(source).body:
        case [ast.Expr(value)]:
            return value
    raise SyntaxError("not one expression")
