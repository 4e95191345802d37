"""What the model is told when it writes a wished tool."""

from collections.abc import Sequence

from game.engine.api import reference
from game.master.examples import Example
from game.master.prompting import Texts, conversation
from game.master.proving import Setting
from ttc_lib import Failure, Prompt

ATTEMPTS = 5
SHOWN = 4  # examples in one prompt
EXAMPLES = 2 * SHOWN + 2  # to choose from
WARMTH = 0.8
TOKENS = 256
METHODS = "nearby distance tile move push pull set_tile boost over_time spawn show say define_stat refuse"


def prompt(
    texts: Texts, wish: str, examples: list[Example], setting: Setting, failures: Sequence[Failure]
) -> Prompt:
    """A small model copies what it is shown and repeats itself when corrected, so attempts start afresh.

    Two in a row share their examples, so that the second has nothing new to read. Only the last is a
    repair, with the API, which a larger model can use.
    """
    attempt = len(failures)
    repairs = attempt == ATTEMPTS - 1
    system = texts.filled(
        "write", stats=", ".join(setting.wishable_stats()), terrains=", ".join(setting.wishable_terrains())
    )
    if repairs or not examples:
        methods = (
            f"{reference.signature(name, typed=False)}: {reference.summary(name)}" for name in METHODS.split()
        )
        system += "\n" + texts.filled("api", methods="\n".join(methods))
    shown = (
        examples[1::2][:SHOWN]
        if attempt in (2, 3) and len(examples) > 1
        else examples[: 2 if repairs else SHOWN]
    )
    exchanges = [(example.wish, _fenced(example.tool.source)) for example in reversed(shown)]
    question = wish
    if repairs:
        exchanges.append((wish, _fenced(failures[-1].source)))
        question = texts.filled("repair", reason=failures[-1].reason, wish=wish)
    return Prompt(
        conversation(system, exchanges, question),
        "```python\ndef ",
        TOKENS,
        WARMTH * (attempt % 2),
        ["\n```"],
    )


def _fenced(source: str) -> str:
    return f"```python\n{source}\n```"
