"""The acts: tools tagged `acts`, each with what it needs and costs, and examples for the model."""

import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.engine.allowance import TRUSTED
from game.master.forge.forge import Forged
from game.master.tables import read_table
from ttc_lib import Tool, ToolManager

TAG = "acts"
FORGED = frozenset({"power", "change"})  # parameters that the model words, and the forge makes
WONDER = "wonder"  # the parameter that is given what was forged for an earlier wonder
KEPT_WONDERS = 3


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
    rests_after: str = ""
    most: int = 4
    ever: int = 0
    names_artifact: bool = False
    examples: tuple[Example, ...] = ()


class Repertoire:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        self._tools = tools
        self.texts: dict[str, Any] = read_table(assets / "prompts" / "director.toml")
        self.pictures: dict[str, dict[str, str]] = read_table(assets / "pictures.toml")
        self._terms = msgspec.convert(self.texts["acts"], dict[str, Terms])
        self.wonders: dict[
            str, Forged
        ] = {}  # the latest, by their wording; they keep what their trials showed

    def terms(self, name: str) -> Terms:
        return self._terms.get(name) or Terms()

    def nearest(self, context: str) -> list[Tool]:
        """All the acts, those that suit the context first. It embeds, so it is for a worker."""
        # What a model wrote never runs with the director's reach.
        known = {tool.name: tool for tool in self._tools.list_tools([TAG]) if tool.how == TRUSTED}
        ranked = [match.name for match in self._tools.search(context, len(known), [TAG])]
        return list(self._tools.offerable(name for name in dict.fromkeys([*ranked, *known]) if name in known))

    def meant_by(self, instruction: str) -> list[Tool]:
        """All the acts, and first those with an example that begins as the instruction does.

        By meaning alone, "where is the Gust Fan" is nearer to a storm than to finding things.
        """
        ranked = self.nearest(instruction)
        words = _words(re.split(r"[.?!] +(?=\w)", instruction)[-1])  # what comes before only leads up to it

        def shared(act: Tool) -> int:
            asked = [_words(each.asked) for each in self.terms(act.name).examples]
            return sum(any(each[:n] == words[:n] for each in asked) for n in range(1, len(words) + 1))

        most = max(map(shared, ranked), default=0)
        return sorted(ranked, key=lambda act: shared(act) < most)

    def keep_wonder(self, wording: str, forged: Forged) -> None:
        self.wonders = dict([*self.wonders.items(), (wording, forged)][-KEPT_WONDERS:])


def forges(act: Tool) -> bool:
    return bool(FORGED & act.parameters["properties"].keys())


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the")]
