"""What the window is handed, so that it can reach worlds without knowing how they are run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from game.protocol.friends import Nearby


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
    renew: Callable[[str], "Ticket | None"] | None = None
    """Given the last url, looks for the same world once the link has dropped. It blocks."""


class Launcher(Protocol):
    """`host` and `create` take seconds, so call them off the frame loop."""

    def worlds(self) -> list[SavedWorld]:
        """The saved worlds, last played first."""

    def discover(self) -> list[Nearby]:
        """The worlds seen so far. It never waits, so ask again."""

    def host(self, name: str | None) -> Ticket:
        """Host a saved world. With no name: the one last played, or a new one if there is none."""

    def create(self, theme: str | None = None) -> Ticket:
        """Make a new world and host it. With a theme, the Game Master makes it."""

    def join(self, address: str) -> Ticket:
        """A ticket for `HOST[:PORT]`, as the soul that was last played there."""

    def joined(self) -> str:
        """The address of the world that is joined, if one is."""

    def kiosk(self, address: str, as_host: bool = False) -> Ticket:
        """A guest's ticket of a kiosk's own. With no address the world is hosted, and mended if need be."""

    def clean_since(self) -> float | None:
        """When the clean copy of a kiosk's hosted world was made, if there is one."""

    def restore_clean(self) -> None:
        """Close that world, and put its clean copy in its place."""

    def keep_clean(self) -> None:
        """Close that world, and make it the clean copy."""

    def delete(self, name: str) -> None:
        """Remove a saved world for good."""

    def fault(self) -> str | None:
        """Why the hosted world has stopped by itself, if it has."""

    def stop(self) -> None:
        """Save and close the hosted world, if there is one. Raises LaunchError if that last save fails."""
