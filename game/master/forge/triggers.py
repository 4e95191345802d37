"""When a wished artifact acts by itself, rather than at a tap. The model is asked, apart from any code."""

import json
from dataclasses import dataclass
from pathlib import Path
from string import Template

from game.engine.records import Trigger
from game.master.prompting import Messages, conversation, object_schema
from game.master.tables import read_table


@dataclass(frozen=True)
class When:
    """The trigger of a law that its player holds."""

    trigger: Trigger
    about: str
    seconds: float
    while_held: bool = False  # it fires again just as its boosts end


class Triggers:
    def __init__(self, prompts: Path) -> None:
        self._table = read_table(prompts / "triggers.toml")
        self.schema = object_schema(works={"enum": list(self._table["choices"])})

    def question(self, wish: str) -> Messages:
        system = Template(self._table["system"]).substitute(choices=", ".join(self._table["choices"]))
        shown = ((each, json.dumps({"works": works})) for each, works in self._table["examples"].items())
        return conversation(system, shown, wish)

    def when(self, works: str) -> When | None:
        choice = self._table["choices"].get(works)
        return When(**choice) if choice else None
