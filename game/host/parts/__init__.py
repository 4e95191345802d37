"""The parts of a hosted world. Each adds its commands, feeds and work to the venue before anyone joins."""

from collections.abc import Callable

from game.host.parts import codex, creating, directing, friends, kiosks, minds, saving, sleep, waking, wishing
from game.host.venue import Venue

PARTS: list[Callable[[Venue], None]] = [
    sleep.attach,  # first, so that it can come between one wish and the next
    minds.attach,
    wishing.attach,
    waking.attach,
    codex.attach,
    directing.attach,
    creating.attach,
    saving.attach,
    friends.attach,
    kiosks.attach,
]
