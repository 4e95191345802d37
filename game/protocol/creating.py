"""A world that the Game Master is making, as its players watch it."""

from typing import Literal

from game.protocol import Message

FEED = "making"
LONGEST_THEME = 120

Sort = Literal[
    "tools", "tool", "land", "creature", "soul", "artifact", "law"
]  # "tools" is a ready-made shelf


class Made(Message, frozen=True):
    """One thing that has appeared. `how` says who made it: for a tool, it is the tool's label."""

    kind: Sort
    emoji: str
    name: str
    how: str
    detail: str = ""


class Making(Message, frozen=True):
    theme: str
    state: Literal["working", "waiting", "finished"]
    doing: str
    progress: float  # from 0 to 1
    made: tuple[Made, ...] = ()
    text: str = ""  # what the model has written of its present answer
    note: str = ""  # why the last try failed
