"""The model's worked examples: wishes, the rules that they come to, and their code."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.master.likeness import Likeness
from game.master.proving import Setting
from game.master.tables import read_table

NEAR = 0.45  # the least likeness of an example that is worth its reading
MOST_EXTRA = 3
_OBJECT = re.compile(r"^.{0,40}? (?:that|which|whose) ")
_NAME = re.compile(r"(?: the)? [A-Z][a-z]+")
_JOINT = re.compile(r",? (?:and|but) | (?=only |whenever |while |every few |the \w+est )")


@dataclass(frozen=True, eq=False)
class Example:
    wish: str
    rule: str
    code: str
    does: Sequence[str] = ()
    works: str = ""  # a choice of triggers.toml, if not the first


class Examples:
    def __init__(self, prompts: Path, likeness: Likeness) -> None:
        table = read_table(prompts / "worked.toml")
        self._common, self._others = (
            [Example(**row) for row in table[part]] for part in ("common", "others")
        )
        self._stats, self._likeness = table["stats"], likeness

    def all(self) -> list[Example]:
        return self._common + self._others

    def true_in(self, setting: Setting) -> list[Example]:
        return [example for example in self.all() if self.suits(example.code, setting)]

    def common(self, setting: Setting) -> list[Example]:
        """The same for every wish, so that a runner reads them only once."""
        return [example for example in self._common if self.suits(example.code, setting)]

    def with_claims(self, setting: Setting) -> list[Example]:
        """Mixed, since a small model leans towards the last that it was shown."""
        claimed = [example for example in self.true_in(setting) if example.does]
        return sorted(claimed, key=lambda example: zlib.crc32(example.wish.encode()))

    def extra(self, wish: str, setting: Setting) -> list[Example]:
        """For each clause of the wish, the nearest example, unless that is one of the common ones."""
        examples, asked = self.true_in(setting), clauses(wish)
        parts = [(example, part) for example in examples for part in clauses(example.wish)]
        found: list[Example] = []
        for clause in asked:
            alike = self._likeness.of(clause, [part for _, part in parts])
            ranked = sorted(zip(alike, parts, strict=True), key=lambda pair: -pair[0])
            nearest = list(dict.fromkeys(example for score, (example, _) in ranked if score >= NEAR))
            found += [example for example in nearest[: 1 if asked[1:] else 2] if example in self._others]
        return list(dict.fromkeys(found))[:MOST_EXTRA]

    def for_rule(self, rule: str, setting: Setting) -> list[Example]:
        """Those whose rules are nearest to this one, the nearest last."""
        examples = self.true_in(setting)
        alike = self._likeness.of(rule, [example.rule for example in examples])
        return [e for _, e in sorted(zip(alike, examples, strict=True), key=lambda pair: pair[0])[-2:]]

    def for_claims(self, claimed: list[str], setting: Setting) -> list[Example]:
        """One for each step that was claimed, if one has it."""
        examples = sorted(self.true_in(setting), key=lambda example: len(example.does))
        found = (next((example for example in examples if said in example.does), None) for said in claimed)
        return list(dict.fromkeys(filter(None, found)))

    def suits(self, code: str, setting: Setting) -> bool:
        """Code that uses one of the usual stats would mislead in a world that lacks it."""
        lacking = (stat for stat in self._stats if stat not in setting.stats)
        return not any(f'"{stat}"' in code or f"'{stat}'" in code for stat in lacking)


def clauses(wish: str) -> list[str]:
    """What a wish does, part by part. Its object and names are left out, or a bomb would find a fuse."""
    return [part for part in _JOINT.split(_NAME.sub("", _OBJECT.sub("", wish))) if part.strip()] or [wish]
