"""Whether the world is being saved."""

from game.protocol import Message

FEED = "saving"


class Saving(Message, frozen=True):
    paused: str = ""  # why nothing can be saved for now; empty while all is well
