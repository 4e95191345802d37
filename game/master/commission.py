"""One wish on its way through the forge: claimed, named, written, tried and judged."""

import ast
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from game.engine.effects import sentence
from game.master import appraisal, naming, words, writing
from game.master.drafting import Drafter, body_of
from game.master.examples import Example, Examples
from game.master.judge import Candidate, Judge, Unfit, tried
from game.master.likeness import Likeness
from game.master.prompting import Messages, Texts
from game.master.proving import ProvingGround, Setting
from game.master.shortening import is_copy
from game.master.steps import Claims, Steps, composed
from game.master.triggers import When
from ttc_lib import BadReply, Failure, Prompt, Reply, Tool, ToolError, ToolManager

TAGS = ["wished"]
ANSWER_TOKENS = 100
PRIORITY = 10  # a player's wish comes before all other work of the model
SECOND_OPINION = "It works. Is it what you meant? Another try will tell."


@dataclass(frozen=True)
class Order:
    wish: str
    setting: Setting
    cancel: threading.Event
    on_event: Callable[[str, str], None] = lambda kind, text: None
    base: Tool | None = None  # to be reforged
    base_wish: str = ""  # the wish that made it
    again: int = 0  # how often what was made for this wish has been turned down
    priority: int = PRIORITY
    wisher: str = ""  # a name for the codex


class Workshop:
    """What all commissions share."""

    def __init__(self, tools: ToolManager, assets: Path) -> None:
        prompts, table = assets / "prompts", assets / "words.toml"
        self.tools, self.texts, self.ground = tools, Texts(prompts), ProvingGround(tools)
        self.pictures, self.spoken, self.likeness = (
            words.pictures(table),
            words.spoken(table),
            Likeness(tools),
        )
        self.examples, self.steps = Examples(prompts, self.likeness), Steps(prompts, self.spoken)


class Commission:
    def __init__(self, shop: Workshop, order: Order) -> None:
        if (model := shop.tools.model) is None:
            raise ToolError("There is no Game Master yet.")
        model.load()  # only then is its size known
        self._shop, self._order, self._model, self._setting = shop, order, model, order.setting
        whole = f"{order.base_wish.rstrip('.')}, and now {order.wish}" if order.base_wish else order.wish
        self._wish = " ".join(whole.split())
        self._base = self._passing(order.base) if order.base else None
        self._fault = "The Game Master could not write it."

    def fulfil(self) -> tuple[Candidate, When | None]:
        """The stored tool that was chosen, and when it is to fire by itself."""
        order, self._judge = self._order, self._new_judge()
        self._note("retrieved", "\n".join(example.wish for example in self._writing.extra))
        tool = self._shop.tools.create_tool(
            None,
            self._wish,
            trial=self._try_out,
            prompt=self._prompt,
            fallback=self._settle,
            reuse=False,
            attempts=writing.ATTEMPTS,
            tags=[*TAGS, *[f"by {order.wisher}"[:64]] * bool(order.wisher)],
            on_event=order.on_event,
            cancel=order.cancel,
            priority=order.priority,
        )
        return replace(self._chosen, tool=tool), self._claims.when

    def rehearse(self) -> None:
        if not self._model.name.startswith(("builtin", "ollama")):
            return
        with suppress(BadReply):
            self._claims_of(self._wish)
        for earlier in range(1 if self._model.large else 2):
            prompt = self._writing.prompt([Failure("", "")] * earlier, lambda _: False)
            with suppress(BadReply):
                self._ask(list(prompt.messages), keep=prompt.keep, stop=" ")

    @cached_property
    def naming(self) -> tuple[str, str]:
        self._order.on_event("doing", "Thinking of a name")
        answer = {}
        with suppress(BadReply):  # a wish is not refused for want of a name
            question = naming.question(self._shop.texts, self._wish)
            answer = self._ask(question, schema=naming.SCHEMA, keep=len(question) - 1).data
        return naming.read(answer, self._wish, self._shop.pictures)

    @cached_property
    def _claims(self) -> Claims:
        return self._claims_of(self._wish)

    def _claims_of(self, wish: str) -> Claims:
        shop = self._shop
        question = shop.steps.question(
            shop.texts.filled("claims"), wish, shop.examples.with_claims(self._setting)
        )
        answer = self._ask(question, schema=shop.steps.schema(self._setting), keep=len(question) - 1)
        return shop.steps.read(answer.data["does"], self._setting)

    @cached_property
    def _composed(self) -> Candidate | None:
        steps, tools = self._claims.steps, self._shop.tools
        try:
            tool = tools.vet(self._drafter.source(composed(tools, steps)))
        except ToolError:
            return None
        how = "reused" if len(steps) == 1 and steps[0].whom != "everyone" else "composed"
        return self._passing(replace(tool, how=how, checked_by="trial"))

    @cached_property
    def _tool_name(self) -> str:
        return "_".join(["wished", *re.findall("[a-z0-9]+", self.naming[0].lower())])[:50]

    @cached_property
    def _writing(self) -> writing.Writing:
        examples, order = self._shop.examples, self._order
        extra = examples.extra(self._wish, self._setting)
        if self._base:
            extra = [
                *extra[-1:],
                Example(order.base_wish, self._base.tool.description, body_of(self._base.tool)),
            ]
        common = examples.common(self._setting)
        return writing.Writing(
            self._shop.texts, self._setting, self._wish, common, extra, self._model.large, order.again
        )

    def _new_judge(self) -> Judge:
        claimed = self._composed.deeds if self._composed else None
        reads_back = self._model.takes_dictation and not self._model.large
        return Judge(claimed, cache(self._likelihood) if reads_back else None)

    @cached_property
    def _drafter(self) -> Drafter:
        shop, when = self._shop, self._claims.when
        held = when is not None and when.while_held
        return Drafter(self._tool_name, self._wish, self._setting, shop.spoken, shop.likeness.nearest, held)

    def _prompt(self, failures: Sequence[Failure]) -> Prompt:
        prompt = self._writing.prompt(failures, lambda failure: failure.reason != SECOND_OPINION)
        return replace(prompt, read=self._drafter.source)

    def _try_out(self, tool: Tool) -> Tool:
        judge = self._judge
        try:
            judge.candidates.append(candidate := self._tried(tool))
            if doubt := judge.doubt(candidate):
                raise Unfit(doubt)
        except Unfit as fault:
            self._fault = str(fault)
            raise
        if not judge.settled(voices=1 if self._model.large else 2):
            raise Unfit(SECOND_OPINION)
        return self._settle()

    def _tried(self, tool: Tool) -> Candidate:
        named = {node.value for node in ast.walk(ast.parse(tool.source)) if isinstance(node, ast.Constant)}
        if tool.name in named and tool.name in self._shop.tools:  # it will be stored under another name
            raise Unfit(f"The name {tool.name} is taken by another tool.")
        candidate = tried(tool, self._shop.ground, self._setting)
        self._note("proved", "\n".join(map(sentence, appraisal.greatest(candidate.trials))))
        return self._changed(candidate)

    def _changed(self, candidate: Candidate) -> Candidate:
        if self._base and candidate.outcome == self._base.outcome and not self._fires_otherwise:
            raise Unfit("It is no different from before.")
        return candidate

    @cached_property
    def _fires_otherwise(self) -> bool:
        return (
            self._claims.when is not None and self._claims.when != self._claims_of(self._order.base_wish).when
        )

    def _settle(self) -> Tool:
        """The best that was written or else, if the claims say enough, the tool that they compose."""
        if chosen := self._judge.best():
            self._chosen = chosen
            return replace(chosen.tool, how="reused") if self._is_copy(chosen.tool) else chosen.tool
        if self._composed and not any(step.vague for step in self._claims.steps):
            self._chosen = self._changed(self._composed)
            return self._chosen.tool
        raise ToolError(f"Nothing that the Game Master wrote passed its trials. {self._fault}")

    def _is_copy(self, tool: Tool) -> bool:
        """A model that only copied an example has reused it, and is not credited with writing it."""
        shop = self._shop
        drafter = Drafter(tool.name, "", self._setting, shop.spoken, lambda name, _: name)
        return any(is_copy(tool, replace(tool, source=drafter.source(e.code))) for e in shop.examples.all())

    def _likelihood(self, tool: Tool) -> float:
        self._order.on_event("doing", "Weighing each against your wish")
        question = writing.reading_back(self._shop.texts, self._writing.common, body_of(tool))
        return self._ask(question, dictated=self._wish, keep=len(question) - 1, max_tokens=1000).likelihood

    def _passing(self, tool: Tool) -> Candidate | None:
        with suppress(Unfit):
            return tried(tool, self._shop.ground, self._setting)
        return None

    def _note(self, kind: str, text: str) -> None:
        self._model.watcher.note(kind, text)

    def _ask(self, question: Messages, max_tokens: int = ANSWER_TOKENS, **options: Any) -> Reply:
        order = self._order
        return self._model.chat(
            question, max_tokens=max_tokens, cancel=order.cancel, priority=order.priority, **options
        )
