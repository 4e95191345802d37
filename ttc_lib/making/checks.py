"""Deciding whether a candidate does its job: by examples, or by cases that the model writes separately."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ttc_lib.arguments import ArgumentChecker
from ttc_lib.errors import InputRefused, ToolError
from ttc_lib.making.cases import agrees
from ttc_lib.making.prompts import call_text
from ttc_lib.sandbox import Sandbox
from ttc_lib.signature import schema_of_value
from ttc_lib.syntax import parse
from ttc_lib.tool import Example, Tool

FEWEST_CASES = 2
_REFUSED = object()


class Disputed(ToolError):
    """A candidate and the model's own cases differ. Either may be the one that is wrong."""


def run(sandbox: Sandbox, tool: Tool, arguments: dict[str, Any], seed: int = 0) -> Any:
    try:
        return sandbox.run(tool.name, tool.source, ArgumentChecker(tool).checked(arguments), seed=seed)
    except ToolError as error:
        kind = InputRefused if isinstance(error, InputRefused) else ToolError
        raise kind(f"{call_text(tool.name, arguments):.200} failed. {error}") from None


def check_examples(sandbox: Sandbox, tool: Tool, examples: Sequence[Example]) -> None:
    for arguments, expected in examples:
        if not agrees(result := run(sandbox, tool, arguments), expected):
            call = call_text(tool.name, arguments)
            raise ToolError(f"{call:.200} returned {result!r:.200}, and must return {expected!r:.200}.")


def typed_by(tool: Tool, examples: Sequence[Example]) -> Tool:
    """The tool, with a type for each unannotated parameter on which its examples agree."""
    properties = dict(tool.parameters["properties"])
    for name, schema in properties.items():
        kinds = {schema_of_value(given[name]).get("type") for given, _ in examples if name in given}
        kinds = {"number" if kind == "integer" else kind for kind in kinds}
        if not schema and len(kinds) == 1 and None not in kinds:
            properties[name] = {"type": kinds.pop()}
    return replace(tool, parameters=tool.parameters | {"properties": properties})


@dataclass(frozen=True)
class _Witness:
    tool: Tool
    results: list[Any]


class CrossCheck:
    """Judges candidates by the model's cases, knowing that a small model gets some of its own cases wrong."""

    def __init__(self, sandbox: Sandbox, write_cases: Callable[[Tool], list[Example]]) -> None:
        self._sandbox = sandbox
        self._write_cases = write_cases
        self._witnesses: list[_Witness] = []
        self.cases: list[Example] = []

    def passed(self, tool: Tool) -> Tool:
        """The tool with a record of what checked it, or else ToolError."""
        fewest = FEWEST_CASES if tool.parameters["properties"] else 1
        if len(self.cases) < fewest:
            self.cases = [case for case in self._write_cases(tool) if fits(tool, case)]
        if len(self.cases) < fewest:
            raise Disputed("The model wrote too few test cases that fit the function. Give it examples.")
        results = self._results(tool)
        if None not in results and _REFUSED not in results and self._unpredictable(tool, results):
            return replace(typed_by(tool, self.cases), checked_by="a run on the model's inputs")
        met = tuple(case for case, result in zip(self.cases, results, strict=True) if agrees(result, case[1]))
        tool = replace(typed_by(tool, self.cases), examples=met)
        if len(met) == len(self.cases):
            return replace(tool, checked_by="the model's cases")
        self._witnesses.append(_Witness(tool, results))
        raise Disputed(
            f"It met {len(met)} of the model's own {len(self.cases)} test cases. Give it examples."
        )

    def consensus(self, attempts: int) -> Tool | None:
        """A candidate that met half of the cases, and on all of them agrees with half of the attempts."""
        most = max((len(witness.tool.examples) for witness in self._witnesses), default=0)
        for witness in self._witnesses:
            votes = sum(all(map(agrees, other.results, witness.results)) for other in self._witnesses)
            if len(witness.tool.examples) == most >= len(self.cases) / 2 and votes >= max(2, attempts / 2):
                return replace(witness.tool, checked_by="half of the model's cases, and a vote")
        return None

    def _results(self, tool: Tool, seed: int = 0) -> list[Any]:
        """A crash condemns the tool. A refusal only misses its case, whose input may well be invalid."""
        results = []
        for arguments, _ in self.cases:
            try:
                results.append(run(self._sandbox, tool, arguments, seed))
            except InputRefused:
                results.append(_REFUSED)
        return results

    def _unpredictable(self, tool: Tool, results: list[Any]) -> bool:
        """Nobody can foretell what comes from chance, the clock or the host."""
        calls = [node.func for node in ast.walk(parse(tool.source)) if isinstance(node, ast.Call)]
        called = {ast.unparse(function).rpartition(".")[2] for function in calls}
        if called & {*self._sandbox.api.functions, "now", "today"}:
            return True
        seeds = range(1, 9) if "random" in tool.source else ()
        return any(self._results(tool, seed) != results for seed in seeds)


def fits(tool: Tool, case: Example) -> bool:
    try:
        ArgumentChecker(tool).checked(case[0])
    except ToolError:
        return False
    return True
