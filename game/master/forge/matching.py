"""What the library has that comes nearest to a wish. It needs no model."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from game.master.forge.examples import clauses
from game.master.likeness import Likeness
from game.master.prompting import Texts
from ttc_lib import Tool, ToolManager

TAGS = ("powers", "wished")
SEARCHED = 8
FIRST_CLAUSE = 2  # times the weight of the whole wish
NEAR = 0.3  # the least likeness in meaning; by keywords alone, any word in common will do


def nearest_tools(
    tools: ToolManager, texts: Texts, likeness: Likeness, wish: str
) -> Iterator[tuple[Tool, dict[str, Any]]]:
    """The best first, each with whichever of its wordings is most like the wish."""
    _teach_search(tools, texts)
    for tool in _ranked(tools, wish):
        wordings = texts.wishes.get(tool.name) or [{"wish": ""}]
        alike = likeness.of(wish, [wording["wish"] for wording in wordings]) if wordings[1:] else [0.0]
        yield tool, wordings[alike.index(max(alike))]


def _ranked(tools: ToolManager, wish: str) -> list[Tool]:
    """The first clause counts most: it says what is wished for, and the rest says when and at what price."""
    first = clauses(wish)[0]
    scores: defaultdict[str, float] = defaultdict(float)
    for query, weight in ((first, FIRST_CLAUSE), (wish, 1)):
        for match in (match for tag in TAGS for match in tools.search(query, SEARCHED, [tag])):
            if match.similarity >= NEAR if _by_meaning(tools) else match.score > 0:
                scores[match.name] += weight * match.score
    found = list(tools.offerable(scores))
    for tool in () if _by_meaning(tools) else found:
        scores[tool.name] *= 1 + _echo(tool, first)
    return sorted(found, key=lambda tool: -scores[tool.name])


def _by_meaning(tools: ToolManager) -> bool:
    """Only a search finds out whether there is an embedder."""
    return tools.retrieval.startswith("meaning")


def _echo(tool: Tool, clause: str) -> float:
    """How much of a description a clause repeats. Keywords lack the small words, such as "me"."""
    described, said = (
        {word.removesuffix("s") for word in re.findall(r"\w+", text.lower())}
        for text in (tool.description.partition(",")[0], clause)
    )
    return len(described & said) / (len(described) or 1)


def _teach_search(tools: ToolManager, texts: Texts) -> None:
    served = tools.served_requests()
    for name, wordings in texts.wishes.items():
        new = [wording["wish"] for wording in wordings if wording["wish"] not in served.get(name, ())]
        if new and name in tools:
            tools.teach(name, new)
