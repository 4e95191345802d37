"""The parts of a hosted world. Each adds its commands, feeds and work to the venue before anyone joins."""

from collections.abc import Callable

from game.host.parts import codex, creating, directing, friends, kiosks, minds, saving, waking, wishing
from game.host.venue import Venue

PARTS: list[Callable[[Venue], None]] = [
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
