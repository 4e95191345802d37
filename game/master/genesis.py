"""Making a world by running its world file."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.engine.engine import Engine
from game.master import world_file
from game.master.world_file import Command, WorldFileError
from ttc_lib import Tool, ToolError, ToolManager
from ttc_lib.vetting import MAX_SOURCE

READY_MADE = "ready-made"
BARE_WORLD = "bare_world.txt"
MASTERS_TAG = "by the Game Master"
BY_A_MODEL = ("written", "composed", "reused")  # a source in a folder of such a name has that label

_JOIN_LAW = re.compile(r"""make_law\(.*?["']join["']""", re.DOTALL)

log = logging.getLogger(__name__)


def find_sources(folders: Sequence[Path]) -> dict[str, Path]:
    """Tool sources by name, one a file, in these folders or one level down. An earlier folder wins."""
    files = (
        file
        for folder in reversed(folders)
        for pattern in ("*/*.py", "*.py")
        for file in folder.glob(pattern)
    )
    return {file.stem: file for file in files}


def read_source(source: Path) -> str:
    try:
        return world_file.text_of(source, MAX_SOURCE)
    except WorldFileError as error:
        raise ToolError(str(error)) from None


def add_ready_made(tools: ToolManager, source: Path) -> Tool:
    """The name of its folder becomes its tag."""
    return tools.add_tool(read_source(source), name=source.stem, tags=[source.parent.name], how=READY_MADE)


def run_world_file(path: Path, engine: Engine, tools: ToolManager, ready_made: Path) -> None:
    """Raises WorldFileError at the first line that cannot be carried out."""
    sources = find_sources([path.parent / "tools", ready_made])
    commands = world_file.read(path)
    if not any(_makes_join_law(command, sources) for command in commands):
        bare = ready_made.parent / BARE_WORLD
        run_commands(bare, world_file.read(bare), engine, tools, find_sources([ready_made]))
    run_commands(path, commands, engine, tools, sources)
    if not engine.world.places:
        raise WorldFileError(f"{path.name} makes no place, so players would have nowhere to stand.")


def _makes_join_law(command: Command, sources: dict[str, Path]) -> bool:
    """It must be known before anything runs, so it is read from the arguments, or from a tool's source."""
    if command.command == "EXECUTE":
        return "join" in (command.args or {}).values()
    with suppress(ToolError):  # its own line will tell of it
        return command.name in sources and bool(_JOIN_LAW.search(read_source(sources[command.name])))
    return False


def run_commands(
    path: Path, commands: list[Command], engine: Engine, tools: ToolManager, sources: dict[str, Path]
) -> None:
    for command in commands:
        try:
            if command.command == "CREATE":
                _create(command, tools, sources.get(command.name), path)
            elif command.name not in tools:
                raise ToolError(f"{command.name} is run before any CREATE TOOL line has made it.")
            elif not (outcome := engine.execute(command.name, command.args or {})).success:
                raise ToolError(outcome.message)
        except ToolError as error:
            raise world_file.mistake(path, command.line, str(error)) from None


def _create(command: Command, tools: ToolManager, source: Path | None, path: Path) -> None:
    if source and source.parent.name in BY_A_MODEL:
        text, how = read_source(source), source.parent.name
        tools.add_tool(text, command.description, name=command.name, tags=[MASTERS_TAG], how=how)
    elif source:
        try:
            tool = add_ready_made(tools, source)
        except ToolError as error:
            raise ToolError(f"{source.name} cannot be used. {error}") from None
        if _differs(command, tool):
            said = f"{path.name}, line {command.line}: {tool.name} is ready-made, and differs from the line."
            log.warning(
                "%s It takes (%s): %s", said, ", ".join(tool.parameters["properties"]), tool.description
            )
    elif tools.model and command.description:
        tools.create_tool(
            command.name, command.description, parameters=command.parameters, reuse=False, trial=_vetted
        )
    else:
        raise ToolError(
            f"there is no source for {command.name}. Put it in tools/{command.name}.py beside this file, "
            "or give a description, and a --model to write it."
        )


def _differs(command: Command, tool: Tool) -> bool:
    named = (command.parameters or tool.parameters).get("properties", {}).keys()
    return (
        command.description not in (None, tool.description) or named != tool.parameters["properties"].keys()
    )


def _vetted(tool: Tool) -> None:
    """The file's own EXECUTE lines are such a tool's trial: if one fails, no world is made."""
