"""What the engine is handed in order to run tools."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class Code:
    """One version of a tool."""

    name: str
    version: int
    source: str
    description: str
    parameters: dict[str, Any]  # a JSON schema, without `world` and `user`
    takes: tuple[str, ...]  # which of those two it takes
    how: str
    stateless: bool  # its module holds nothing that a call could change
    simple: bool  # this and the next as foresight.py tells them
    reads_user: bool


class Toolbox(Protocol):
    """Both methods raise `Failure`."""

    def find(self, name: str, version: int | None = None) -> Code: ...

    def run(self, code: Code, payload: Any, seed: int, ask: Callable[[Any], Any], seconds: float) -> Any:
        """Call `invoke` of prelude.PRELUDE in the sandbox. What `ask` raises passes through."""
