"""What the window is handed, so that it can reach worlds without knowing how they are run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol


class LaunchError(Exception):
    """A world could not be opened or joined. The message is for the player."""


class DamagedSave(LaunchError):
    """A saved world is damaged, and has a good backup. `restore` goes back to that, and hosts it."""

    def __init__(self, message: str, name: str, backup: float, restore: Callable[[], "Ticket"]) -> None:
        super().__init__(message)
        self.name, self.backup, self.restore = name, backup, restore


@dataclass(frozen=True)
class SavedWorld:
    name: str
    played: float  # seconds since the epoch


@dataclass(frozen=True)
class Ticket:
    """How to connect to a world. Pass each resume token that the server sends to `remember`."""

    url: str
    token: str
    remember: Callable[[str], None]
    code: str = ""
    arrival: dict[str, Any] = field(default_factory=dict)  # for `auth`


class Launcher(Protocol):
    """`host` and `create` take seconds, so call them off the frame loop."""

    def worlds(self) -> list[SavedWorld]:
        """The saved worlds, last played first."""

    def discover(self) -> list[str]:
        """The addresses at which a world may be joined."""

    def host(self, name: str | None) -> Ticket:
        """Host a saved world. With no name: the one last played, or a new one if there is none."""

    def create(self, theme: str | None = None) -> Ticket:
        """Make a new world and host it. With a theme, the Game Master makes it."""

    def join(self, address: str) -> Ticket:
        """A ticket for `HOST[:PORT]`, as the soul that was last played there."""

    def delete(self, name: str) -> None:
        """Remove a saved world for good."""

    def fault(self) -> str | None:
        """Why the hosted world has stopped by itself, if it has."""

    def stop(self) -> None:
        """Save and close the hosted world, if there is one."""
