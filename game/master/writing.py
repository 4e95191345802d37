"""What the model is told when it writes a wished tool."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from game.master.proving import Setting
from ttc_lib import Failure, Prompt, ToolManager


def free_name(tools: ToolManager, title: str) -> str:
    base = re.sub(r"[^a-z]+", "_", title.lower()).strip("_")[:40] or "wish"
    return next(name for name in (f"{base}_{n}" for n in range(1, 10**6)) if name not in tools)


class Prompts:
    def __init__(
        self,
        tools: ToolManager,
        folder: Path,
        wish: str,
        name: str,
        setting: Setting,
        on_event: Callable[[str, str], None],
    ) -> None:
        self.tools, self.wish, self.name = tools, wish, name

    def __call__(self, failures: Sequence[Failure]) -> Prompt:
        messages = []
        for tool in self.tools.get_available_tools(self.wish, 4, ["powers"])[1:]:
            messages += [
                {"role": "user", "content": tool.description},
                {"role": "assistant", "content": f"```python\n{tool.source}```"},
            ]
        return Prompt(
            [*messages, {"role": "user", "content": self.wish}],
            f"```python\ndef {self.name}(world: World, user: Entity",
            temperature=0.5 * bool(failures),
        )
