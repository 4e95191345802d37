"""The parts of a hosted world. Each adds its commands, feeds and work to the venue before anyone joins."""

from collections.abc import Callable

from game.host import living
from game.host.venue import Venue

PARTS: list[Callable[[Venue], None]] = [
    living.attach,
]
