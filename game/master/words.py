"""The words from which a wish is built by touch. They grow with the world's stats and terrains."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from game.engine.records import Terrain
from game.engine.world import World
from game.master.proving import Setting
from game.protocol.wishing import Step, Word, Words

_PATTERNS = {
    "water": "🌊",
    "sand": "🏖️",
    "cobble": "🪨",
    "cracks": "🧊",
    "snow": "❄️",
    "planks": "🪵",
    "bricks": "🧱",
}


def offered_words(world: World, path: Path) -> Words:
    table, setting = _read(path), Setting.of(world)
    steps = {
        name: Step(
            step["question"],
            [w for row in step["words"] for w in _filled(row, setting)],
            step.get("optional", False),
        )
        for name, step in table["steps"].items()
    }
    return Words(table["first"], steps)


def pictures(path: Path) -> dict[str, str]:
    """The emoji of each word with which a wish can start."""
    table = _read(path)
    return {text: emoji for text, _, emoji, _ in table["steps"][table["first"]]["words"]}


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _filled(row: list[str], setting: Setting) -> Iterator[Word]:
    text, label, emoji, following = row
    icons = {"": emoji}
    if "{stat}" in text:
        icons = {
            name: stat.icon or "✨"
            for name, stat in setting.wishable_stats().items()
            if stat.show != "hidden"
        }
    elif "{terrain}" in text:
        icons = {name: _icon(terrain) for name, terrain in setting.wishable_terrains().items()}
    for name, icon in icons.items():
        spoken = dict.fromkeys(("stat", "terrain"), name.replace("_", " "))
        yield Word(text.format_map(spoken), label.format_map(spoken).capitalize(), icon, following)


def _icon(terrain: Terrain) -> str:
    return _PATTERNS.get(terrain.pattern) or next((look.emoji for look in terrain.scenery), "🟫")
