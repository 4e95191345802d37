"""What the model says that an artifact will do, asked apart from its code."""

import threading
from dataclasses import dataclass
from pathlib import Path

from game.engine.records import Effect
from game.master.proving import Setting
from ttc_lib import Model, ToolError


@dataclass(frozen=True)
class Claims:
    name: str
    emoji: str

    def check(self, effects: list[Effect]) -> None:
        if not effects:
            raise ToolError("It did nothing in its trials.")


def ask_claims(model: Model, wish: str, setting: Setting, prompts: Path, cancel: threading.Event) -> Claims:
    schema = {
        "type": "object",
        "properties": {"name": {"type": "string"}, "emoji": {"type": "string"}},
        "required": ["name", "emoji"],
    }
    data = model.chat(
        [{"role": "user", "content": f"Give a name and an emoji for: {wish}"}], schema=schema, cancel=cancel
    ).data
    return Claims(data["name"][:40], data["emoji"][:8])
