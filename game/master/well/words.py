"""The words from which a wish is built by touch. assets/words.toml has their grammar."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from game import protocol
from game.engine import stats
from game.engine.records import Entity, Look
from game.engine.world import World
from game.master.tables import read_table
from game.master.well.known import Known, Meetings, known_to
from game.protocol.wishing import Step, Word, Words

_BLANK = re.compile(r"\{(\w+)\}")
_JOINED = "joined"


class _Row(NamedTuple):
    text: str
    label: str
    emoji: str
    next: str = ""
    marks: str = ""


def offered_words(world: World, path: Path, soul: Entity, meetings: Meetings | None = None) -> Words:
    """The steps never lead round in a circle, and every way through them is a sentence."""
    table = _read(path)
    known = known_to(world, soul, meetings or Meetings(world), spoken(path), table["qualities"])
    grammar = _Grammar(table["steps"], known)
    return Words(grammar.unfold(table["first"], frozenset()), grammar.steps, _refusal(soul, table["spent"]))


def _refusal(soul: Entity, spent: dict[str, str]) -> str:
    lacking = (said for stat, said in spent.items() if stat in soul.stats and stats.number(soul, stat) < 1)
    return next(lacking, "")


def pictures(path: Path) -> dict[str, str]:
    """The emoji of each word with which a wish for something new can start."""
    table = _read(path)
    rows = (_Row(*row) for row in table["steps"][table["first"]]["words"])
    return {row.text: row.emoji for row in rows if not row.marks}


def spoken(path: Path) -> dict[str, str]:
    """What players call a stat, if not by its name."""
    return dict(_read(path)["spoken"])


_read = cache(read_table)


class _Grammar:
    """Makes a plain step of each way in which a step can turn out, so clients need not know of marks."""

    def __init__(self, table: dict[str, Any], known: dict[str, list[Known]]) -> None:
        self.steps: dict[str, Step] = {}
        self._table, self._known = table, known
        self._names: dict[tuple[str, frozenset[str]], str] = {}

    def unfold(self, name: str, marks: frozenset[str]) -> str:
        """The name of the step as it is in a sentence with these marks; none if it has no word to offer."""
        if (name, marks) not in self._names:
            entry = self._table[name]
            opens = "" if _JOINED in marks else entry.get("opens", "")
            words = [word for row in entry["words"] for word in self._words(_Row(*row), opens, marks)]
            distinct = list({word.label: word for word in words}.values())
            step = Step(entry["question"], distinct, entry.get("optional", False))
            self._names[name, marks] = self._filed(name, step) if words else ""
        return self._names[name, marks]

    def _filed(self, name: str, step: Step) -> str:
        key, number = name, 1
        while self.steps.setdefault(key, step) != step:
            number += 1
            key = f"{name} {number}"
        return key

    def _words(self, row: _Row, opens: str, marks: frozenset[str]) -> Iterator[Word]:
        rules = row.marks.split()
        if any((rule[1:] in marks) != (rule[0] == "+") for rule in rules if rule[0] in "+-"):
            return
        blank = _BLANK.search(row.text)
        fillings = self._known[blank[1]] if blank else [Known("", "", Look(row.emoji))]
        left = marks | {rule for rule in rules if rule[0] not in "+-"}
        following = self.unfold(row.next, left) if row.next and fillings else ""
        if row.next and not following and not self._table[row.next].get("optional"):
            return
        for each in fillings:
            braces = blank[0] if blank else "{}"
            label = row.label.replace(braces, each.name)
            plain = each.look == Look(each.look.emoji)
            yield Word(
                f"{opens} {row.text.replace(braces, each.spoken)}".strip(),
                label[:1].upper() + label[1:],
                each.look.emoji or "✨",
                following,
                None if plain else msgspec.convert(each.look, protocol.Look, from_attributes=True),
                each.artifact,
            )
