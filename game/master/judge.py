"""Choosing among the tools that a model writes for one wish. That a tool ran proves nothing."""

from dataclasses import dataclass

from game.master.claims import Deeds, missing
from game.master.proving import SCENES, ProvingGround, Setting, Trial
from ttc_lib import Tool, ToolError


@dataclass(frozen=True)
class Candidate:
    tool: Tool
    trials: list[Trial]
    unmet: list[str]


class Judge:
    def __init__(self, ground: ProvingGround, setting: Setting, deeds: Deeds, claimed: list[str]) -> None:
        self._ground, self._setting, self._deeds, self._claimed = ground, setting, deeds, claimed
        self.passed: list[Candidate] = []
        self._last_fault = "The Game Master could not write it."

    def try_out(self, tool: Tool) -> None:
        """Raise ToolError unless the tool does just what was claimed. One that does part is kept in mind."""
        trials = [self._ground.run(tool, self._setting, scene) for scene in SCENES]
        seen = self._deeds.of([effect for trial in trials for effect in trial.effects])
        if fault := self._fault(trials, seen):
            self._last_fault = fault
            raise ToolError(fault)
        self.passed.append(Candidate(tool, trials, missing(self._claimed, seen)))
        if unmet := self.passed[-1].unmet:
            raise ToolError(f"It does not {' or '.join(unmet)}.")

    def best(self) -> Candidate:
        """The first of those that do the most of what was claimed."""
        if not self.passed:
            raise ToolError(f"Nothing that the Game Master wrote passed its trials. {self._last_fault}")
        return min(self.passed, key=lambda candidate: len(candidate.unmet))

    def _fault(self, trials: list[Trial], seen: list[str]) -> str | None:
        for trial in trials:
            if trial.outcome.failed:
                return f"It failed in {trial.scene.name}: {trial.outcome.message}"
        if unclaimed := missing(seen, self._claimed):
            return f"It would {' and '.join(unclaimed)}, which was not wished for."
        if any(trial.effects for trial in trials):
            return None
        if not any(trial.outcome.success for trial in trials):
            return f"It was refused every time: {trials[0].outcome.message}"
        return (
            None
            if not self._claimed and any(trial.outcome.message for trial in trials)
            else "It did nothing."
        )
