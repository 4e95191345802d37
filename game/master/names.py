"""Fitting a name that a model thought of into a sentence, and into a world that has names already."""

import itertools
import re
from collections.abc import Container, Iterator

from game.engine import limits
from game.engine.world import slug

_ARTICLE = re.compile(r"(?:the|an?) +(?=\S)", re.IGNORECASE)
_OWN = re.compile(r"\S+(?:['’]s| the) ", re.IGNORECASE)  # as in Wren's Bell, and Gnash the Rat King
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|one\b)[aeio]|u(?!ni|[bkrst][aeiou])|hour|heir|hon(?:est|ou?r)", re.IGNORECASE
)
_NUMERALS = "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"


def bare(name: str) -> str:
    """Without its article, for what tools call "the" or "your" something."""
    return name[found.end() :] if (found := _ARTICLE.match(name)) else name


def the(name: str) -> str:
    return name if _ARTICLE.match(name) or _OWN.match(name) else f"the {name}"


def with_article(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def numbered(name: str) -> Iterator[str]:
    """The name itself, and then with one number after another."""
    yield name
    yield from (f"{name[: limits.NAME - 5]} {n}" for n in itertools.chain(_NUMERALS, itertools.count(11)))


def unused(name: str, taken: Container[str]) -> str:
    """The name, with a number after it if its slug is taken."""
    return next(each for each in numbered(name) if slug(each) not in taken)
