"""The API as text: a type stub for vetting, and signatures for models and for the docs."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from game.engine.api import PARTS
from game.engine.api.forms import SPELLED

METHODS: dict[str, Callable[..., Any]] = {
    name: method for part in PARTS for name, method in vars(part).items() if not name.startswith("_")
}

_TYPES = """from typing import Any, Sequence

Entity = dict[str, Any]
Tile = Sequence[Any]
Direction = Sequence[Any]
Wish = str
"""


def signature(name: str, *, typed: bool = True) -> str:
    """`name(parameters) -> result`, in the words that tools use."""
    found = inspect.signature(METHODS[name])
    parameters = []
    for parameter in list(found.parameters.values())[1:]:
        text = "**" * (parameter.kind is parameter.VAR_KEYWORD) + parameter.name
        if typed:
            text += f": {_spelled(parameter.annotation)}"
        if parameter.default is not parameter.empty:
            text += (" = " if typed else "=") + repr(parameter.default).replace("'", '"')
        parameters.append(text)
    return f"{name}({', '.join(parameters)})" + (f" -> {_spelled(found.return_annotation)}" if typed else "")


def summary(name: str) -> str:
    return (inspect.getdoc(METHODS[name]) or "").partition("\n")[0]


def stub() -> str:
    methods = (f"    def {signature(name).replace('(', '(self, ', 1)}: ..." for name in METHODS)
    return "\n".join([_TYPES, "class World:", *methods, ""])


def markdown() -> str:
    lines = []
    for part in PARTS:
        lines += [f"## {part.__doc__}", ""]
        for name in (name for name in METHODS if name in vars(part)):
            lines += [f"`world.{signature(name)}`", "", inspect.getdoc(METHODS[name]) or "", ""]
    return "\n".join(lines)


def _spelled(annotation: str) -> str:
    annotation = re.sub(r"tuple\[[^]]*]", "Sequence[Any]", annotation)
    annotation = re.sub(r"\b(dict|list)\[(Name|Looks)[^]]*]", r"\1", annotation)
    return re.sub(r"\w+", lambda word: SPELLED.get(word[0], word[0]), annotation)
