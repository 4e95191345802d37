"""Filling in a phrase and its code alike, from assets/lessons/words.toml."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Any

from game.master.names import with_article

_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\$([a-z_]+)")
_STATS = ("stat", "price", "trait")
_PLURALS = {"wolf": "wolves", "sheep": "sheep", "snowman": "snowmen"}
SPELT = 0.2  # the share of numbers that are written as words


@dataclass
class Wording:
    """One phrase's words. Each slot is drawn once, so that the code means what the phrase says."""

    words: dict[str, Any]
    stats: list[str]  # each as often as it is to be drawn
    random: Random
    usual: dict[str, int] = field(default_factory=dict)
    drawn: dict[str, tuple[str, str]] = field(default_factory=dict)  # a slot's words, and its code
    exact: bool = True  # the phrase names every number in the code

    def chosen(self, phrase: str) -> str:
        while _CHOICE.search(phrase):
            phrase = _CHOICE.sub(lambda found: self.random.choice(found[1].split("|")), phrase)
        return phrase

    def said(self, phrase: str) -> str:
        return _SLOT.sub(lambda found: self.said(self._word(found[1])), self.chosen(phrase))

    def code(self, code: str) -> str:
        """Call it after `said`. $deed and $second are left for the caller."""
        return _SLOT.sub(lambda found: self._meaning(found[1]), code)

    def _word(self, slot: str) -> str:
        words = self.words
        if slot in self.drawn:
            return self.drawn[slot][0]
        if same := words["same"].get(slot) or words["loose"].get(slot):
            return str(self.random.choice(same))
        if slot == "object":
            return self._object()
        self._draw(slot)
        return self.drawn[slot][0]

    def _object(self) -> str:
        objects, random = self.words["objects"], self.random
        quality, kind, stuff = (
            random.choice(objects[part].split()) for part in ("qualities", "kinds", "stuff")
        )
        forms = [kind, f"{quality} {kind}", f"{kind} of {stuff}", f"{stuff} {kind}"]
        return with_article(random.choices(forms, [14, 4, 1, 1])[0])

    def _draw(self, slot: str) -> None:
        words, pick = self.words, self.random.choice
        if slot in words["numbers"]:
            number = str(pick(words["numbers"][slot]))
            spelt = words["spelt"].get(number) if self.random.random() < SPELT else None
            self.drawn[slot] = spelt or number, number
        elif slot in _STATS:
            taken = [self.drawn[other][1] for other in _STATS[:2] if other in self.drawn and slot != "trait"]
            stat = pick([stat for stat in self.stats if stat not in taken] or self.stats)
            self.drawn[slot] = words["stats"].get(stat, {}).get("said", stat.replace("_", " ")), stat
        elif slot in words["meant"]:
            self.drawn[slot] = tuple(pick(words["meant"][slot]))
        else:
            kind = slot.removeprefix("a_").removesuffix("s")
            name, emoji = pick(list(words[f"{kind}s"].items()))
            noun, code = name.lower(), f'"{name}", "{emoji}"'
            self.drawn[kind], self.drawn[f"a_{kind}"] = (noun, code), (with_article(noun), code)
            self.drawn[f"{kind}s"] = _PLURALS.get(noun) or _with_s(noun), code
            self.drawn["emoji"] = "", f'"{emoji}"'

    def _meaning(self, slot: str) -> str:
        if slot in ("deed", "second"):
            return f"${slot}"
        if slot in self.drawn:
            return self.code(self.drawn[slot][1])
        if slot in self.words["numbers"]:
            self.exact = False
            return str(self.usual.get(slot, self.words["numbers"][slot][0]))
        return self.code(self.words["meant"][slot][0][1])


def inflected(phrase: str, with_s: bool, mark: str = "^") -> str:
    """Each marked verb as it goes after "it", or else bare."""
    verb = re.compile(rf"([a-z]+){re.escape(mark)}")
    return verb.sub(lambda found: _with_s(found[1]) if with_s else found[1], phrase)


def with_ing(phrase: str) -> str:
    def gerund(found: re.Match[str]) -> str:
        doubled = re.sub(r"^([^aeiou]*[aeiou])([bdgmnpt])$", r"\1\2\2", found[1])
        return f"{re.sub('(?<!e)e$', '', doubled)}ing"

    return re.sub(r"([a-z]+)\^", gerund, phrase)


def _with_s(word: str) -> str:
    if word == "have":
        return "has"
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("([sxz]|[cs]h|[dgr]o)$", word) else f"{word}s"
