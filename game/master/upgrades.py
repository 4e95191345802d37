"""Giving a saved world the ready-made tools that are new, or newer, since it was made.

Each file in assets/upgrades is a world file. CREATE keeps a tool up to date, and EXECUTE runs once in a
world's life. A line `# needs: NAME…` keeps the file to worlds that have those tools; a new world gets the
same from its own world file, so there such a file's EXECUTE lines count as done.
"""

import hashlib
import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from game.engine.engine import Engine
from game.engine.records import Binding, Later
from game.master import world_file
from game.master.genesis import READY_MADE, add_ready_made, find_sources, read_source
from game.master.world_file import Command, WorldFileError
from ttc_lib import Tool, ToolError, ToolManager

_NEEDS = re.compile(r"^# needs:(.*)$", re.MULTILINE)

log = logging.getLogger(__name__)


class Upgrades:
    def __init__(self, engine: Engine, tools: ToolManager, assets: Path) -> None:
        self._engine, self._tools = engine, tools
        self._sources = find_sources([assets / "tools"])
        self._needs = {
            path: " ".join(_NEEDS.findall(path.read_text(encoding="utf-8"))).split()
            for path in sorted((assets / "upgrades").glob("*.txt"))
        }

    def stock(self) -> None:
        """Add the tools that every world has. It needs no world yet."""
        for path, needs in self._needs.items():
            for command in [] if needs else world_file.read(path):
                if command.command == "CREATE" and command.name not in self._tools:
                    self._renew(command.name)

    def catch_up(self, done: set[str], *, new: bool, bare: bool = False) -> None:
        """Add to `done` each line that has run. A file that fails is taken up again at the next opening."""
        for path, needs in self._needs.items():
            try:
                commands = world_file.read(path)
                if new and needs:
                    done.update(mark for _, mark in _marked(path, commands) if mark)
                elif not bare and all(name in self._tools for name in needs):
                    self._run(path, commands, done)
            except WorldFileError as error:
                log.warning("This world goes without part of an upgrade. %s", error)

    def _run(self, path: Path, commands: list[Command], done: set[str]) -> None:
        for command, mark in _marked(path, commands):
            try:
                if command.command == "CREATE":
                    self._renew(command.name)
                elif mark not in done:
                    if not (outcome := self._engine.execute(command.name, command.args or {})).success:
                        raise ToolError(outcome.message)
                    done.add(mark)
            except ToolError as error:
                raise world_file.mistake(path, command.line, str(error)) from None

    def _renew(self, name: str) -> None:
        if (source := self._sources.get(name)) is None:
            raise ToolError(f"there is no ready-made source for {name}.")
        versions = self._tools.versions(name) if name in self._tools else []
        if versions and not _is_shipped(versions[-1], source):
            return
        if not versions or versions[-1].source != read_source(source):
            versions.append(add_ready_made(self._tools, source))
        # Even if no version was added now: a kill may have come between adding one and saving the world.
        if older := {tool.version for tool in versions[:-1] if _is_shipped(tool, source)}:
            self._rebind(versions[-1], older)

    def _rebind(self, tool: Tool, older: set[int]) -> None:
        def is_behind(binding: Binding) -> bool:
            if binding.tool != tool.name or binding.version not in older or binding.proof:
                return False
            return binding.args.keys() <= set(tool.parameters["properties"])

        world = self._engine.world
        with self._engine.upkeep():
            for entity in list(world.entities.values()):
                if entity.binding and is_behind(entity.binding):
                    world.update(entity.id, binding=replace(entity.binding, version=tool.version))
            for key, timer in list(world.timers.items()):
                if isinstance(timer, Later) and is_behind(timer.binding):
                    binding = replace(timer.binding, version=tool.version)
                    world.timers.put(key, replace(timer, binding=binding))


def _is_shipped(tool: Tool, source: Path) -> bool:
    """A world file's own tools are ready-made too, but they are tagged with a folder of their own."""
    return tool.how == READY_MADE and source.parent.name in tool.tags


def _marked(path: Path, commands: list[Command]) -> Iterator[tuple[Command, str]]:
    """An EXECUTE is known by what it does and not by its place, so lines may be added anywhere."""
    for command in commands:
        digest = hashlib.sha256(json.dumps(command.args, sort_keys=True).encode()).hexdigest()[:8]
        yield command, f"{path.stem}/{command.name}/{digest}" if command.command == "EXECUTE" else ""
