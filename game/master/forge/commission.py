"""One wish on its way through the forge: claimed, written, tried and judged."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from game.engine.effects import sentence
from game.master.forge import appraisal, taught, writing
from game.master.forge.briefing import Briefing
from game.master.forge.deeds import Deed
from game.master.forge.drafting import Drafter
from game.master.forge.judge import Candidate, Judge, Unfit, tried
from game.master.forge.letter import Demand, unmet
from game.master.forge.steps import Step, composed
from game.master.forge.triggers import When
from game.master.forge.workshop import Order, Workshop
from game.master.proving import EXTREMES
from ttc_lib import Failure, Prompt, Tool, ToolError
from ttc_lib.syntax import tree_of

TAGS = ["wished"]
SECOND_OPINION = "It works. Is it what you meant? Another try will tell."


class Commission:
    def __init__(self, shop: Workshop, order: Order) -> None:
        if (model := shop.tools.model) is None:
            raise ToolError("There is no Game Master yet.")
        model.load()  # only then is its size known
        self.interview = (taught.Recital if model.taught == taught.PROMPT else Briefing)(shop, order, model)
        self._shop, self._order, self._model = shop, order, model
        self._wish, self._setting = order.whole_wish, order.setting
        self._base = self._passing(order.base) if order.base else None
        self._left_out: dict[str, None] = {}  # what its answers have lacked, in order
        self._compositions: dict[tuple[str, ...], Candidate | None] = {(): None}

    def fulfil(self) -> tuple[Candidate, When | None]:
        """The stored tool that was chosen, and when it is to fire by itself."""
        order, judge = self._order, self._judge
        self.interview.begin(self._base.tool if self._base else None)
        wisher = [f"by {order.wisher}"[:64]] * bool(order.wisher)
        tool = self._shop.tools.create_tool(
            None,
            self._wish,
            trial=self._try_out,
            prompt=self._prompt,
            fallback=self._settle,
            reuse=False,
            attempts=writing.ATTEMPTS,
            tags=[*TAGS, *wisher, *taught.tags_for(self.interview.works)],
            on_event=order.on_event,
            cancel=order.cancel,
            priority=order.priority,
        )
        chosen = judge.best()
        assert chosen
        return replace(chosen, tool=tool), self.interview.when

    @cached_property
    def _judge(self) -> Judge:
        interview = self.interview
        whole, witnesses = not any(step.vague for step in interview.steps), 1 if interview.trusted else 2
        claimed = self._composed(interview.steps)
        claimed = None if claimed and self._lacking(claimed) else claimed
        demanded = frozenset(deed for demand in self._demands for deed in demand.deeds)
        return Judge(claimed, interview.reader, witnesses=witnesses, grantable=whole, demanded=demanded)

    @cached_property
    def _demands(self) -> list[Demand]:
        return self._shop.letter.demands(
            self._order.wish, self._setting, charm=self.interview.when is not None
        )

    def _composed(self, steps: list[Step]) -> Candidate | None:
        if (said := tuple(step.said for step in steps)) not in self._compositions:
            self._compositions[said] = self._compose(steps)
        return self._compositions[said]

    def _compose(self, steps: list[Step]) -> Candidate | None:
        tools = self._shop.tools
        how = "reused" if len(steps) == 1 and steps[0].whom != "everyone" else "composed"
        drafter = self._drafter  # it asks the model, whose failure is not to be passed over
        try:
            tool = tools.vet(drafter.source(composed(tools, steps)))
        except ToolError:
            return None
        with suppress(Unfit):
            return self._tried(replace(tool, description=self._wish, how=how, checked_by="trial"))
        return None

    @cached_property
    def _drafter(self) -> Drafter:
        name = "_".join(["wished", *re.findall("[a-z0-9]+", self.interview.naming[0].lower())])[:50]
        return self._shop.drafter(name, self._wish, self._setting, self.interview.when)

    def _prompt(self, failures: Sequence[Failure]) -> Prompt:
        mistake = failures[-1] if failures and failures[-1].reason != SECOND_OPINION else None
        prompt = self.interview.prompt(len(failures), mistake, " ".join(self._left_out))
        return replace(prompt, read=lambda answer: self._drafter.source(self.interview.code_in(answer)))

    def _try_out(self, tool: Tool) -> Tool:
        judge = self._judge
        self._refuse_half_steps(candidate := self._tried(tool))
        if lacking := self._lacking(candidate):
            self._left_out |= dict.fromkeys(lacking)
            raise Unfit(f"It leaves this out: {' '.join(lacking)}")
        judge.written.append(candidate)
        if judge.settled:
            return self._settle()
        # A small model is not told its mistakes, and its claims are too often the ones at fault.
        raise Unfit((self.interview.trusted and judge.doubt(candidate)) or SECOND_OPINION)

    def _tried(self, tool: Tool) -> Candidate:
        named = {node.value for node in ast.walk(tree_of(tool.source)) if isinstance(node, ast.Constant)}
        if tool.name in named and tool.name in self._shop.tools:  # it will be stored under another name
            raise Unfit(f"The name {tool.name} is taken by another tool.")
        candidate = tried(tool, self._shop.ground, self._setting)
        self._model.watcher.note("proved", "\n".join(map(sentence, appraisal.greatest(candidate.trials))))
        if self._base and candidate.outcome == self._base.outcome and not self.interview.fires_otherwise:
            raise Unfit("It is no different from before.")
        if (when := self.interview.when) and when.while_held and (stat := self._lasting(candidate)):
            raise Unfit(f"Held, it would change {stat} for ever. Use world.boost(user, {stat!r}, amount, 5).")
        return candidate

    def _lacking(self, candidate: Candidate) -> list[str]:
        """What the wish says, and the tool does in no scene."""
        shop, setting, tool = self._shop, self._setting, candidate.tool
        if demands := unmet(self._demands, tool, candidate.trials, setting):
            demands = unmet(demands, tool, [shop.ground.run(tool, setting, s) for s in EXTREMES], setting)
        return [demand.said for demand in demands]

    def _lasting(self, candidate: Candidate) -> str:
        """A stat that is not for spending, and that the tool changes for good."""
        effects = (effect for trial in candidate.trials for effect in trial.effects if effect.what == "stat")
        spendable = self._setting.spendable_stats()
        return next((e.name for e in effects if e.timing != "briefly" and e.name not in spendable), "")

    def _refuse_half_steps(self, candidate: Candidate) -> None:
        """A small model tends to write the taking in a theft, and forget the gaining."""
        done = {deed.roughly for deed in candidate.deeds}
        for said, whole in self._whole_steps.items():
            if done & whole and not done >= whole:
                raise Unfit(f"It does only half of this: {said}.")

    @cached_property
    def _whole_steps(self) -> dict[str, set[Deed]]:
        each = ((step.said, self._composed([step])) for step in self.interview.steps)
        return {said: {deed.roughly for deed in tool.deeds} for said, tool in each if tool}

    def _settle(self) -> Tool:
        if (chosen := self._judge.best()) is None:
            why = "Each left out a part of your wish" if self._left_out else "None worked"
            why = "No two of its tries agreed on what you meant" if self._judge.written else why
            raise ToolError(f"Nothing that the Game Master wrote passed its trials. {why}: try other words.")
        copied = chosen.tool.how == "written" and self._shop.is_copy(chosen.tool, self._setting)
        return replace(chosen.tool, how="reused") if copied else chosen.tool

    def _passing(self, tool: Tool) -> Candidate | None:
        with suppress(Unfit):
            return tried(tool, self._shop.ground, self._setting)
        return None
