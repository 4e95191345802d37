"""Asking a model that has not slept: each question comes after worked examples."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.master.care.budget import is_metered
from game.master.forge import naming, writing
from game.master.forge.drafting import body_of, rule_in
from game.master.forge.examples import Example
from game.master.forge.interview import Interview
from game.master.forge.steps import Step
from game.master.forge.workshop import Order, Workshop
from ttc_lib import BadReply, Failure, Model, Prompt, Reply, Tool

WISH_TOKENS = 2000  # a reforged wish is long, and an emoji is four tokens


class Briefing(Interview):
    def __init__(self, shop: Workshop, order: Order, model: Model) -> None:
        super().__init__(shop, order, model)
        self.trusted = model.large
        self._likelihoods: dict[str, float] = {}
        self._rule = ""  # the wish, as the model first restated it
        extra = shop.examples.extra(order.wish, order.setting)
        self._writing = writing.Writing(
            shop.texts, shop.examples, order.setting, self._wish, extra, model.large, order.again
        )

    def begin(self, base: Tool | None) -> None:
        if base:
            earlier = Example(self._order.base_wish, base.description, body_of(base))
            self._writing = replace(self._writing, extra=[*self._writing.extra[-1:], earlier])
        self._model.watcher.note("retrieved", "\n".join(example.wish for example in self._writing.extra))

    def prompt(self, attempt: int, mistake: Failure | None, left_out: str) -> Prompt:
        claimed = [step.said for step in self.steps]
        asked = (
            replace(self._writing, wish=f"{self._wish.rstrip('.')}. {left_out}")
            if left_out
            else self._writing
        )
        return asked.prompt(attempt, mistake, self._rule, claimed)

    def code_in(self, answer: str) -> str:
        self._rule = self._rule or rule_in(answer)
        return answer

    def rehearse(self) -> None:
        if is_metered(self._model) or not self._model.name.startswith(("builtin", "ollama")):
            return
        with suppress(BadReply):
            _ = self.steps, self.when
        for prompt in self._writing.openings():
            with suppress(BadReply):
                self._ask(prompt.messages, keep=prompt.keep, stop=[" ", "\n"])
        if self.reader:
            self._likelihood("pass")

    @cached_property
    def steps(self) -> list[Step]:
        shop, setting = self._shop, self._setting
        question = shop.steps.question(
            shop.texts.filled("claims"), self._wish, shop.examples.with_claims(setting)
        )
        return shop.steps.read(self._ask(question, schema=shop.steps.schema(setting)).data["does"], setting)

    @property
    def reader(self) -> Callable[[Tool], float] | None:
        if self._model.large or not self._model.takes_dictation:
            return None
        return lambda tool: self._likelihood(body_of(tool))

    def _likelihood(self, code: str) -> float:
        if code not in self._likelihoods:
            self._order.on_event("doing", "Weighing each against your wish")
            question = writing.reading_back(self._shop.texts, self._writing.common, code)
            reply = self._ask(question, dictated=self._wish, max_tokens=WISH_TOKENS)
            self._likelihoods[code] = reply.likelihood
        return self._likelihoods[code]

    def _ask_name(self) -> Reply:
        return self._ask(naming.question(self._shop.texts, self._wish), schema=naming.SCHEMA)

    def _ask_works(self, wish: str) -> str:
        triggers = self._shop.triggers
        return str(self._ask(triggers.question(wish), schema=triggers.schema).data["works"])

    def _ask(self, question: Sequence[Mapping[str, str]], **options: Any) -> Reply:
        """All but the last message are the same for every wish."""
        return super()._ask(question, **{"keep": len(question) - 1} | options)
