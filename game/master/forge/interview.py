"""What the model is asked about a wish besides its code. Each question is put once at most."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from game.master.forge import naming, taught, writing
from game.master.forge.steps import Step
from game.master.forge.triggers import When
from game.master.forge.workshop import Order, Workshop
from ttc_lib import BadReply, Model, Reply

ANSWER_TOKENS = 100
WISH_TOKENS = 2000  # a reforged wish is long, and an emoji is four tokens


class Interview:
    def __init__(self, shop: Workshop, order: Order, model: Model) -> None:
        self._shop, self._order, self._model = shop, order, model
        self._wish, self._setting = order.whole_wish, order.setting
        self._likelihoods: dict[str, float] = {}
        self.taught = model.taught == taught.PROMPT
        """Whether the model has slept. Then it makes no claims, and its answers bear each other out."""

    @cached_property
    def steps(self) -> list[Step]:
        if self.taught:
            return []
        shop, setting = self._shop, self._setting
        question = shop.steps.question(
            shop.texts.filled("claims"), self._wish, shop.examples.with_claims(setting)
        )
        return shop.steps.read(self.ask(question, schema=shop.steps.schema(setting)).data["does"], setting)

    @cached_property
    def works(self) -> str:
        """When the artifact acts by itself, in the words of triggers.toml; or "" if it waits for a tap."""
        return self._works(self._wish)

    @property
    def when(self) -> When | None:
        return self._shop.triggers.when(self.works)

    @cached_property
    def fires_otherwise(self) -> bool:
        """Whether a reforging changes the trigger."""
        return bool(self.works) and self.works != self._works(self._order.base_wish)

    @cached_property
    def naming(self) -> tuple[str, str]:
        self._order.on_event("doing", "Thinking of a name")
        answer, wish = {}, self._wish
        if self.taught:
            question = taught.question(taught.naming(wish))
        else:
            question = naming.question(self._shop.texts, wish)
        with suppress(BadReply):  # a wish is not refused for want of a name
            answer = self.ask(question, schema=naming.SCHEMA).data
        return naming.read(answer, self._wish, self._shop.pictures)

    def likelihood(self, code: str) -> float:
        """Of the wish, to one who is shown this rule and asked what was wished."""
        if code not in self._likelihoods:
            self._order.on_event("doing", "Weighing each against your wish")
            question = writing.reading_back(self._shop.texts, self._shop.examples.common(self._setting), code)
            self._likelihoods[code] = self.ask(
                question, dictated=self._wish, max_tokens=WISH_TOKENS
            ).likelihood
        return self._likelihoods[code]

    def ask(self, question: Sequence[Mapping[str, str]], **options: Any) -> Reply:
        """All but the last message are the same for every wish."""
        usual: dict[str, Any] = {"max_tokens": ANSWER_TOKENS, "keep": 0 if self.taught else len(question) - 1}
        order = self._order
        return self._model.chat(question, cancel=order.cancel, priority=order.priority, **usual | options)

    def _works(self, wish: str) -> str:
        triggers, works = self._shop.triggers, ""
        with suppress(BadReply):
            if self.taught:
                works = taught.read(self.ask(taught.question(wish), stop=["\n", "[", "("]).text)[1]
            else:
                works = self.ask(triggers.question(wish), schema=triggers.schema).data["works"]
        return works if triggers.when(works) else ""
