"""Building a wish, watching it forged, and wearing what comes of it. See docs/protocol.md."""

from typing import Literal

from game.protocol import Action, Look, Message


class Forging(Message, frozen=True):
    """A wish on its way. Once granted, its artifact comes as an action in the `offer` slot."""

    wish: str
    stage: Literal["waiting", "writing", "trying", "granted", "refused", "kept"]
    ahead: int = 0  # wishes before this one in the queue
    attempt: int = 0
    source: str = ""  # the code so far
    note: str = ""  # why the last attempt failed, or the wish waits, or was refused
    seconds: int = 0  # about how long until its turn; 0 if that is not known
    doing: str = ""  # a step of the forging that writes no code
    offered: bool = False  # refused, with offers: of what the library has, or to keep the wish
    passed: bool = False  # the last attempt worked, and this one is for a second opinion


class Word(Message, frozen=True):
    text: str  # joins the sentence after a space, unless it starts with punctuation
    label: str
    emoji: str
    next: str = ""  # the step that follows; none ends the sentence
    look: Look | None = None  # a better picture than the emoji
    artifact: str = ""  # the one that this word would have reforged


class Step(Message, frozen=True):
    question: str
    words: list[Word]
    optional: bool = False  # the sentence is whole without this step


class Words(Message, frozen=True):
    """The pictured words from which a wish is built, one step after another."""

    first: str
    steps: dict[str, Step]
    refusal: str = ""  # why a wish would be turned away now, so that none is built in vain


class Making(Message, frozen=True):
    """What a card tells of an artifact, beyond its action."""

    source: str
    when: str = ""  # if it works by itself
    replaces: str = ""  # of an offer: the name of the artifact that taking it would use up
    wished: bool = False  # so it can be reforged


class Charm(Message, frozen=True):
    """A wished law that the player holds. Its action cannot be performed."""

    action: Action
    when: str
    worn: bool


class Fired(Message, frozen=True):
    artifact_id: str
    message: str
