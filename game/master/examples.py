"""The model's worked examples: the world's own powers, each beside a wish that it would grant."""

import ast
from dataclasses import dataclass, replace
from typing import Any

from game.engine.records import Effect
from game.master.prompting import Texts
from game.master.proving import SCENES, ProvingGround, Setting
from game.master.shortening import shortened
from ttc_lib import Tool, ToolManager

TAG = "powers"
SEARCHED = 40
CHAINING = {"make_law", "make_artifact", "later", "run"}


@dataclass(frozen=True)
class Example:
    wish: str
    tool: Tool  # shortened, with the wish's arguments written in
    effects: list[Effect]

    @property
    def intricate(self) -> bool:
        """It runs other tools. A small model that is shown one without need invents the like."""
        return any(
            isinstance(n, ast.Attribute) and n.attr in CHAINING for n in ast.walk(ast.parse(self.tool.source))
        )


class Examples:
    def __init__(self, tools: ToolManager, ground: ProvingGround, texts: Texts) -> None:
        self._tools, self._ground, self._texts = tools, ground, texts
        self._known: dict[Tool, list[Example]] = {}

    def all(self, setting: Setting) -> list[Example]:
        """In a fixed order, so that a prompt that lists them is read only once."""
        order = {name: index for index, name in enumerate(self._texts.wishes)}
        names = sorted(
            (tool.name for tool in self._tools.list_tools([TAG])), key=lambda n: order.get(n, len(order))
        )
        return [example for tool in self._tools.offerable(names) for example in self._of(tool, setting)]

    def nearest(self, wish: str, setting: Setting) -> list[Example]:
        """The examples of the powers that suit the wish, the best first."""
        self._teach_search()
        found = self._tools.get_available_tools(wish, SEARCHED, [TAG])[1:]
        examples = [example for tool in found for example in self._of(tool, setting)]
        return [example for rank, example in enumerate(examples) if rank == 0 or not example.intricate]

    def _teach_search(self) -> None:
        served = self._tools.served_requests()
        for name, wordings in self._texts.wishes.items():
            if name not in served and name in self._tools:
                for wording in wordings:
                    self._tools.log_call(name, True, wording["wish"])

    def _of(self, tool: Tool, setting: Setting) -> list[Example]:
        """An example that fails in this world, which may lack its stats, would mislead."""
        if tool not in self._known:
            self._known[tool] = []
            wordings: list[dict[str, Any]] = self._texts.wishes.get(tool.name, [{"wish": tool.description}])
            for wording in wordings:
                short = replace(tool, source=shortened(tool, wording))
                trials = [self._ground.run(short, setting, scene) for scene in SCENES]
                if not any(trial.outcome.failed for trial in trials):
                    effects = [effect for trial in trials for effect in trial.effects]
                    self._known[tool].append(Example(wording["wish"], short, effects))
        return self._known[tool]
