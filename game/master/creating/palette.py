"""All that the model may choose from, and the words in which it is asked."""

from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from game.master.tables import read_table

Role = Literal["blow", "rider", "power", "mend", "help", "gift"]


class Deed(Struct, frozen=True):
    """assets/prompts/creating.toml explains the fields."""

    role: Role
    task: str
    effects: tuple[tuple[str, str, str, str, float], ...]
    tool: str
    args: dict[str, Any] = {}
    gap: int = 0


class Palette:
    def __init__(self, assets: Path) -> None:
        texts = read_table(assets / "prompts" / "creating.toml")
        self.asks: dict[str, dict[str, Any]] = texts["asks"]
        self.writing: dict[str, Any] = texts["writing"]
        self.deeds = msgspec.convert(texts["deeds"], dict[str, Deed])
        self.pictures: dict[str, dict[str, str]] = read_table(assets / "pictures.toml")
        self.colors = self.pictures["colors"]

    def deeds_of(self, *roles: Role) -> list[str]:
        return [name for name, deed in self.deeds.items() if deed.role in roles]


def mixed(color: str, other: str, share: float) -> str:
    """A colour, moved that share of the way to another."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()
