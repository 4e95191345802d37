"""What every world takes from the first one: its tools, stats, kit, crafts and the laws of village life."""

from copy import deepcopy
from pathlib import Path
from typing import Any

from game.master import world_file
from game.master.genesis import find_sources
from game.master.world_file import Command, WorldFileError

Args = dict[str, Any]

FIRST_WORLD = "initial_prompt.txt"

_ITS_OWN = {"add_biome", "add_quest", "add_villager", "create_place", "define_creature"}
_SPOTS = {"at", "tile", "place", "corner", "through"}


def run(tool: str, /, **args: Any) -> Command:
    return Command(0, "EXECUTE", tool, args=args)


def create(tool: str, description: str | None = None) -> Command:
    return Command(0, "CREATE", tool, description)


class FirstWorld:
    def __init__(self, assets: Path) -> None:
        path = assets.parent / FIRST_WORLD
        self._path, self._commands = path, world_file.read(path)
        self._lines = [(command.name, command.args or {}) for command in self._commands]
        sources, upgrades = find_sources([assets / "tools"]), (assets / "upgrades").glob("*.txt")
        lines = [*self._commands, *(line for file in upgrades for line in world_file.read(file))]
        names = {line.name for line in lines if line.command == "CREATE"}
        self.tools = {
            name: file for name, file in sources.items() if name in names or file.parent.name == "creating"
        }
        """The source of every ready-made tool that a made world has."""

    def everywhere(self) -> list[Command]:
        """The lines that name no spot and no villager of the first world."""
        villagers = {args.get("name") for tool, args in self._lines if tool == "add_villager"} - {None}
        return [
            run(command.name, **args)
            for command in self._commands
            if (args := command.args) is not None and command.name not in _ITS_OWN
            if not _SPOTS & args.keys() and "place" not in (args.get("args") or ())
            if args.get("holder") not in villagers
        ]

    def args(self, name: str) -> Args:
        """A copy of the arguments of the first line that makes something of this name, or a goal's deed."""
        return deepcopy(self._line(name)[1])

    def line(self, name: str, /, **changes: Any) -> Command:
        return run(self._line(name)[0], **self.args(name) | changes)

    def _line(self, name: str) -> tuple[str, Args]:
        for tool, args in self._lines:
            if name in (args.get("name"), f"goal {args.get('deed')}"):
                return tool, args
        raise WorldFileError(f"{self._path.name} makes no {name}, which a new world borrows. Put it back.")
