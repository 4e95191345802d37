"""What the engine tells its listeners, and the one who asked."""

from dataclasses import dataclass, field
from typing import Any

from game.engine.records import Entity, Event
from game.engine.world import Changes


@dataclass(frozen=True)
class Use:
    """`artifact` is empty for a timer and for the Game Master's own uses."""

    user: str
    tool: str
    artifact: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    entities: tuple[str, ...] = ()  # those among the arguments


@dataclass(frozen=True)
class Outcome:
    success: bool
    message: str
    failed: bool = False  # the tool was at fault, rather than refused


@dataclass(frozen=True)
class Commit:
    """Changes that were kept. With no `use`, the engine made them: a step, a drift, an ending."""

    changes: Changes
    entities: list[tuple[Entity | None, Entity | None]]  # before and after
    events: list[Event]
    use: Use | None = None
    cause: str = ""
    paid: dict[str, float] = field(default_factory=dict)
