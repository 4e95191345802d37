"""The model's worked examples: wishes, the rules that they come to, and their code."""

import tomllib
import zlib
from dataclasses import dataclass
from pathlib import Path

from game.master.likeness import Likeness
from game.master.proving import Setting

NEAREST = 3  # an example that is not common is shown if it is among so many nearest
MOST_EXTRA = 2


@dataclass(frozen=True)
class Example:
    wish: str
    rule: str
    code: str
    does: tuple[str, ...] = ()


class Examples:
    def __init__(self, prompts: Path, likeness: Likeness) -> None:
        table = tomllib.loads((prompts / "worked.toml").read_text(encoding="utf-8"))
        self._common, self._others = (
            [Example(**row) for row in table[part]] for part in ("common", "others")
        )
        self._stats, self._likeness = table["stats"], likeness

    def all(self) -> list[Example]:
        return self._common + self._others

    def common(self, setting: Setting) -> list[Example]:
        """The same for every wish, so that a runner reads them only once."""
        return self._true_in(setting, self._common)

    def with_claims(self, setting: Setting) -> list[Example]:
        """Mixed, since a small model leans towards the last that it was shown."""
        claimed = [example for example in self._true_in(setting, self.all()) if example.does]
        return sorted(claimed, key=lambda example: zlib.crc32(example.wish.encode()))

    def extra(self, wish: str, setting: Setting) -> list[Example]:
        """Those that suit this wish in particular, the nearest last."""
        examples = self._true_in(setting, self.all())
        likeness = self._likeness.of(wish, [example.wish for example in examples])
        ranked = sorted(range(len(examples)), key=lambda index: -likeness[index])[:NEAREST]
        return [examples[index] for index in ranked if examples[index] in self._others][:MOST_EXTRA][::-1]

    def _true_in(self, setting: Setting, examples: list[Example]) -> list[Example]:
        """One that uses a stat which this world lacks would mislead."""
        lacking = [stat for stat in self._stats if stat not in setting.stats]
        return [e for e in examples if not any(f'"{s}"' in e.code or f"'{s}'" in e.code for s in lacking)]
