"""Choosing among the tools that a model writes for one wish. That a tool ran proves nothing.

Asked in different ways, a model is wrong in different ways, so the tools vote by what their trials showed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from game.master.deeds import Deed, agreement, deeds_of
from game.master.proving import ProvingGround, Setting, Trial, scenes_for
from ttc_lib import Tool, ToolError

SAME_OUTCOME = 0.5  # of a vote, besides the same deeds
CLAIMS_COUNT = 1.0  # votes
LIKELIHOOD_COUNTS = 0.5  # votes, for each e times that a tool makes the wish likelier
FINALISTS = 4


class Unfit(ToolError):
    """A tool did not pass its trials."""


@dataclass(frozen=True, eq=False)
class Candidate:
    tool: Tool
    trials: list[Trial]
    deeds: frozenset[Deed]

    @cached_property
    def outcome(self) -> str:
        return repr([(t.moments, t.terrain, len(t.spawned), t.outcome.success) for t in self.trials])


def tried(tool: Tool, ground: ProvingGround, setting: Setting) -> Candidate:
    """Raises Unfit unless the tool fails in no scene, and does something in one."""
    trials = []
    for scene in scenes_for(tool):
        trials.append(trial := ground.run(tool, setting, scene))
        if trial.outcome.failed:
            raise Unfit(f"It failed in {scene.name}: {trial.outcome.message}")
    if not any(trial.outcome.success for trial in trials):
        raise Unfit(f"It was refused every time: {trials[0].outcome.message}")
    if not any(trial.effects or (trial.outcome.success and trial.outcome.message) for trial in trials):
        raise Unfit("It did nothing.")
    return Candidate(tool, trials, deeds_of(trials, setting))


class Judge:
    """`claimed` is what the model said apart from any code. `likelihood` is of the wish, given a tool."""

    def __init__(self, claimed: frozenset[Deed] | None, likelihood: Callable[[Tool], float] | None) -> None:
        self.candidates: list[Candidate] = []
        self._claimed, self._likelihood = claimed, likelihood

    def settled(self, voices: int) -> bool:
        """Whether so many tools, and the claims, have come to the same deeds as the latest."""
        deeds = self.candidates[-1].deeds
        alike = sum(candidate.deeds == deeds for candidate in self.candidates)
        as_claimed = self._claimed is not None and _rough(deeds) == _rough(self._claimed)
        return alike + as_claimed > voices

    def doubt(self, candidate: Candidate) -> str:
        """What a tool does that nothing else bears out, or what it leaves undone."""
        others = [other.deeds for other in self.candidates if other is not candidate]
        expected = _rough(frozenset().union(self._claimed or (), *others))
        if unclaimed := sorted(deed for deed in candidate.deeds if deed.roughly not in expected):
            return f"It would {' and '.join(map(str, unclaimed))}, which was not wished for."
        return ""

    def best(self) -> Candidate | None:
        """Of those that do nothing unclaimed, the one with the most votes."""
        distinct: dict[str, Candidate] = {}
        for candidate in self.candidates:
            if not self.doubt(candidate):
                distinct.setdefault(candidate.outcome, candidate)
        finalists = sorted(distinct.values(), key=lambda candidate: -self._votes(candidate))[:FINALISTS]
        if len(finalists) > 1 and (likelihood := self._likelihood):
            return max(finalists, key=lambda c: self._votes(c) + LIKELIHOOD_COUNTS * likelihood(c.tool))
        return next(iter(finalists), None)

    def _votes(self, candidate: Candidate) -> float:
        votes = CLAIMS_COUNT * agreement(candidate.deeds, self._claimed) if self._claimed else 0.0
        for other in self.candidates:
            votes += agreement(candidate.deeds, other.deeds) + SAME_OUTCOME * (
                candidate.outcome == other.outcome
            )
        return votes


def _rough(deeds: frozenset[Deed]) -> set[Deed]:
    return {deed.roughly for deed in deeds}
