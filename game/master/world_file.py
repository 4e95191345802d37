"""Reading and writing a world file: CREATE TOOL and EXECUTE TOOL lines."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NoReturn

LARGEST_FILE = 4_000_000  # characters
LONGEST_LINE = 50_000
MOST_COMMANDS = 20_000
LONGEST_NAME = 64

_KEYS = {"CREATE": ("name", "description", "parameters"), "EXECUTE": ("name", "args")}
_JSON_KEYS = ("parameters", "args")
_COMMAND = re.compile(r"\s*(CREATE|EXECUTE)\s+TOOL\b", re.IGNORECASE)
_KEY = re.compile(r"\s*(\w+)\s*=\s*(.?)")
_END = re.compile(r"\s*(#.*)?$")
# An apostrophe ends a text only where another key, a comment or the end of the line follows it.
# One that is followed by "#1" or the like, in a text that is closed later, starts no comment.
_TEXT = re.compile(r"""(.*?)'(?=\s*$|\s+\w+\s*=\s*['"‘’“”]|\s*#\s|\s*#[^']*$)""")
_SEED = re.compile(r"^# seed: (\d{1,10})$", re.MULTILINE)
_CURLY = re.compile("[‘’“”]")


class WorldFileError(Exception):
    """A mistake in a world file. The message names its line."""


@dataclass(frozen=True)
class Command:
    line: int
    command: Literal["CREATE", "EXECUTE"]
    name: str
    description: str | None = None
    parameters: dict[str, Any] | None = None
    args: dict[str, Any] | None = None


def mistake(path: Path, line: int, problem: str) -> WorldFileError:
    return WorldFileError(f"{path.name}, line {line}: {problem}")


def line_of(command: Command) -> str:
    line = f"{command.command} TOOL name='{command.name}'"
    if command.description:  # a straight apostrophe can end a value
        line += " description='{}'".format(" ".join(command.description.replace("'", "’").split()))
    if command.args is not None:
        line += f" args='{json.dumps(command.args, ensure_ascii=False)}'"
    return line


def seed_of(path: Path) -> int | None:
    """The seed that the file asks for, in a comment such as `# seed: 7`."""
    found = _SEED.search(text_of(path))
    return int(found[1]) if found else None


def read(path: Path) -> list[Command]:
    commands: list[Command] = []
    for number, line in enumerate(text_of(path).split("\n"), 1):
        try:
            if len(line) > LONGEST_LINE:
                raise ValueError(f"it is longer than {LONGEST_LINE:,} characters. Split it into several.")
            if not _END.match(line):
                if len(commands) == MOST_COMMANDS:
                    raise ValueError(f"a world file has {MOST_COMMANDS:,} commands at most.")
                commands.append(_command(number, line))
        except ValueError as error:
            raise mistake(path, number, str(error)) from None
    return commands


def text_of(path: Path, most: int = LARGEST_FILE) -> str:
    """Of a world file or of a tool's source. No more is read than it takes to refuse one."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most + 1)
    except OSError as error:
        raise WorldFileError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise WorldFileError(f"{path.name} is not UTF-8 text. Save it again with that encoding.") from None
    if len(text) > most:
        raise WorldFileError(f"{path.name} is longer than its limit of {most:,} characters.")
    return text


def _command(number: int, line: str) -> Command:
    if not (start := _COMMAND.match(line)):
        raise ValueError("a line starts with CREATE TOOL, EXECUTE TOOL or #.")
    command, at = start[1].upper(), start.end()
    values: dict[str, Any] = {}
    while not _END.match(line, at):
        if not (found := _KEY.match(line, at)):
            raise ValueError(f"expected key='value' at column {at + 2}.")
        key = found[1].lower()
        if key not in _KEYS[command] or key in values:
            raise ValueError(
                f"{command} TOOL takes {', '.join(_KEYS[command])}, once each, and not this {key:.64}."
            )
        if found[2] != "'":
            _refuse(f"the value of {key} must be in 'single quotes'", found[2])
        values[key], at = (_json if key in _JSON_KEYS else _text)(key, line, found.end())
    name = values.pop("name", "").strip()
    if not (name.isascii() and name.isidentifier() and len(name) <= LONGEST_NAME):
        raise ValueError(f"name='…' must be given, in up to {LONGEST_NAME} ASCII letters, digits and _.")
    if command == "EXECUTE":
        return Command(number, "EXECUTE", name, args=values.get("args", {}))
    return Command(number, "CREATE", name, **values)


def _text(key: str, line: str, at: int) -> tuple[str, int]:
    if not (found := _TEXT.match(line, at)):
        _refuse(f"the value of {key} has no closing '", line[at:])
    return found[1], found.end()


def _json(key: str, line: str, at: int) -> tuple[dict[str, Any], int]:
    start = len(line) - len(line[at:].lstrip())
    try:
        value, end = json.JSONDecoder(parse_constant=_not_a_number).raw_decode(line, start)
    except json.JSONDecodeError as error:
        problem = error.msg.lower().removesuffix(" at")
        suspect = line[error.pos :][:2] + "".join(re.findall("[“”]", line[start:]))
        _refuse(f"{key} is not JSON ({problem} at column {error.colno})", suspect)
    except RecursionError:
        raise ValueError(f"{key} is nested too deeply.") from None
    if not isinstance(value, dict):
        raise ValueError(f"{key} must be a JSON object, in {{ and }}.")
    try:
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:
        raise ValueError(f"{key} holds a number that is too large, or half of a character.") from None
    rest = line[end:].lstrip()
    if not rest.startswith("'"):
        _refuse(f"{key} has no closing ' at column {end + 1}", rest[:1])
    return value, len(line) - len(rest) + 1


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number that JSON allows.")


def _refuse(problem: str, suspect: str) -> NoReturn:
    if curly := _CURLY.search(suspect):
        problem += f". It has the curly quote {curly[0]}, as word processors write: type a straight one"
    raise ValueError(f"{problem}.")
