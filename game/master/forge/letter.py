"""The letter of a wish: what it asks for in so many words. It needs no model.

Answers that agree can still all be wrong in one way, as when none makes a gift cost its giver.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template

from game.master.forge.deeds import Deed, deeds_of
from game.master.proving import Setting, Trial
from game.master.tables import read_table
from ttc_lib import Tool
from ttc_lib.syntax import tree_of

_GOES_ON = Deed("go on")
_WAYS = {ast.Add: "raise", ast.Sub: "lower"}
_STAT = re.compile(r"(?:raise|lower) (.+) for")


@dataclass(frozen=True)
class Demand:
    deeds: frozenset[Deed]
    said: str


class Letter:
    def __init__(self, prompts: Path, spoken: Mapping[str, str]) -> None:
        self._table, self._spoken = read_table(prompts / "letter.toml"), spoken

    def demands(self, wish: str, setting: Setting, *, charm: bool = False) -> list[Demand]:
        """Only those that this world's stats allow. A `charm` goes on by firing again."""
        wish, table = " ".join(wish.lower().split()), self._table
        if re.search(table["unsure"], wish):
            return []
        wanted = {name.replace("_", " ") for name, stat in setting.stats.items() if stat.weight}

        def counts(deed: Deed) -> bool:
            if deed == _GOES_ON:
                return not charm
            return not (stat := _STAT.fullmatch(deed.what)) or stat[1] in wanted

        found = self._found(wish, self._called(setting))
        return [demand for demand in dict.fromkeys(found) if all(map(counts, demand.deeds))]

    def _found(self, wish: str, stats: Mapping[str, str]) -> Iterator[Demand]:
        names, words = "|".join(map(re.escape, stats)) or "(?!)", self._table["words"]
        words = words | {"stat": f"(?P<stat>{names}){words['after']}"}
        cut = re.sub(self._table["asides"], lambda aside: "someone " if aside["whom"] else "", wish)
        for row in self._table["demands"]:
            text = wish if row.get("in_asides") else " ".join(cut.split())
            for found in re.finditer(Template(row["says"]).substitute(words), text):
                called, amount = (found.groupdict().get(name) or "" for name in ("stat", "amount"))
                stat = stats.get(called, "").replace("_", " ")
                deeds = (Deed(Template(what).substitute(stat=stat), whom) for what, whom in row["does"])
                said = Template(row["said"]).substitute(stat=called, amount=amount)
                yield Demand(frozenset(deeds), " ".join(said.split()))

    def _called(self, setting: Setting) -> dict[str, str]:
        """Each stat that souls can spend, by each of its names."""
        return {
            name.replace("_", " ").lower(): stat
            for stat in setting.spendable_stats()
            for name in (*self._table["called"].get(stat, ()), self._spoken.get(stat, stat), stat)
        }


def unmet(demands: Iterable[Demand], tool: Tool, trials: list[Trial], setting: Setting) -> list[Demand]:
    done = {deed.roughly for deed in deeds_of(trials, setting)} | set(_spelt_out(tool))
    if any(trial.moments["after"] != trial.moments["later"] for trial in trials):
        done.add(_GOES_ON)
    return [demand for demand in demands if not demand.deeds <= done]


def _spelt_out(tool: Tool) -> Iterator[Deed]:
    """A trial shows only the sum of a gain and a loss, and only the branches that it takes."""
    for node in ast.walk(tree_of(tool.source)):
        match node:
            case ast.Attribute(ast.Name("world"), "nearby" | "players" | "find"):
                yield Deed("look about")
            case ast.AugAssign(stat, op) | ast.Assign([stat], ast.BinOp(op=op)) if type(op) in _WAYS:
                match stat:
                    case ast.Subscript(ast.Name(who), ast.Constant(str(name))):
                        what = f"{_WAYS[type(op)]} {name.replace('_', ' ')} for"
                        yield Deed(what, "you" if who == "user" else "someone")
