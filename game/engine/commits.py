"""What the engine tells its listeners, and the one who asked."""

from typing import Any

from msgspec import Struct

from game.engine.records import Entity, Event
from game.engine.world import Changes


class Use(Struct, frozen=True):
    """`artifact` is empty for a timer and for the Game Master's own uses."""

    user: str
    tool: str
    artifact: str = ""
    args: dict[str, Any] = {}
    entities: tuple[str, ...] = ()  # those among the arguments


class Outcome(Struct, frozen=True):
    success: bool
    message: str
    failed: bool = False  # the tool was at fault, rather than refused


class Commit(Struct, frozen=True):
    """Changes that were kept. With no `use`, the engine made them: a step, a drift, an ending."""

    changes: Changes
    entities: list[tuple[Entity | None, Entity | None]]  # before and after
    events: list[Event]
    use: Use | None = None
    cause: str = ""
    paid: dict[str, float] = {}
