"""Souls as they are listed and read: villagers to take over, and the minds that a host oversees."""
# ruff: noqa: RUF012 (msgspec gives each message its own empty list or dict)

from game.protocol import Look, Message


class Villager(Message, frozen=True):
    """A soul that a player may take over."""

    id: str
    name: str
    look: Look
    traits: list[str] = []
    history: str = ""


class Neighbour(Message, frozen=True):
    id: str
    name: str
    look: Look
    player: bool = False
    likes: dict[str, float] = {}  # other neighbours by id, from -1 to 1


class Opinion(Message, frozen=True):
    id: str
    name: str
    liking: float  # from -1 to 1


class Entry(Message, frozen=True):
    """A line of the chronicle, or a memory."""

    time: float
    text: str
    soul: str = ""  # whom a line is about
    importance: float = 0.0  # of a memory


class Report(Message, frozen=True):
    """What goes on in a soul's mind."""

    id: str
    name: str
    traits: list[str] = []
    history: str = ""
    goal: str = ""
    why: list[str] = []
    needs: dict[str, float] = {}
    opinions: list[Opinion] = []
    memories: list[Entry] = []
    free: bool = False  # a player may take it over
