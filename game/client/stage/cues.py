"""Which sound goes with what is seen."""

from typing import NamedTuple

from game.client.motion import Point
from game.client.sound.sounds import FOR_TOOLS, VOICES
from game.protocol import Event

_OF_EFFECT = {
    "beam": "zap",
    "bolt": "zap",
    "slash": "whoosh",
    "burst": "pop",
    "ring": "magic",
    "sparkle": "chime",
    "rise": "gain",
    "warn": "warning",
}


class Cue(NamedTuple):
    name: str
    at: Point
    loudness: float = 1.0


def sound_of(event: Event) -> str:
    """A model may name any sound, and one that is not known is a chime."""
    match event.kind:
        case "sound":
            return event.effect if event.effect in FOR_TOOLS else "chime"
        case "show":
            return _OF_EFFECT.get(event.effect, "chime")
        case "say":
            return f"voice {sum(map(ord, event.source)) % VOICES}"
    return ""
