"""Fitting a tool of the library to a wish, with no model: the cat that was asked for, and not its owl."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from game.master.forge.examples import clauses
from game.master.forge.shortening import shortened
from game.master.names import with_article
from game.master.proving import Setting
from game.master.tables import read_table
from game.master.well import words
from ttc_lib import Tool, ToolManager

_THING = re.compile(r"(?:i (?:want|wish for) )?(?:an?|the|some) ((?:[a-z]+ )??[a-z]+) (?:that|which|to|of)\b")
_CREATURE = re.compile(
    r"\b(?:summons?|calls?|like|into) (?:an?|the|some|two|three|four) ([a-z]{2,16}(?: [a-z]{3,16}$)?)"
)
_QUALITY = re.compile(r"\bmy ([a-z]{2,16})\b")
_UNPICTURED = "🐾"


class Fitted(NamedTuple):
    tool: Tool
    name: str
    emoji: str


@dataclass(frozen=True)
class _Filling:
    value: str
    said: str  # as it stands in a sentence
    emoji: str = ""


class Tailor:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        self._tools = tools
        table = read_table(assets / "tailoring.toml")
        self._titles: dict[str, str] = table["titles"]
        self._blanks: dict[str, dict[str, str]] = table["blanks"]
        self._cues: list[dict[str, str]] = table["cues"]
        self._pictures = words.pictures(assets / "words.toml")
        self._spoken = words.spoken(assets / "words.toml")

    def cued(self, wish: str, setting: Setting) -> Iterator[tuple[Tool, dict[str, Any]]]:
        """The tools that a wish asks for in so many words, each with its arguments."""
        clause = clauses(wish)[0].lower()
        for cue in self._cues:
            blank = self._blanks.get(cue["tool"])
            if re.search(cue["words"], clause) and (
                not blank or self._filling(blank["kind"], clause, cue, setting)
            ):
                yield from ((tool, cue) for tool in self._tools.offerable([cue["tool"]]))

    def fit(self, tool: Tool, wording: dict[str, Any], emoji: str, wish: str, setting: Setting) -> Fitted:
        """`wording` has the arguments, and `emoji` is the look, for whatever the wish leaves unsaid."""
        wish = " ".join(wish.lower().split())
        thing = found[1] if (found := _THING.match(wish)) else ""
        name = tool.name.removeprefix("wished_").replace("_", " ").title()
        if thing:
            name = f"{thing.title()} of {self._titles.get(tool.name, name)}"
            emoji = self._picture(thing) or emoji
        clause = clauses(wish)[0].removeprefix(found[0] if found else "").rstrip(".!")
        return Fitted(self._bound(tool, wording, clause, setting), name, emoji)

    def _bound(self, tool: Tool, wording: dict[str, Any], clause: str, setting: Setting) -> Tool:
        args, blank = dict(wording), self._blanks.get(tool.name)
        if blank and (filling := self._filling(blank["kind"], clause, wording, setting)):
            args |= {blank.get("parameter", ""): filling.value, "emoji": filling.emoji}
            mark, description = filling.value, blank["does"].format(filling.said)
        elif mark := wording.get("bought", ""):
            description = f"{wording['wish'].capitalize()}."
        else:
            return tool
        name = f"{tool.name}_{re.sub('[^a-z0-9]+', '_', mark.lower())}"
        return replace(self._tools.vet(shortened(tool, args), name), description=description)

    def _filling(self, kind: str, clause: str, wording: dict[str, Any], setting: Setting) -> _Filling | None:
        if kind == "creature":
            return self._creature(clause)
        if kind == "quality":
            said = found[1] if (found := _QUALITY.search(clause)) else ""
            return _Filling(self._named(setting.stats, said) or said, said) if said else None
        names = setting.wishable_terrains() if kind == "terrain" else setting.spendable_stats()
        name = self._named(names, clause) or wording.get(kind)
        return _Filling(name, self._said(name)) if name else None

    def _creature(self, clause: str) -> _Filling | None:
        if not (found := _CREATURE.search(clause)):
            return None
        name = found[1]
        name = name[:-1] if name.endswith("s") and self._picture(name[:-1]) else name
        return _Filling(name.title(), with_article(name), self._picture(name) or _UNPICTURED)

    def _named(self, names: Iterable[str], clause: str) -> str | None:
        """The one that the clause names last, as in "turns water to ice"."""
        spots = {
            found.start(): name
            for name in names
            for found in re.finditer(rf"\b{re.escape(self._said(name))}\b", clause)
        }
        return spots[max(spots)] if spots else None

    def _said(self, name: str) -> str:
        return self._spoken.get(name, name.replace("_", " "))

    def _picture(self, noun: str) -> str:
        """That of a pictured word, or else the emoji that Unicode calls so."""
        for name in (noun, noun.rpartition(" ")[2]):
            if picture := self._pictures.get(f"a {name}"):
                return picture
            for formal in (name, f"{name} face"):
                with suppress(KeyError):
                    if unicodedata.east_asian_width((sign := unicodedata.lookup(formal))[0]) == "W":
                        return sign
        return ""
