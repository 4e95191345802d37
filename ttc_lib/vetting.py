"""The checks that every tool passes before it is stored, and again before a stored one first runs."""

import ast
import keyword
import textwrap

from ttc_lib.dialect import FORBIDDEN_CALLS, MODULES, with_advice
from ttc_lib.errors import ToolError
from ttc_lib.host_api import HostApi
from ttc_lib.signature import main_function, renamed, schema_of
from ttc_lib.syntax import parse
from ttc_lib.tool import TOOL_CREATION, Tool
from ttc_lib.type_check import TypeChecker

MAX_SOURCE = 50_000
MAX_NAME = 64  # the limit of OpenAI's function names


class Vetter:
    """Checks syntax, imports and types. It runs nothing."""

    def __init__(self, api: HostApi) -> None:
        self.api = api
        self._types = TypeChecker(api)

    def vet(self, source: str, name: str | None = None) -> Tool:
        """The unstored tool that this source defines, renamed to `name` if need be."""
        source = textwrap.dedent(checked_text(source, "A tool's source", MAX_SOURCE))
        module = parse(source)
        _check_statements(module)
        function = main_function(module, name)
        name = self.checked_name(function.name if name is None else name)
        if function.name != name:
            source = renamed(source, function, name)
        try:
            parameters = schema_of(function, self.api)
        except RecursionError:
            raise ToolError("An annotation or a default is nested too deeply. Simplify it.") from None
        self._types.check(source)
        summary = (ast.get_docstring(function) or "").partition("\n\n")[0]
        return Tool(name, 0, source, " ".join(summary.split()) or name.replace("_", " "), parameters)

    def checked_name(self, name: object) -> str:
        valid = isinstance(name, str) and name.isascii() and name.isidentifier() and len(name) <= MAX_NAME
        if not valid or keyword.iskeyword(str(name)):
            raise ToolError(
                f"{name!r:.80} cannot name a tool. Use up to {MAX_NAME} ASCII letters, digits and _, "
                "as for a Python function."
            )
        if name == TOOL_CREATION.name or name in self.api.functions:
            raise ToolError(f"The name {name} is taken by a built-in function. Choose another.")
        return str(name)

    def close(self) -> None:
        self._types.close()


def checked_text(text: object, what: str, limit: int) -> str:
    """Text that SQLite and the sandbox can hold, with Unix line ends."""
    if not isinstance(text, str):
        raise ToolError(f"{what} must be text, not {type(text).__name__}.")
    if len(text) > limit:
        raise ToolError(f"{what} has {len(text):,} characters, and the limit is {limit:,}. Shorten it.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ToolError(f"{what} holds half of a surrogate pair. Remove it.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_statements(module: ast.Module) -> None:
    for node in ast.walk(module):
        match node:
            case ast.Import(names):
                for alias in names:
                    _check_import(alias.name, node.lineno)
            case ast.ImportFrom(module=name, level=level) if name != "__future__":
                _check_import("." * level + (name or ""), node.lineno)
            case ast.AsyncFunctionDef():
                raise ToolError(f"Line {node.lineno}: a tool cannot be async. Use a plain def.")
            case ast.Call(func=ast.Name(id=name)) if name in FORBIDDEN_CALLS:
                raise ToolError(f"Line {node.lineno}: {name}() is not available. {FORBIDDEN_CALLS[name]}")
            case ast.Name(id="eval" | "exec" as name):
                raise ToolError(f"Line {node.lineno}: {name} is not available. {FORBIDDEN_CALLS[name]}")


def _check_import(name: str, line: int) -> None:
    if name not in MODULES:
        problem = with_advice(f"Line {line}: a tool cannot import {name}.")
        raise ToolError(f"{problem} It may import: {', '.join(MODULES)}.")
