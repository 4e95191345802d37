"""The Game Master's sleep, as its host meets it. Other players see only the `MasterState`."""

from typing import Annotated, Literal

from msgspec import Meta

from game.protocol import Message

FEED = "bedtime"
LENGTHS = (15, 45, 120)  # the minutes of training that a host is offered
MOST_LOSSES = 240

Stage = Literal["awake", "planning", "planned", "declined", "exporting", "drowsy", "sleeping"]
Count = Annotated[int, Meta(ge=0, le=10**15)]
Amount = Annotated[float, Meta(ge=0, le=10**10)]


class SleepPlan(Message, frozen=True):
    """What a sleep would train, and about what that takes. Sizes are in bytes."""

    weights: str
    lessons: Count
    own_tools: Count  # those of this world that the lessons are made from
    questions: Count
    download: Count
    memory: Count
    disk: Count
    minutes: Amount  # of training
    where: str  # "2 cores", "the GPU"
    passes: Amount  # how often there is time to go through the lessons
    exam_minutes: Amount = 0.0  # after the training


class Bedtime(Message, frozen=True):
    """For the host alone."""

    stage: Stage = "awake"
    part: str = ""  # of the sleep, such as "training"
    plan: SleepPlan | None = None
    why: str = ""  # it was declined, or failed
    exported: str = ""  # the file to which the lessons have just been written
    minutes: Amount = LENGTHS[1]  # the most that it may learn for
    by_itself: bool = False
    reported: bool = False  # there is a waking report
    unread: bool = False
    before: str = ""  # the model that the present one was before it slept


class Marked(Message, frozen=True):
    """One request of the exam, and whether each model's tool for it passed its trials."""

    request: str
    old: bool
    new: bool


class WakingReport(Message, frozen=True):
    adopted: bool
    model: str  # the new one if it was adopted, or else the old
    old_model: str
    old_score: Count
    new_score: Count
    exam: tuple[Marked, ...]
    lessons: dict[str, Count]  # by origin
    tools: tuple[str, ...]  # this world's own, that it was taught
    losses: Annotated[tuple[Amount, ...], Meta(max_length=MOST_LOSSES)]  # each the mean of some steps
    steps: Count
    weights: str
    seconds: Amount
    training_seconds: Amount
    ended: Amount  # in seconds since the epoch
    world: str
