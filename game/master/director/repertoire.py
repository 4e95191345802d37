"""The acts: tools tagged `acts`, each with what it needs and costs, and examples for the model."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.engine.allowance import TRUSTED
from game.master.tables import read_table
from ttc_lib import Tool, ToolManager

TAG = "acts"
WONDERS = "wonders"  # the tag of the tools that the director had written, and may cast again
FORGED = frozenset({"power", "change"})  # parameters that the model words, and the forge makes
SHOWN_WONDERS = 3


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    answer: dict[str, str]
    words: str = ""
    because: str = ""
    mood: str = "busy"
    asked: str = ""


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    """assets/prompts/director.toml explains the fields. A world file's own acts have the defaults."""

    emoji: str = "🔮"
    needs: tuple[str, ...] = ()
    rest: float = 300.0
    most: int = 4
    ever: int = 0
    examples: tuple[Example, ...] = ()


class Repertoire:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        self._tools = tools
        self.texts: dict[str, Any] = read_table(assets / "prompts" / "director.toml")
        self.pictures: dict[str, dict[str, str]] = read_table(assets / "pictures.toml")
        self._terms = msgspec.convert(self.texts["acts"], dict[str, Terms])

    def terms(self, name: str) -> Terms:
        return self._terms.get(name) or Terms()

    def nearest(self, context: str) -> list[Tool]:
        """All the acts, those that suit the context first. It embeds, so it is for a worker."""
        # What a model wrote never runs with the director's reach.
        known = {tool.name: tool for tool in self._tools.list_tools([TAG]) if tool.how == TRUSTED}
        ranked = [match.name for match in self._tools.search(context, len(known), [TAG])]
        return list(self._tools.offerable(name for name in dict.fromkeys([*ranked, *known]) if name in known))

    def wonders(self, context: str) -> dict[str, str]:
        """The names of the nearest, by their descriptions."""
        found = self._tools.get_available_tools(context, SHOWN_WONDERS, [WONDERS])[1:]
        return {tool.description[:100]: tool.name for tool in found}


def forges(act: Tool) -> bool:
    return bool(FORGED & act.parameters["properties"].keys())
