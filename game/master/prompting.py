"""The texts in assets/prompts, and conversations made from them."""

from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import Any

from game.master.tables import read_table

Messages = list[dict[str, str]]


class Texts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        wordings = read_table(folder / "wordings.toml")
        self.wishes: dict[str, list[dict[str, Any]]] = wordings["wishes"]
        self.looks: dict[str, str] = wordings["looks"]
        self.names: dict[str, list[str]] = wordings["names"]

    def filled(self, name: str, **values: str) -> str:
        return Template((self._folder / f"{name}.txt").read_text(encoding="utf-8")).substitute(values).strip()


def conversation(system: str, exchanges: Iterable[tuple[str, str]], question: str) -> Messages:
    """The question comes last and alone, so that a runner can keep all before it."""
    messages = [{"role": "system", "content": system}]
    for asked, answered in exchanges:
        messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": answered}]
    return [*messages, {"role": "user", "content": question}]


def object_schema(**properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
