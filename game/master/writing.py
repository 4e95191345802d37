"""What the model is told when it writes a wished tool."""

from collections.abc import Sequence

from game.engine.api import reference
from game.master.claims import Deeds, missing
from game.master.examples import Example
from game.master.prompting import Texts, conversation
from game.master.proving import Setting
from ttc_lib import Failure, Prompt

ATTEMPTS = 5
SHOWN = 4  # examples in one prompt
DEED_COUNTS = 4  # sharing a claimed deed is worth this many places in the search's order
WARMTH = 0.7
TOKENS = 200
METHODS = "nearby distance tile move push pull set_tile boost over_time spawn show say define_stat refuse"


def most_alike(nearest: list[Example], deeds: Deeds, claimed: list[str]) -> list[Example]:
    """One example of each power, ranked by both its nearness to the wish and its doing what was claimed."""
    names = list(dict.fromkeys(example.tool.name for example in nearest))

    def distance(example: Example) -> int:
        does = deeds.of(example.effects)
        shared = 2 * (len(claimed) - len(missing(claimed, does))) + len({*claimed} & {*does})
        return names.index(example.tool.name) + DEED_COUNTS * (len(missing(does, claimed)) - shared)

    best: dict[str, Example] = {}
    for example in sorted(nearest, key=distance):
        best.setdefault(example.tool.name, example)
    return list(best.values())


def prompt(
    texts: Texts,
    wish: str,
    claimed: list[str],
    examples: list[Example],
    setting: Setting,
    failures: Sequence[Failure],
) -> Prompt:
    """A small model copies what it is shown and repeats itself when corrected, so attempts start afresh.

    Two in a row share their examples, so that the second has nothing new to read but a hint. Only the
    last is a repair, with the API, which a larger model can use.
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
    shown = [examples[:SHOWN], examples[:1] + examples[SHOWN : 2 * SHOWN - 1], examples[:1]][attempt // 2]
    exchanges = [(example.wish, _fenced(example.tool.source)) for example in reversed(shown)]
    question = wish
    if repairs:
        exchanges.append((wish, _fenced(failures[-1].source)))
        question = texts.filled("repair", reason=failures[-1].reason, wish=wish)
    elif attempt % 2 and claimed:
        question += ". " + texts.filled("hint", deeds=" and ".join(claimed))
    return Prompt(
        conversation(system, exchanges, question),
        "```python\ndef ",
        TOKENS,
        WARMTH * (attempt == 3),
        ["\n```"],
    )


def _fenced(source: str) -> str:
    return f"```python\n{source}\n```"
