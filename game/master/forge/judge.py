"""Choosing among the tools that a model writes for one wish. That a tool ran proves nothing.

Asked in different ways, a model is wrong in different ways, so the tools vote by what their trials showed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from game.master.forge.deeds import Deed, agreement, deeds_of
from game.master.proving import EXTREMES, ProvingGround, Setting, Trial, scenes_for
from ttc_lib import Tool, ToolError

SAME_OUTCOME = 0.5  # of a vote, besides the same deeds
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
        return repr([(t.moments, t.terrain, len(t.spawned), t.outcome.message) for t in self.trials])


def tried(tool: Tool, ground: ProvingGround, setting: Setting) -> Candidate:
    """Raises Unfit unless the tool fails in no scene, and does something in one."""
    trials: list[Trial] = []
    for scene in (*scenes_for(tool), *EXTREMES):
        if scene == EXTREMES[0] and any(map(_shows_something, trials)):
            break
        trials.append(trial := ground.run(tool, setting, scene))
        if trial.outcome.failed:
            raise Unfit(f"It failed in {scene.name}: {trial.outcome.message}")
    if not any(trial.outcome.success for trial in trials):
        raise Unfit(f"It was refused every time: {trials[0].outcome.message}")
    if not any(map(_shows_something, trials)):
        raise Unfit("It did nothing.")
    return Candidate(tool, trials, deeds_of(trials, setting))


def _shows_something(trial: Trial) -> bool:
    return bool(trial.effects or (trial.outcome.success and trial.outcome.message))


class Judge:
    """`claimed` is the tool that the model's claims compose. `likelihood` is of the wish, given a tool.

    A tool is borne out by another answer with its very outcome, or by the claims, or so many `witnesses`,
    with its deeds. `demanded` are the rough deeds that the letter of the wish asks for.
    """

    def __init__(
        self,
        claimed: Candidate | None,
        likelihood: Callable[[Tool], float] | None,
        *,
        witnesses: int = 1,
        grantable: bool = True,
        demanded: frozenset[Deed] = frozenset(),
    ) -> None:
        self.written: list[Candidate] = []
        self._claimed, self._likelihood, self._witnesses = claimed, likelihood, witnesses
        self._composed = claimed if grantable else None
        self._demanded = demanded

    @property
    def settled(self) -> bool:
        """A small model's claims get a try of their own before they are outvoted."""
        as_claimed = self._claimed is None or all(each.deeds == self._claimed.deeds for each in self.written)
        least = 1 if self._witnesses == 1 else self._witnesses + (not as_claimed)
        return (
            len(self.written) >= least and (leader := self._leader()) is not None and self._borne_out(leader)
        )

    def doubt(self, candidate: Candidate) -> str:
        """What a tool does that no other answer bears out."""
        expected = {deed.roughly for other in self._besides(candidate) for deed in other.deeds}
        if unclaimed := sorted(deed for deed in candidate.deeds if deed.roughly not in expected):
            return f"It would {' and '.join(map(str, unclaimed))}, which was not wished for."
        return ""

    def best(self) -> Candidate | None:
        """The leader if borne out, or else the composed tool, unless a small model wrote against it.

        Failing those, it is a leader that does nothing but what the wish demands.
        """
        if (leader := self._leader()) and self._borne_out(leader):
            return leader
        if self._composed and (self._witnesses == 1 or not self.written):
            return self._composed
        return leader if leader and {deed.roughly for deed in leader.deeds} <= self._demanded else None

    def _leader(self) -> Candidate | None:
        """The one with the most votes. A tie goes to what was written."""
        distinct: dict[str, Candidate] = {}
        for candidate in (*self.written, self._composed if self._likelihood else None):
            if candidate:
                distinct.setdefault(candidate.outcome, candidate)
        finalists = sorted(distinct.values(), key=lambda candidate: -self._votes(candidate))[:FINALISTS]
        if len(finalists) > 1 and (likelihood := self._likelihood):
            return max(finalists, key=lambda c: self._votes(c) + LIKELIHOOD_COUNTS * likelihood(c.tool))
        return max(finalists, key=self._borne_out, default=None)

    def _borne_out(self, candidate: Candidate) -> bool:
        alike = [other for other in self._besides(candidate) if other.deeds == candidate.deeds]
        if self._claimed in alike or (candidate is self._claimed and alike):
            return True
        return len(alike) >= self._witnesses or any(other.outcome == candidate.outcome for other in alike)

    def _besides(self, candidate: Candidate) -> list[Candidate]:
        return [other for other in (*self.written, self._claimed) if other and other is not candidate]

    def _votes(self, candidate: Candidate) -> float:
        return sum(
            agreement(candidate.deeds, other.deeds) + SAME_OUTCOME * (candidate.outcome == other.outcome)
            for other in self._besides(candidate)
        )
