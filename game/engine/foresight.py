"""Running many uses of one simple tool in a single crossing into the sandbox, which costs more than they do.

Uses are still admitted and committed one after another. What was foreseen for one is taken only if its
tool would be given just the same again, so the world comes out as it would have without.
"""

import ast
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from game.engine import admission, controls, limits
from game.engine.bridge import as_dict
from game.engine.errors import Failure, Refusal
from game.engine.prelude import methods_for
from game.engine.records import Entity
from game.engine.toolbox import Code, Toolbox
from game.engine.world import World

REST = 5  # world seconds for which a tool that has failed is not foreseen: the machine may have been busy


class Plan(NamedTuple):
    user: Entity
    code: Code
    args: dict[str, Any]


class Foresight:
    def __init__(self, world: World, toolbox: Toolbox) -> None:
        self._world, self._toolbox = world, toolbox
        self._endings: dict[str, tuple[Plan, Any]] = {}  # by user
        self._resting: dict[str, float] = {}  # until when, by source

    def look(self, uses: Iterable[tuple[str, str, dict[str, Any]]]) -> dict[str, float]:
        """Returns each user's share of the seconds that it took."""
        self._endings, spent = {}, dict[str, float]()
        alike: defaultdict[str, list[Plan]] = defaultdict(list)
        for plan in self._plans(uses):
            aimed = any(controls.format_of(plan.code, name) == "entity" for name in plan.args)
            if plan.code.stateless and plan.code.simple and not (aimed or plan.user.holder):
                alike[plan.code.source].append(plan)
        for source, group in alike.items():
            if len(group) > 1 and self._resting.get(source, 0) <= self._world.clock.time:
                began = time.monotonic()
                self._run(group[0].code, group)
                spent |= dict.fromkeys((p.user.id for p in group), (time.monotonic() - began) / len(group))
        return spent

    def take(self, user: Entity, code: Code, args: dict[str, Any]) -> Any:
        """How this use ends, if that was foreseen."""
        plan, ending = self._endings.pop(user.id, (None, None))
        return ending if plan and plan.user is user and plan.code is code and plan.args == args else None

    def _plans(self, uses: Iterable[tuple[str, str, dict[str, Any]]]) -> Iterator[Plan]:
        world = self._world
        for soul_id, artifact_id, args in uses:
            with suppress(Refusal, Failure):
                user = world.entities[soul_id]
                binding = admission.admit(world, user, world.entities.get(artifact_id))
                code = self._toolbox.find(binding.tool, binding.version)
                yield Plan(user, code, binding.args | controls.supplied(world, user, code, binding, args))

    def _run(self, code: Code, group: list[Plan]) -> None:
        def show(user: Entity) -> dict[str, Any]:
            return as_dict(self._world, user) if code.reads_user else {"id": user.id}

        uses = [[p.user.id, p.args, [], [show(p.user)]] for p in group]
        payload = [code.takes, methods_for(code.source), uses, "", []]
        try:
            endings = self._toolbox.run(code, payload, 0, _no_answer, limits.TOOL_SECONDS)
        except Failure:  # each use will now fail, or not, by itself
            self._resting[code.source] = self._world.clock.time + REST
        else:
            self._endings |= {p.user.id: (p, ending) for p, ending in zip(group, endings, strict=True)}


def _no_answer(question: Any) -> None:
    raise Failure("It asked something.")


def reads_user(module: ast.Module) -> bool:
    """Whether it does more with its user than give it to the world, which needs no more than its id."""
    nodes = list(ast.walk(module))
    calls = [node for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)]
    to_world = [call for call in calls if ast.unparse(call.func).rpartition(".")[0] == "world"]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    if sum(name.id == "world" for name in names) != len(to_world) or parameters.count("world") != 1:
        return True  # `world` may be something else
    handed = [argument for call in to_world for argument in call.args]
    return any(name not in handed for name in names if name.id == "user")


def is_simple(module: ast.Module, source: str) -> bool:
    """Whether a stateless tool's ending follows from its arguments: it asks nothing, and rolls no dice."""
    imports = any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(module))
    return not imports and all(recorded for _, recorded in methods_for(source))
