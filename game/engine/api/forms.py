"""The forms in which values reach the API, and how its methods are marked."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from game.engine import limits
from game.engine.records import Look
from game.engine.routes import tile_of
from game.engine.work import Work

F = TypeVar("F", bound=Callable[..., Any])

Who = str  # an entity: its id is what crosses
Coordinate = Annotated[float, Meta(ge=-limits.FARTHEST, le=limits.FARTHEST)]
Number = Annotated[float, Meta(ge=-limits.LARGEST, le=limits.LARGEST)]
Amount = Annotated[float, Meta(ge=0, le=limits.LARGEST)]
Where = str | tuple[Coordinate, Coordinate]
Name = Annotated[str, Meta(max_length=limits.NAME)]
Names = Annotated[list[Name], Meta(max_length=limits.CHOICES)]
Title = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Text = Annotated[str, Meta(max_length=limits.TEXT)]
Looks = Name | Look

SPELLED = {
    "Who": "Entity",
    "Where": "Entity | Tile",
    "Coordinate": "float",
    "Number": "float",
    "Amount": "float",
    "Name": "str",
    "Names": "list",
    "Title": "str",
    "Text": "str",
    "Looks": "str | dict",
    "Point": "Direction",
    "Value": "Any",
    "Proof": "dict",
    "Kind": "str",
    "Reach": "str",
    "Slot": "str",
    "Showing": "str",
    "Trigger": "str",
}
"""How each annotation is written for tools."""

RECORDED: set[str] = set()


def recorded(method: F) -> F:
    """The tool does not wait for this method, so it costs no trip out of the sandbox."""
    RECORDED.add(method.__name__)
    return method


def as_look(look: str | Look) -> Look:
    return Look(emoji=look) if isinstance(look, str) else look


class Part:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._world = work.world
        self._land = work.land

    def _spot(self, where: Where) -> tuple[str, int, int]:
        if isinstance(where, str):
            at = self._world.bearer(self._work.entity(where))
            return at.place, at.x, at.y
        return self._work.place(""), *tile_of(where)
