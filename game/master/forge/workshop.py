"""What the forge is asked for, and what all of its work shares."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.master.forge.drafting import Drafter
from game.master.forge.examples import Examples
from game.master.forge.letter import Letter
from game.master.forge.mending import Mender
from game.master.forge.shortening import workings
from game.master.forge.steps import Steps
from game.master.forge.triggers import Triggers, When
from game.master.likeness import Likeness
from game.master.prompting import Texts
from game.master.proving import ProvingGround, Setting
from game.master.tables import read_table
from game.master.well import words
from ttc_lib import Tool, ToolManager

PRIORITY = 10  # a player's wish comes before all other work of the model


@dataclass(frozen=True)
class Order:
    wish: str
    setting: Setting
    cancel: threading.Event
    on_event: Callable[[str, str], None] = lambda kind, text: None
    base: Tool | None = None  # to be reforged
    base_wish: str = ""  # the wish that made it
    again: int = 0  # how often what was made for this wish has been turned down
    priority: int = PRIORITY
    wisher: str = ""  # a name for the codex

    @property
    def whole_wish(self) -> str:
        whole = f"{self.base_wish.rstrip('.')}, and now {self.wish}" if self.base_wish else self.wish
        return " ".join(whole.split())


class Workshop:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        prompts, table = assets / "prompts", assets / "words.toml"
        self.tools, self.ground, self.likeness = tools, ProvingGround(tools), Likeness(tools)
        self.pictures, self.spoken = words.pictures(table), words.spoken(table)
        self.texts, self.examples = Texts(prompts), Examples(prompts, self.likeness)
        self.steps, self.triggers = Steps(prompts, self.spoken), Triggers(prompts)
        self.letter = Letter(prompts, self.spoken)
        self._creatures = set(read_table(assets / "pictures.toml")["creatures"])
        self._worked: tuple[Setting | None, set[str]] = None, set()

    def drafter(self, name: str, wish: str, setting: Setting, when: When | None) -> Drafter:
        held = when is not None and when.while_held
        return Drafter(name, wish, Mender(setting, self.spoken, self.likeness.nearest, self._creatures, held))

    def is_copy(self, tool: Tool, setting: Setting) -> bool:
        """A model that only copied a worked example has reused it, and is not credited with writing it."""
        if self._worked[0] != setting:
            drafter = Drafter(
                "example", "", Mender(setting, self.spoken, lambda name, _: name, self._creatures)
            )
            sources = (drafter.source(example.code) for example in self.examples.all())
            self._worked = setting, {workings(replace(tool, name="example", source=s)) for s in sources}
        return workings(tool) in self._worked[1]
