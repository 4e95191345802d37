"""What the model is told when it writes a wished tool, and when it reads one back."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from game.engine.api import reference
from game.master.examples import Example
from game.master.prompting import Messages, Texts, conversation
from game.master.proving import Setting
from ttc_lib import Failure, Prompt

ATTEMPTS = 6
WARMTH = 0.8
TOKENS, LARGE_TOKENS = 140, 900
METHODS = (
    "nearby find held distance bearing tile beside place time move swap push pull set_tile boost "
    "over_time spawn set_look show sound say tell later make_law define_stat define_terrain refuse"
)


@dataclass(frozen=True)
class Writing:
    texts: Texts
    setting: Setting
    wish: str
    common: list[Example]
    extra: list[Example]
    large: bool
    again: int = 0

    def prompt(self, failures: Sequence[Failure], repairable: Callable[[Failure], bool]) -> Prompt:
        """A small model repeats itself when corrected, so it is asked afresh, in two ways by turns.

        A large one is told the whole API and what went wrong.
        """
        attempt = len(failures)
        if self.large:
            prompt = self._instructed(failures[-1] if failures and repairable(failures[-1]) else None)
        else:
            prompt = self._at_once() if attempt % 2 else self._restating()
        varied = self.again or attempt >= (1 if self.large else 2)
        return replace(prompt, temperature=WARMTH * bool(varied), seed=self.again * ATTEMPTS + attempt)

    def _restating(self) -> Prompt:
        """Saying the rule plainly first helps with everyday words, but tends to lose the details."""
        messages = conversation(self._system(), map(_restated, self.common + self.extra), self.wish)
        return Prompt(messages, "#", TOKENS, stop=["\n\n"], keep=1 + 2 * len(self.common))

    def _at_once(self) -> Prompt:
        """Code straight after the wish keeps the details, but takes a figure of speech at its word."""
        listing = self.texts.filled("listing"), _fenced("\n\n".join(map(_commented, self.common)))
        shown = [listing, *((example.wish, _fenced(_commented(example))) for example in self.extra)]
        messages = conversation(self._system(), shown, self.wish)
        return Prompt(messages, f"```python\n# Wish: {self.wish}\n", TOKENS, stop=["```", "\n\n"], keep=3)

    def _instructed(self, failure: Failure | None) -> Prompt:
        methods = (
            f"{reference.signature(name, typed=False)}: {reference.summary(name)}" for name in METHODS.split()
        )
        system = f"{self._system()}\n{self.texts.filled('api', methods=chr(10).join(methods))}"
        shown = [*map(_restated, self.common + self.extra)]
        question = self.texts.filled(
            "world",
            wish=self.wish,
            goods=", ".join(self.setting.spendable_stats()),
            terrains=", ".join(self.setting.wishable_terrains()),
        )
        if failure:
            shown.append((question, failure.source))
            question = self.texts.filled("repair", reason=failure.reason, wish=self.wish)
        return Prompt(conversation(system, shown, question), "", LARGE_TOKENS, keep=1 + 2 * len(self.common))

    def _system(self) -> str:
        return self.texts.filled("write", stats=", ".join(self.setting.wishable_stats()))


def reading_back(texts: Texts, common: list[Example], code: str) -> Messages:
    """Asks which wish a rule was written for. The likelier the real one, the more of it was kept."""
    return conversation(texts.filled("reading"), ((_uniform(e.code), e.wish) for e in common), code)


def _uniform(code: str) -> str:
    return ast.unparse(ast.parse(code))


def _restated(example: Example) -> tuple[str, str]:
    return example.wish, f"# {example.rule}\n{example.code}"


def _commented(example: Example) -> str:
    return f"# Wish: {example.wish}\n{example.code}"


def _fenced(code: str) -> str:
    return f"```python\n{code}\n```"
