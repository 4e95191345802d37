"""How the game plugs into ttc_lib: the API that its tools see, and the engine's way of running them."""

import ast
import gc
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec

from game.engine import controls
from game.engine.api import reference
from game.engine.errors import Failure
from game.engine.foresight import is_simple, reads_user
from game.engine.prelude import PRELUDE
from game.engine.toolbox import Code
from ttc_lib import HostApi, Sandbox, Tool, ToolError, ToolManager
from ttc_lib.stateless import is_stateless
from ttc_lib.syntax import tree_of

GAME_API = HostApi(
    stub=reference.stub(), injected=("world", "user"), schemas=controls.SCHEMAS, prelude=PRELUDE
)


class LibraryToolbox:
    """Runs a library's tools in sandboxes of its own. A `candidate` is found before any stored tool."""

    def __init__(self, tools: ToolManager) -> None:
        self.tools = tools
        self.candidate: Tool | None = None
        self._sandboxes: dict[float, Sandbox] = {}  # by time limit

    def find(self, name: str, version: int | None = None) -> Code:
        if self.candidate and self.candidate.name == name:
            return _as_code(self.candidate)
        try:
            tool = self.tools.get_tool(name, version)
        except ToolError as error:
            raise Failure(str(error)) from None
        if not tool.source:
            raise Failure(f"{name} is the Game Master's own. Ask for a tool with world.request.")
        return _as_code(tool)

    def run(self, code: Code, payload: Any, seed: int, ask: Callable[[Any], Any], seconds: float) -> Any:
        if seconds not in self._sandboxes:
            self._sandboxes[seconds] = Sandbox(GAME_API, seconds=seconds, encode=_as_json)
        gc.disable()  # a full collection while the engine answers would use up an innocent tool's time
        try:
            return self._sandboxes[seconds].run(code.name, code.source, payload, seed=seed, ask=ask)
        except ToolError as error:
            raise Failure(str(error)) from None
        finally:
            gc.enable()

    def close(self) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.close()


def _as_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def function_of(module: ast.Module, name: str) -> ast.FunctionDef:
    return [node for node in module.body if isinstance(node, ast.FunctionDef) and node.name == name][-1]


@lru_cache(4096)
def _as_code(tool: Tool) -> Code:
    module = tree_of(tool.source)
    arguments = function_of(module, tool.name).args
    names = {argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)}
    takes = tuple(name for name in GAME_API.injected if name in names)
    described = tool.name, tool.version, tool.source, tool.description, tool.parameters
    nature = is_stateless(tool.source), is_simple(module, tool.source), reads_user(module)
    return Code(*described, takes, tool.how, *nature)
