"""Mending the slips in a model's rule that need no judgement of what was wished."""

import ast
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from game.master.proving import Setting
from ttc_lib.syntax import tree_of

HELD_SECONDS = 5
WIDEST = 8  # tiles within which a wish acts on everyone
MOST_MADE = 10
_ALWAYS_THERE = "id kind name description x y place holder player icon falling"
_IDLE, _ALONE = "Nothing happens, here and now.", "Nobody is near."


@dataclass(frozen=True)
class Mender:
    setting: Setting
    spoken: Mapping[str, str]  # what players call each stat
    nearest: Callable[[str, Collection[str]], str]
    creatures: Collection[str]
    held: bool = False  # it is to work for as long as it is held

    def mended(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return _guarded([_Slips(self).visit(statement) for statement in _all_at_once(body)])


def without_guards(code: str) -> str:
    return re.sub(rf"(?m)^(else|if not .*):\n .*'({_IDLE}|{_ALONE})'.*\n?", "", code).strip()


def _all_at_once(body: list[ast.stmt]) -> list[ast.stmt]:
    """In a swap or a sharing out, a model reads what it has just overwritten, and means what was there."""
    written: set[str] = set()
    kept: dict[str, str] = {}

    class Earlier(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
            if isinstance(node.ctx, ast.Load) and (code := ast.unparse(node)) in written:
                return ast.Name(kept.setdefault(code, re.sub(r"\W+", "_", code) + "before"), ast.Load())
            return node

    for statement in body:
        match statement:
            case ast.Assign([ast.Subscript() as stat]) | ast.AugAssign(ast.Subscript() as stat):
                written.discard(code := ast.unparse(stat))  # but a clamp means its own stat as it is now
                Earlier().visit(statement)
                if re.fullmatch(r"(user|target)\['\w+'\]", code):
                    written.add(code)
            case ast.Expr(ast.Call(ast.Attribute(attr="move"), [ast.Name("user" | "target" as who), *_])):
                Earlier().visit(statement)
                written |= {f"{who}['x']", f"{who}['y']"}
    return [*(tree_of(f"{name} = {code}").body[0] for code, name in kept.items()), *body]


def _guarded(body: list[ast.stmt]) -> list[ast.stmt]:
    """A use that can do nothing is refused, which costs its user nothing, and is no failure."""
    only = body[0]
    if (
        len(body) == 1
        and isinstance(only, ast.If)
        and not only.orelse
        and "random" not in ast.unparse(only.test)
    ):
        only.orelse = tree_of(f"world.refuse({_IDLE!r})").body
    for index, statement in enumerate(body):
        if crowd := _picked_from(statement):
            way_out = (
                f"return {_ALONE!r}" if index else f"world.refuse({_ALONE!r})"
            )  # what came before stands
            return [*body[:index], *tree_of(f"if not {crowd}: {way_out}").body, *body[index:]]
    return body


def _picked_from(statement: ast.stmt) -> str:
    """The call for those near the user, if the statement takes it for granted that there is one."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(
                ast.Name("min" | "max") | ast.Attribute(attr="choice"), [ast.Call() as crowd]
            ) | ast.Subscript(ast.Call() as crowd):
                if re.fullmatch(r"world\.nearby\(user(, \d+)?\)", code := ast.unparse(crowd)):
                    return code
    return ""


class _Slips(ast.NodeTransformer):
    def __init__(self, mender: Mender) -> None:
        self._mender, self._setting = mender, mender.setting
        self._meant = {said: stat for stat, said in mender.spoken.items() if said not in self._setting.stats}

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return ast.Constant(self._meant.get(node.value, node.value)) if isinstance(node.value, str) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """A stat that not everyone has is 0 in those who lack it."""
        self.generic_visit(node)
        return self._read(node) if isinstance(node.ctx, ast.Load) and self._may_lack(node) else node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        """`x = x + 1` is `x += 1`, and is mended as such."""
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Subscript() as stat], ast.BinOp(old, ast.Add(), more)) if self._mender.held:
                if ast.unparse(old) in (ast.unparse(stat), ast.unparse(self._read(stat))):
                    return self.visit_AugAssign(ast.AugAssign(stat, ast.Add(), more, lineno=node.lineno))
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if not (isinstance(stat := node.target, ast.Subscript) and isinstance(stat.slice, ast.Constant)):
            return node
        lasting = stat.slice.value not in self._setting.spendable_stats()
        if self._mender.held and lasting and isinstance(node.op, ast.Add):  # or it would grow for ever
            args = ", ".join(map(ast.unparse, (stat.value, stat.slice, node.value)))
            return tree_of(f"world.boost({args}, {HELD_SECONDS})").body[0]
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
                    terrain.value = self._mender.nearest(name, terrains)
            case ast.Call(ast.Attribute(attr="nearby"), [_, ast.Constant(int(radius)) as reach]):
                reach.value = min(radius, WIDEST)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        """Spawned as things, a fish that was caught would lie on the shore, and a sheep stand for ever."""
        match node.value:
            case ast.Call(ast.Attribute(attr="spawn"), [ast.Constant(str(name)), _, _, _], []) as spawn:
                if name.lower() in self._setting.spendable_stats():
                    gain = tree_of(f"user[{name.lower()!r}] += 1").body[0]
                    assert isinstance(gain, ast.AugAssign)
                    return self.visit_AugAssign(gain)
                if name.lower() in self._mender.creatures:
                    spawn.keywords = [ast.keyword("kind", ast.Constant("soul"))]
        self.generic_visit(node)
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
            and key not in _ALWAYS_THERE.split()
            and (key not in stats or stats[key].start is None)
        )

    @staticmethod
    def _read(node: ast.Subscript) -> ast.expr:
        return ast.Call(ast.Attribute(node.value, "get", ast.Load()), [node.slice, ast.Constant(0)], [])
