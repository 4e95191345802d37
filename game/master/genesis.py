"""Making a world by running its world file."""

import logging
from collections.abc import Sequence
from pathlib import Path

from game.engine.engine import Engine
from game.master import world_file
from game.master.world_file import Command
from ttc_lib import Tool, ToolError, ToolManager

READY_MADE = "ready-made"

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


def add_ready_made(tools: ToolManager, source: Path) -> Tool:
    """The name of its folder becomes its tag."""
    text = source.read_text(encoding="utf-8-sig")
    return tools.add_tool(text, name=source.stem, tags=[source.parent.name], how=READY_MADE)


def run_world_file(path: Path, engine: Engine, tools: ToolManager, ready_made: Path) -> None:
    """Raises WorldFileError at the first line that cannot be carried out."""
    sources = find_sources([path.parent / "tools", ready_made])
    for command in world_file.read(path):
        try:
            if command.command == "CREATE":
                _create(command, tools, sources.get(command.name), path)
            elif not (outcome := engine.execute(command.name, command.args or {})).success:
                raise ToolError(outcome.message)
        except (ToolError, OSError, UnicodeDecodeError) as error:
            raise world_file.mistake(path, command.line, str(error)) from None


def _create(command: Command, tools: ToolManager, source: Path | None, path: Path) -> None:
    if source:
        tool = add_ready_made(tools, source)
        named = (command.parameters or tool.parameters).get("properties", {}).keys()
        if (
            command.description not in (None, tool.description)
            or named != tool.parameters["properties"].keys()
        ):
            log.warning(
                "%s, line %d: %s is ready-made, and differs from the line. It takes (%s): %s",
                *(
                    path.name,
                    command.line,
                    tool.name,
                    ", ".join(tool.parameters["properties"]),
                    tool.description,
                ),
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


def _vetted(tool: Tool) -> None:
    """The file's own EXECUTE lines are such a tool's trial: if one fails, no world is made."""
