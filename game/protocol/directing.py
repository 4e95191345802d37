"""The director: its banners, and the host's instructions."""

from typing import Literal

from game.protocol import Message
from game.protocol.wishing import Words

BANNER, DIRECTION = "banner", "direction"
LONGEST_INSTRUCTION = 200


class Banner(Message, frozen=True):
    emoji: str
    title: str
    text: str  # what was done
    because: str = ""  # what the player did
    words: str = ""  # what the Game Master said


class Direction(Message, frozen=True):
    """How an instruction is getting on."""

    instruction: str
    stage: Literal["waiting", "thinking", "done", "refused"]
    answer: str = ""


class Desk(Message, frozen=True):
    """What the host needs in order to direct."""

    resting: bool
    words: Words
