"""What the model claims of a wish, apart from any code: steps over the ready-made powers."""

import ast
import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from game.master.forge.examples import Example
from game.master.forge.shortening import shortened
from game.master.prompting import Messages, conversation, object_schema
from game.master.proving import Setting
from game.master.tables import read_table
from game.master.toolbox import function_of
from ttc_lib import ToolManager
from ttc_lib.syntax import expression_of, tree_of

MOST_STEPS = 3
_NAMES = {"me": "user", "target": "target", "everyone": "other"}


@dataclass(frozen=True)
class Step:
    said: str
    power: str
    whom: str
    args: dict[str, Any]
    vague: bool


class Steps:
    def __init__(self, prompts: Path, spoken: Mapping[str, str]) -> None:
        self._table = read_table(prompts / "steps.toml")
        self._spoken = spoken

    def question(self, system: str, wish: str, examples: list[Example]) -> Messages:
        return conversation(system, ((e.wish, json.dumps({"does": e.does})) for e in examples), wish)

    def schema(self, setting: Setting) -> dict[str, Any]:
        choices = {"enum": list(self._steps(setting))}
        return object_schema(does={"type": "array", "items": choices, "maxItems": MOST_STEPS})

    def read(self, does: list[str], setting: Setting) -> list[Step]:
        steps = self._steps(setting)
        return [steps[said] for said in dict.fromkeys(does)]

    def _steps(self, setting: Setting) -> dict[str, Step]:
        steps = {}
        for phrase, row in self._table["steps"].items():
            people = [*_NAMES][1:] if "{other}" in phrase else [*_NAMES] if "{whom}" in phrase else [""]
            for whom, stat in product(people, setting.spendable_stats() if "{stat}" in phrase else [""]):
                said = phrase.format(
                    whom=whom, other=whom, stat=self._spoken.get(stat, stat).replace("_", " ")
                )
                args = {key: row[key] for key in row.keys() - {"power", "vague"}} | (
                    {"stat": stat} if stat else {}
                )
                steps[said] = Step(said, row["power"], whom, args, row.get("vague", False))
        return steps


def composed(tools: ToolManager, steps: list[Step]) -> str:
    """The body of a tool that takes these steps. Raises ToolError if the library lacks one's power."""
    body: list[ast.stmt] = []
    for step in steps:
        power = tools.get_tool(step.power)
        acts = function_of(tree_of(shortened(power, step.args)), power.name).body
        acts = [act for act in acts if not isinstance(act, ast.Return)] or acts
        subject = "target" if "target" in power.parameters["properties"] else "user"
        for node in (node for act in acts for node in ast.walk(act)):
            if step.whom and isinstance(node, ast.Name) and node.id == subject:
                node.id = _NAMES[step.whom]
        if step.whom == "everyone":
            everyone = expression_of("world.nearby(user)")
            acts = [ast.For(ast.Name("other", ast.Store()), everyone, acts, [], lineno=0)]
        body += acts
    return "\n".join(map(ast.unparse, sorted(body, key=lambda act: isinstance(act, ast.Return))))
