"""What an application lends to its tools."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ttc_lib.tool import Schema

DEFAULT_PRELUDE = """
import json

def plain(value):
    return sorted(value, key=repr) if isinstance(value, (set, frozenset)) else str(value)

def invoke(tool, payload, ask):
    result = tool(**payload)
    if result is None or isinstance(result, (str, int, float)):
        return result
    return json.loads(json.dumps(result, default=plain))
"""


@dataclass(frozen=True)
class HostApi:
    """The functions, types and calling convention that tools are written against."""

    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """Host functions that tools call by name. Their arguments and results cross as JSON."""
    stub: str = ""
    """`.pyi` text for vetting and for the model to read; derived from `functions` if empty."""
    injected: tuple[str, ...] = ()
    """Parameters that the host supplies. They are left out of a tool's schema."""
    schemas: Mapping[str, Schema] = field(default_factory=dict)
    """The JSON schema of each annotation that the host defines."""
    prelude: str = DEFAULT_PRELUDE
    """Sandbox-side source that defines `invoke(tool, payload, ask)`. Tools cannot see its globals."""
    clock: bool = False
    """Whether `datetime.now()` works. Without it, equal arguments and seeds give equal results."""

    def __post_init__(self) -> None:
        if not self.stub:
            stub = "\n".join(_declaration(name, function) for name, function in self.functions.items())
            object.__setattr__(self, "stub", stub)


def _declaration(name: str, function: Callable[..., Any]) -> str:
    signature = inspect.signature(function)
    # A default may be a secret, such as a key, and the stub is shown to the model.
    parameters = [
        p if p.default is p.empty else p.replace(default=...) for p in signature.parameters.values()
    ]
    heading = str(signature.replace(parameters=parameters)).replace("Ellipsis", "...").replace("typing.", "")
    summary = (inspect.getdoc(function) or "").partition("\n")[0]
    return f"def {name}{heading}: ..." + (f"  # {summary}" if summary else "")
