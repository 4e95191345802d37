"""From the few lines that a model writes for a wish to the source of a tool.

Each token costs a CPU a tenth of a second, so the model writes only a rule's body. The rest is put round it
here, and slips that need no judgement are mended.
"""

import ast
import re
import textwrap
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from game.master.proving import Setting
from game.master.shortening import shortened
from game.master.toolbox import function_of
from ttc_lib import BadReply, Tool
from ttc_lib.making.cleanup import read_code
from ttc_lib.signature import parse

HELD_SECONDS = 5
WIDEST = 8  # tiles within which a wish acts on everyone
MOST_MADE = 10
_CONTROLS = {"target": "Entity", "tile": "Tile", "direction": "Direction"}
_ALWAYS_THERE = {
    "id",
    "kind",
    "name",
    "description",
    "x",
    "y",
    "place",
    "holder",
    "player",
    "icon",
    "falling",
}
_FENCED = re.compile(r"(?s)```\w*\n(.*?)(?:```|\Z)")


@dataclass(frozen=True)
class Drafter:
    name: str
    wish: str
    setting: Setting
    spoken: Mapping[str, str]  # what players call each stat
    nearest: Callable[[str, Collection[str]], str]
    held: bool = False  # it is to work for as long as it is held

    def source(self, answer: str) -> str:
        code = textwrap.dedent(fenced[1] if (fenced := _FENCED.search(answer)) else answer).strip()
        body = parse(code).body
        if not body:
            raise BadReply("The answer holds no code.", answer)
        if isinstance(body[-1], ast.FunctionDef):
            return read_code(code)
        rule = re.match(r"# *(?!Wish:)(\S.*)", code)
        mended = [_Mending(self).visit(statement) for statement in body]
        return _function(self.name, rule[1] if rule else self.wish, _guarded(mended))


def _function(name: str, description: str, body: list[ast.stmt]) -> str:
    """A whole tool, whose controls are the names that the body takes for granted."""
    names = [node for statement in body for node in ast.walk(statement) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    used = {node.id for node in names} - own
    controls = "".join(f", {control}: {kind}" for control, kind in _CONTROLS.items() if control in used)
    function = ast.parse(f"def {name}(world: World, user: Entity{controls}): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = [ast.Expr(ast.Constant(description)), *body]
    return read_code(ast.unparse(ast.fix_missing_locations(function)))


def body_of(tool: Tool) -> str:
    """A tool as the model would have written it."""
    return "\n".join(map(ast.unparse, function_of(ast.parse(shortened(tool, {})), tool.name).body))


def _guarded(body: list[ast.stmt]) -> list[ast.stmt]:
    """A use that can do nothing is refused, which costs its user nothing, and is no failure."""
    only = body[0]
    if (
        len(body) == 1
        and isinstance(only, ast.If)
        and not only.orelse
        and "random" not in ast.unparse(only.test)
    ):
        only.orelse = ast.parse("world.refuse('Nothing happens, here and now.')").body
    for node in (node for statement in body for node in ast.walk(statement)):
        match node:
            case ast.Call(ast.Name("min" | "max"), [ast.Call() as crowd]) | ast.Subscript(
                ast.Call() as crowd
            ):
                if re.fullmatch(r"world\.nearby\(user(, \d+)?\)", code := ast.unparse(crowd)):
                    return [*ast.parse(f"if not {code}: world.refuse('Nobody is near.')").body, *body]
    return body


class _Mending(ast.NodeTransformer):
    def __init__(self, drafter: Drafter) -> None:
        self._drafter, self._setting = drafter, drafter.setting
        self._meant = {said: stat for stat, said in drafter.spoken.items() if said not in self._setting.stats}

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return ast.Constant(self._meant.get(node.value, node.value)) if isinstance(node.value, str) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """A stat that not everyone has is 0 in those who lack it."""
        self.generic_visit(node)
        return self._read(node) if isinstance(node.ctx, ast.Load) and self._may_lack(node) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if not (isinstance(stat := node.target, ast.Subscript) and isinstance(stat.slice, ast.Constant)):
            return node
        lasting = stat.slice.value not in self._setting.spendable_stats()
        if self._drafter.held and lasting and isinstance(node.op, ast.Add):  # or it would grow for ever
            args = ", ".join(map(ast.unparse, (stat.value, stat.slice, node.value)))
            return ast.parse(f"world.boost({args}, {HELD_SECONDS})").body[0]
        if self._may_lack(stat):
            return ast.Assign([stat], ast.BinOp(self._read(stat), node.op, node.value), lineno=node.lineno)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """A small model is not told the terrains, which keep changing, so it gets the one that it meant."""
        self.generic_visit(node)
        match node:
            case ast.Call(
                ast.Attribute(attr="set_tile" | "beside"), [*_, ast.Constant(str(name)) as terrain]
            ):
                if name not in self._setting.terrains and (terrains := self._setting.wishable_terrains()):
                    terrain.value = self._drafter.nearest(name, terrains)
            case ast.Call(ast.Attribute(attr="nearby"), [_, ast.Constant(int(radius)) as reach]):
                reach.value = min(radius, WIDEST)
        return node

    def visit_For(self, node: ast.For) -> ast.stmt:
        """A wish for a hundred dragons would be refused at every use."""
        self.generic_visit(node)
        match node.iter:
            case ast.Call(ast.Name("range"), [ast.Constant(int(count)) as times]) if ".spawn(" in ast.unparse(
                node
            ):
                times.value = min(count, MOST_MADE)
        return node

    def _may_lack(self, node: ast.Subscript) -> bool:
        if not (isinstance(node.value, ast.Name) and isinstance(node.slice, ast.Constant)):
            return False
        key, stats = node.slice.value, self._setting.stats
        return (
            isinstance(key, str)
            and key not in _ALWAYS_THERE
            and (key not in stats or stats[key].start is None)
        )

    @staticmethod
    def _read(node: ast.Subscript) -> ast.expr:
        return ast.Call(ast.Attribute(node.value, "get", ast.Load()), [node.slice, ast.Constant(0)], [])
