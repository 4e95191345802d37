"""What a part of the game is handed when a world is hosted, so that it can join in."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from game.host.options import Options
from game.host.realm import Realm
from game.server.server import Server
from game.server.topics import Command


@dataclass
class Venue:
    realm: Realm
    server: Server
    options: Options
    cleanup: AsyncExitStack
    """Unwound once the guests have gone, and before the realm is closed."""
    each_tick: list[Callable[[], object]] = field(default_factory=list)
    """Called twenty times a second on the world's thread. Players wait while one runs."""
    each_beat: list[Callable[[], object]] = field(default_factory=list)
    """Likewise, up to a hundred times a second, for work that comes in many small pieces."""

    @property
    def commands(self) -> dict[str, Command]:
        return self.server.topics.commands
