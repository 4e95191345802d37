"""What a model is asked about a wish. Each question but that for its code is put once at most."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from game.master.forge import naming
from game.master.forge.steps import Step
from game.master.forge.triggers import When
from game.master.forge.workshop import Order, Workshop
from ttc_lib import BadReply, Failure, Model, Prompt, Reply, Tool

ANSWER_TOKENS = 100


class Interview(ABC):
    """One that has slept is asked as in its lessons (taught.py), and any other by examples (briefing.py)."""

    trusted = False
    """Whether the model makes claims, and is large enough to be held to them."""

    def __init__(self, shop: Workshop, order: Order, model: Model) -> None:
        self._shop, self._order, self._model = shop, order, model
        self._wish, self._setting = order.whole_wish, order.setting

    @abstractmethod
    def prompt(self, attempt: int, mistake: Failure | None, left_out: str) -> Prompt:
        """Asks for the code. `left_out` says what the wish demands, and earlier answers did not do."""

    @abstractmethod
    def code_in(self, answer: str) -> str: ...

    def begin(self, base: Tool | None) -> None:  # noqa: B027
        """Before the first prompt, with the tool that is being reforged."""

    def rehearse(self) -> None:  # noqa: B027
        """Have a local model read each long prompt, so that the first wish need not wait for that."""

    @cached_property
    def steps(self) -> list[Step]:
        """What the model claims that the wish does."""
        return []

    @property
    def reader(self) -> Callable[[Tool], float] | None:
        """Gives the likelihood of the wish, to one who is shown a tool and asked what was wished."""
        return None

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
        answer = {}
        with suppress(BadReply):  # a wish is not refused for want of a name
            answer = self._ask_name().data
        return naming.read(answer, self._wish, self._shop.pictures)

    @abstractmethod
    def _ask_name(self) -> Reply: ...

    @abstractmethod
    def _ask_works(self, wish: str) -> str: ...

    def _ask(self, question: Sequence[Mapping[str, str]], **options: Any) -> Reply:
        order, options = self._order, {"max_tokens": ANSWER_TOKENS} | options
        return self._model.chat(question, cancel=order.cancel, priority=order.priority, **options)

    def _works(self, wish: str) -> str:
        works = ""
        with suppress(BadReply):
            works = self._ask_works(wish)
        return works if self._shop.triggers.when(works) else ""
