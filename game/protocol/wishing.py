"""Building a wish, and watching it forged."""

from typing import Literal

from game.protocol import Message


class Forging(Message, frozen=True):
    """A wish on its way. Once granted, its artifact comes as an action in the `offer` slot."""

    wish: str
    stage: Literal["waiting", "writing", "trying", "granted", "refused"]
    ahead: int = 0  # wishes before this one in the queue
    attempt: int = 0
    source: str = ""  # the code so far
    note: str = ""  # why the last attempt failed, or the wish was refused


class Word(Message, frozen=True):
    text: str  # joins the sentence after a space, unless it starts with punctuation
    label: str
    emoji: str
    next: str = ""  # the step that follows; none ends the sentence


class Step(Message, frozen=True):
    question: str
    words: list[Word]
    optional: bool = False  # the sentence is whole without this step


class Words(Message, frozen=True):
    """The pictured words from which a wish is built, one step after another."""

    first: str
    steps: dict[str, Step]
