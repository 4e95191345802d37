"""Choosing among the tools that a model writes for one wish. That a tool ran proves nothing."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from game.master.claims import Deeds, missing
from game.master.proving import SCENES, ProvingGround, Setting, Trial
from game.master.trimming import trimmings
from ttc_lib import Tool, ToolError, ToolManager


@dataclass(frozen=True)
class Candidate:
    tool: Tool
    trials: list[Trial]
    seen: list[str]


class Unfit(ToolError):
    """A tool did not pass its trials."""


class Mended(Exception):
    """A tool that did not pass does so with a statement or two left out, so the writing can end."""


class Judge:
    """`claim(earlier)` asks the model what the wish does, besides what it said earlier."""

    def __init__(
        self,
        tools: ToolManager,
        ground: ProvingGround,
        setting: Setting,
        deeds: Deeds,
        claim: Callable[[list[str]], list[str]],
    ) -> None:
        self._tools, self._ground, self._setting, self._deeds, self._claim = (
            tools,
            ground,
            setting,
            deeds,
            claim,
        )
        self.claimed = claim([])
        self._passed: list[Candidate] = []
        self._last_fault = "The Game Master could not write it."

    def try_out(self, tool: Tool) -> None:
        """Raise unless the tool does all that was claimed. One that does a part is kept in mind."""
        try:
            candidate = self._tried(tool)
            if missing(candidate.seen, self.claimed):
                self._refuse_any_beyond(candidate, self.claimed + self._afterthought)
        except Unfit as fault:
            self._last_fault = str(fault)
            self._mend(tool)
            raise
        unmet = missing(self.claimed, candidate.seen)
        if candidate.seen or not unmet:
            self._passed.append(candidate)
        if unmet:
            self._last_fault = f"It does not {' or '.join(unmet)}."
            raise Unfit(self._last_fault)

    def best(self) -> Candidate:
        """The first of those that do the most of what was claimed."""
        if not self._passed:
            raise ToolError(f"Nothing that the Game Master wrote passed its trials. {self._last_fault}")
        return min(self._passed, key=lambda candidate: len(missing(self.claimed, candidate.seen)))

    @cached_property
    def _afterthought(self) -> list[str]:
        """A model often names only the chief deed. What it names next is allowed, but not required."""
        return self._claim(self.claimed) if self.claimed else []

    def _tried(self, tool: Tool) -> Candidate:
        calls_itself = any(
            isinstance(n, ast.Constant) and n.value == tool.name for n in ast.walk(ast.parse(tool.source))
        )
        if calls_itself and tool.name in self._tools:  # it will be stored under another name
            raise Unfit(f"The name {tool.name} is taken by another tool.")
        trials = []
        for scene in SCENES:
            trials.append(trial := self._ground.run(tool, self._setting, scene))
            if trial.outcome.failed:
                raise Unfit(f"It failed in {scene.name}: {trial.outcome.message}")
        if not any(trial.outcome.success for trial in trials):
            raise Unfit(f"It was refused every time: {trials[0].outcome.message}")
        if not any(trial.effects or (trial.outcome.success and trial.outcome.message) for trial in trials):
            raise Unfit("It did nothing.")
        return Candidate(tool, trials, self._deeds.of(effect for trial in trials for effect in trial.effects))

    def _refuse_any_beyond(self, candidate: Candidate, allowed: list[str]) -> None:
        if unclaimed := missing(candidate.seen, allowed):
            raise Unfit(f"It would {' and '.join(unclaimed)}, which was not wished for.")

    def _mend(self, tool: Tool) -> None:
        for source in trimmings(tool.source) if self.claimed else ():
            with suppress(ToolError):
                candidate = self._tried(self._tools.vet(source, tool.name))
                if not missing(candidate.seen, self.claimed) and not missing(self.claimed, candidate.seen):
                    self._passed.append(candidate)
                    raise Mended
