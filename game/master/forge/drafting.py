"""From the few lines that a model writes for a wish to the source of a tool.

Each token costs a CPU a tenth of a second, so the model writes only a rule's body. The rest is put round it
here.
"""

import ast
import re
import textwrap
from dataclasses import dataclass

from game.master.forge.mending import Mender, without_guards
from game.master.forge.shortening import shortened
from game.master.toolbox import function_of
from ttc_lib import BadReply, Tool
from ttc_lib.making.cleanup import read_code
from ttc_lib.syntax import parse, tree_of

_CONTROLS = {"target": "Entity", "tile": "Tile", "direction": "Direction"}
_FENCED = re.compile(r"(?s)```\w*\n(.*?)(?:```|\Z)")


@dataclass(frozen=True)
class Drafter:
    name: str
    wish: str
    mender: Mender

    def source(self, answer: str) -> str:
        code = textwrap.dedent(fenced[1] if (fenced := _FENCED.search(answer)) else answer).strip()
        body = parse(code).body
        if not body:
            raise BadReply("The answer holds no code.", answer)
        if isinstance(body[-1], ast.FunctionDef):
            return read_code(code)
        return _function(self.name, rule_in(code) or self.wish, self.mender.mended(body))


def rule_in(answer: str) -> str:
    """The plain words with which the model began, if it did."""
    said = re.match(r"\s*# *(?!Wish:)(\S.*)", answer)
    return said[1] if said else ""


def _function(name: str, description: str, body: list[ast.stmt]) -> str:
    """A whole tool, whose controls are the names that the body takes for granted."""
    names = [node for statement in body for node in ast.walk(statement) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    used = {node.id for node in names} - own
    controls = "".join(f", {control}: {kind}" for control, kind in _CONTROLS.items() if control in used)
    function = tree_of(f"def {name}(world: World, user: Entity{controls}): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = [ast.Expr(ast.Constant(description)), *body]
    return read_code(ast.unparse(ast.fix_missing_locations(function)))


def body_of(tool: Tool) -> str:
    """A tool as the model would have written it."""
    body = function_of(tree_of(shortened(tool, {})), tool.name).body
    return without_guards("\n".join(map(ast.unparse, body)))
