"""From a model's reply to the source of a tool."""

import ast
import re
import textwrap

from ttc_lib.dialect import MODULES
from ttc_lib.errors import BadReply
from ttc_lib.models.text import without_thinking
from ttc_lib.syntax import parse

_FENCED = re.compile(r"(?ms)^[ \t]*```+[ \t]*(\w*)[^\n]*\n(.*?)(?:^[ \t]*```+[ \t]*$|```+\s*\Z|\Z)")
_CODE_START = re.compile(r"(?m)^[ \t]*(def|async def|import|from \w+ import|class) |^@\w|^[A-Z_]+ = ")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_FROM_IMPORTS = {"Counter": "collections", "defaultdict": "collections", "deque": "collections"}
_FROM_IMPORTS |= {"reduce": "functools", "timedelta": "datetime", "sqrt": "math"}


def code_blocks(reply: str) -> list[str]:
    """The reply's blocks of Python; with no fence at all, the reply from its first line of code."""
    reply = without_thinking(reply).replace("\r\n", "\n")
    if _CODE_START.match(reply.lstrip("\n")):  # any fence here is one that closes the code
        reply = f"```\n{reply}"
    if blocks := _FENCED.findall(reply):
        python = [code for language, code in blocks if language.lower() in ("", "py", "python", "python3")]
    else:
        python = [reply[start.start() if (start := _CODE_START.search(reply)) else 0 :]]
    return [textwrap.dedent(code).strip() for code in python]


def read_code(reply: str) -> str:
    """The definitions in a reply, without prose, fences or a demonstration, and with missing imports."""
    blocks = [code for code in code_blocks(reply) if re.search(r"(?m)^(async )?def ", code)]
    if not blocks:
        raise BadReply("The answer holds no Python function.", reply)
    source = _without_demonstration(blocks[0])
    return "".join(_missing_imports(parse(source))) + source


def _without_demonstration(source: str) -> str:
    body = parse(source).body
    defined = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    # A statement matters only if it sets up something that a function reads.
    needed = set().union(*(_names(node, ast.Load) for node in body if isinstance(node, _DEFINITIONS)))
    needed -= {node.arg for top in body for node in ast.walk(top) if isinstance(node, ast.arg)}
    last = max((index for index, node in enumerate(body) if isinstance(node, _DEFINITIONS)), default=0)
    lines = source.split("\n")
    end = body[last].end_lineno if body else len(lines)
    for node in body[last + 1 :]:
        if _names(node, ast.Load) & defined or not _names(node, ast.Store) & needed:
            break
        end = node.end_lineno
    return "\n".join(lines[:end])


def _missing_imports(module: ast.Module) -> list[str]:
    """A model whose answer starts at the def line had no place to write them."""
    bound = _names(module, ast.Store)
    for node in ast.walk(module):
        if isinstance(node, ast.alias):
            bound.add(node.asname or node.name)
        elif isinstance(node, ast.arg | ast.FunctionDef):
            bound.add(node.arg if isinstance(node, ast.arg) else node.name)
    attributes = [node for node in ast.walk(module) if isinstance(node, ast.Attribute)]
    dotted = {(node.value.id, node.attr) for node in attributes if isinstance(node.value, ast.Name)}
    homes = _FROM_IMPORTS.copy()
    if dotted & {("datetime", method) for method in ("strptime", "fromisoformat", "now")}:
        homes["datetime"] = "datetime"
    free = _names(module, ast.Load) - bound
    modules = free & {name for name, _ in dotted if name in MODULES} - homes.keys()
    lines = [f"import {name}\n" for name in sorted(modules)]
    lines += [f"from {homes[name]} import {name}\n" for name in sorted(free & homes.keys())]
    return [*lines, "\n\n"] if lines else []


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
