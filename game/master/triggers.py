"""When a wished artifact acts by itself, rather than at a tap."""

from dataclasses import dataclass

from game.engine.records import Trigger


@dataclass(frozen=True)
class When:
    """The trigger of a law that its player holds."""

    trigger: Trigger
    about: str
    seconds: float
    sentence: str  # such as "Whenever you lose hp"
    while_held: bool = False  # it fires again just as its boosts end
