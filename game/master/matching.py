"""What the library has that comes nearest to a wish. It needs no model."""

from collections.abc import Iterator
from dataclasses import replace

from game.master.likeness import Likeness
from game.master.prompting import Texts
from game.master.shortening import shortened
from ttc_lib import Tool, ToolManager

TAGS = ("powers", "wished")
SEARCHED = 8
NEAR = 0.3  # the least likeness in meaning; by keywords alone, any word in common will do


def nearest_tools(
    tools: ToolManager, texts: Texts, likeness: Likeness, wish: str
) -> Iterator[tuple[Tool, str]]:
    """The best first, each with a look, and bound as whichever of its wordings is most like the wish."""
    _teach_search(tools, texts)
    found = [match for tag in TAGS for match in tools.search(wish, SEARCHED, [tag])]
    by_meaning = tools.retrieval.startswith("meaning")
    near = [match for match in found if (match.similarity >= NEAR if by_meaning else match.score > 0)]
    for tool in tools.offerable(match.name for match in sorted(near, key=lambda match: -match.score)):
        wordings = texts.wishes.get(tool.name) or [{"wish": ""}]
        alike = likeness.of(wish, [wording["wish"] for wording in wordings]) if wordings[1:] else [0.0]
        best = wordings[alike.index(max(alike))]
        emoji = texts.looks.get(tool.name, "✨")
        if stat := best.get("stat") or best.get("bought"):
            bound = tools.vet(shortened(tool, best), f"{tool.name}_{stat}")
            tool = replace(bound, description=f"{best['wish'].capitalize()}.")
        yield tool, emoji


def _teach_search(tools: ToolManager, texts: Texts) -> None:
    served = tools.served_requests()
    for name, wordings in texts.wishes.items():
        if name not in served and name in tools:
            for wording in wordings:
                tools.log_call(name, True, wording["wish"])
