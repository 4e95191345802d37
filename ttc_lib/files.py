"""Tools as plain Python files, with what the source does not say in a comment on the first line."""

import json
from dataclasses import replace
from pathlib import Path

from ttc_lib.arguments import checked_schema, refined
from ttc_lib.errors import ToolError
from ttc_lib.library import MAX_DESCRIPTION, tag_tuple
from ttc_lib.making.checks import check_examples
from ttc_lib.making.order import checked_examples
from ttc_lib.sandbox import Sandbox
from ttc_lib.tool import Tool
from ttc_lib.vetting import Vetter, checked_text

FORMAT = 1
MARK = "# ttc_lib: "
MAX_BYTES = 1 << 20


def write_tool(tool: Tool, folder: Path, vetter: Vetter) -> Path:
    path = folder / f"{vetter.checked_name(tool.name)}.py"  # a shared library may hold any name
    facts = {key: getattr(tool, key) for key in ("name", "description", "tags", "parameters", "examples")}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{MARK}{json.dumps({'format': FORMAT, **facts})}\n{tool.source}", encoding="utf-8")
    except OSError as error:
        raise ToolError(f"Could not write {path}: {error}.") from None
    return path


def read_tools(path: Path, vetter: Vetter, sandbox: Sandbox) -> list[Tool]:
    tools = []
    for file in sorted(path.glob("*.py")) if path.is_dir() else [path]:
        try:
            tools.append(_read_tool(file, vetter, sandbox))
        except (ToolError, OSError, ValueError, TypeError) as error:
            raise ToolError(f"Nothing was imported. {file}: {error}") from None
    return tools


def _read_tool(file: Path, vetter: Vetter, sandbox: Sandbox) -> Tool:
    if file.stat().st_size > MAX_BYTES:
        raise ToolError(f"A tool's file may have {MAX_BYTES:,} bytes at most.")
    source, facts = file.read_text(encoding="utf-8-sig"), {}
    if source.startswith(MARK):
        first_line, _, source = source.partition("\n")
        facts = dict(json.loads(first_line.removeprefix(MARK)))
    if facts.get("format", FORMAT) > FORMAT:
        raise ToolError("It comes from a newer release. Upgrade to import it.")
    tool = vetter.vet(source, facts.get("name"))
    examples = checked_examples(facts.get("examples"))
    tool = replace(
        tool,
        description=checked_text(
            facts.get("description", tool.description), "Its description", MAX_DESCRIPTION
        ),
        parameters=refined(tool.parameters, checked_schema(facts.get("parameters", tool.parameters))),
        tags=tag_tuple(facts.get("tags", ())),
        examples=examples,
        how="imported",
        checked_by="examples" if examples else tool.checked_by,
    )
    check_examples(sandbox, tool, examples)
    return tool
