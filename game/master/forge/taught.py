"""How a model that has slept is asked, and how it answers: in its lessons and at the forge alike.

A trained model is stored data: it is known by PROMPT, and goes on answering in this form.
"""

import re

from game.master.forge.interview import Interview
from game.master.forge.naming import SCHEMA
from game.master.forge.writing import ATTEMPTS
from game.master.prompting import Messages, conversation
from ttc_lib import Failure, Prompt, Reply, Tool

PROMPT = "Write the rule that grants this wish."
TOKENS = 200
WARMTH = 0.6
_WORKS = "works "


class Recital(Interview):
    """The model makes no claims: its likeliest answer comes first, and then others that may bear it out."""

    def prompt(self, attempt: int, mistake: Failure | None, left_out: str) -> Prompt:
        seed = self._order.again * ATTEMPTS + attempt
        return Prompt(question(self._wish), "", TOKENS, WARMTH * bool(seed), seed=seed)

    def code_in(self, answer: str) -> str:
        return read(answer)[0]

    def _ask_name(self) -> Reply:
        return self._ask(question(naming(self._wish)), schema=SCHEMA)

    def _ask_works(self, wish: str) -> str:
        return read(self._ask(question(wish), stop=["\n", "[", "("]).text)[1]


def question(wish: str) -> Messages:
    return conversation(PROMPT, [], wish)


def naming(wish: str) -> str:
    """What is asked in a wish's place, for its name and emoji."""
    return f"Name: {wish}"


def answer(code: str, works: str) -> str:
    """`works` is a choice of triggers.toml, or "" for an artifact that is tapped."""
    return f"# {_WORKS}{works}\n{code}" if works else code


def read(answer: str) -> tuple[str, str]:
    """The code, and when it works."""
    said = re.match(rf"\s*# {_WORKS}(.*)\n?", answer)
    return (answer[said.end() :], said[1].strip()) if said else (answer, "")


def as_taught(code: str) -> str:
    """With the quotes that all other lessons have. An f-string needs both kinds."""
    lines = code.split("\n")
    return "\n".join(line if '"' in line or "\\" in line else line.replace("'", '"') for line in lines)


def tags_for(works: str) -> list[str]:
    """A tool does not hold its artifact's trigger, and its lesson needs that."""
    return [_WORKS + works] if works else []


def works_of(tool: Tool) -> str:
    return next((tag.removeprefix(_WORKS) for tag in tool.tags if tag.startswith(_WORKS)), "")
