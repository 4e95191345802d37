"""The parts of a hosted world. Each adds its commands, feeds and work to the venue before anyone joins."""

from collections.abc import Callable

from game.host import browsing, creating, directing, friends, kiosks, living, saving, tending, wishing
from game.host.venue import Venue

PARTS: list[Callable[[Venue], None]] = [
    living.attach,
    wishing.attach,
    tending.attach,
    browsing.attach,
    directing.attach,
    creating.attach,
    saving.attach,
    friends.attach,
    kiosks.attach,
]
