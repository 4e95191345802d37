"""What the model is told when it writes a wished tool, and when it reads one back."""

import ast
from dataclasses import dataclass, replace
from functools import cached_property

from game.engine.api import reference
from game.master.forge.examples import Example, Examples
from game.master.prompting import Messages, Texts, conversation
from game.master.proving import Setting
from ttc_lib import Failure, Prompt
from ttc_lib.syntax import tree_of

ATTEMPTS = 6
WARMTH = 0.6
TOKENS, LARGE_TOKENS = 160, 900
METHODS = (
    "nearby find held distance bearing tile beside place time move swap push pull set_tile boost "
    "over_time spawn set_look show sound say tell later make_law define_stat define_terrain refuse"
)


@dataclass(frozen=True)
class Writing:
    texts: Texts
    examples: Examples
    setting: Setting
    wish: str
    extra: list[Example]
    large: bool
    again: int = 0

    @cached_property
    def common(self) -> list[Example]:
        return self.examples.common(self.setting)

    def openings(self) -> list[Prompt]:
        """A prompt with each of the starts that never change."""
        return [self._instructed(None)] if self.large else [self._restating(self.extra), self._at_once()]

    def prompt(self, attempt: int, mistake: Failure | None, rule: str, claimed: list[str]) -> Prompt:
        """A large model is told the whole API, and what went wrong.

        A small one repeats itself when corrected, so it is asked afresh, each time in another way.
        """
        if self.large:
            prompt = self._instructed(mistake)
        elif attempt in (0, 5):
            prompt = self._restating(self.extra)
        elif attempt in (1, 4):
            prompt = self._at_once()
        elif attempt == 3 and rule:  # its plain words are often right where its code is not
            prompt = self._restating(self.examples.for_rule(rule, self.setting), f" {rule}\n")
        else:
            prompt = self._restating(
                [*dict.fromkeys(self.extra[-1:] + self.examples.for_claims(claimed, self.setting))]
            )
        varied = self.again or attempt >= (1 if self.large else 4)
        return replace(prompt, temperature=WARMTH * bool(varied), seed=self.again * ATTEMPTS + attempt)

    def _restating(self, extra: list[Example], rule: str = "") -> Prompt:
        """Saying the rule plainly first helps with everyday words, but tends to lose the details."""
        messages = conversation(self._system(), map(_restated, self.common + extra), self.wish)
        return Prompt(messages, f"#{rule}", TOKENS, stop=["\n\n"], keep=1 + 2 * len(self.common))

    def _at_once(self) -> Prompt:
        """Code straight after the wish keeps the details, but takes a figure of speech at its word."""
        request = self.texts.filled("listing")
        shown = [(request, _listed(examples)) for examples in (self.common, self.extra) if examples]
        messages = conversation(self._system(), shown, request)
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
    return ast.unparse(tree_of(code))


def _restated(example: Example) -> tuple[str, str]:
    return example.wish, f"# {example.rule}\n{example.code}"


def _listed(examples: list[Example]) -> str:
    listing = "\n\n".join(f"# Wish: {example.wish}\n{example.code}" for example in examples)
    return f"```python\n{listing}\n```"
