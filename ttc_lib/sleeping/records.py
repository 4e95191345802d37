"""What a sleep says of itself: beforehand, as it goes, and on waking."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ttc_lib.errors import ToolError

# A rough share of the whole for each stage, in their order.
STAGES = {
    "downloading": 0.03,
    "preparing": 0.01,
    "training": 0.78,
    "converting": 0.02,
    "examining the old": 0.11,
    "examining the new": 0.05,
}


@dataclass(frozen=True)
class Plan:
    """What a sleep would train, and what that takes. Sizes are in bytes, and all figures are estimates."""

    model: str
    weights: str
    """The repository or folder of the trainable weights."""
    parameters: int
    lessons: int
    questions: int
    download: int
    memory: int
    disk: int
    minutes: float
    """Of training, which never takes longer than was allowed."""
    device: str
    """One of cpu, cuda and mps."""
    threads: int
    passes: float = 1.0
    """How often training goes through the lessons. Below 1, time runs out first."""
    exam_minutes: float = 0.0
    """After the training. It is the roughest figure, since it depends on what the questions ask."""

    def __str__(self) -> str:
        where = _counted(self.threads, "core") if self.device == "cpu" else "the GPU"
        download = f"a download of {self.download / 1e9:.1f} GB" if self.download else "no download"
        share = f"{self.passes:.0%} of " if self.passes < 0.95 else ""
        return (
            f"Train {self.weights} on {share}{_counted(self.lessons, 'lesson')} for about "
            f"{_minutes(self.minutes)} on {where}, then ask the old and the new model "
            f"{_counted(self.questions, 'question')}, for roughly {_minutes(self.exam_minutes)} more. "
            f"It needs {download}, {self.memory / 1e9:.1f} GB of memory and {self.disk / 1e9:.1f} GB of disk."
        )


@dataclass(frozen=True)
class Progress:
    """`done` of `total` counts within the stage. The last two are known only in training."""

    stage: str
    done: int
    total: int
    loss: float | None = None
    seconds_left: float | None = None

    @property
    def fraction(self) -> float:
        """Of the whole sleep, from 0 to 1."""
        before = sum(list(STAGES.values())[: list(STAGES).index(self.stage)])
        return min(1.0, before + STAGES[self.stage] * self.done / max(self.total, 1))


OnSleep = Callable[[Progress], None]


@dataclass(frozen=True)
class Answer:
    """Whether each model passed one question."""

    request: str
    old: bool
    new: bool


@dataclass(frozen=True)
class SleepReport:
    adopted: bool
    model: str
    """The spec to use from now on: the new model's if it was adopted, or else the old one's."""
    old_model: str
    weights: str
    lessons: dict[str, int]
    """How many came from each origin."""
    losses: tuple[float, ...]
    """One for each step of training."""
    answers: tuple[Answer, ...]
    seconds: float
    training_seconds: float
    ended: float
    """In seconds since the epoch."""

    @property
    def old_score(self) -> int:
        return sum(answer.old for answer in self.answers)

    @property
    def new_score(self) -> int:
        return sum(answer.new for answer in self.answers)

    def __str__(self) -> str:
        verdict = f"Now use {self.model}" if self.adopted else f"It is no better, so {self.model} stays"
        return (
            f"After {_counted(sum(self.lessons.values()), 'lesson')}, the new model passed {self.new_score} "
            f"of {_counted(len(self.answers), 'question')}, and the old one {self.old_score}. {verdict}."
        )

    def save(self, path: Path) -> None:
        unfinished = path.with_name(f"{path.name}.partial")
        try:
            unfinished.write_bytes(msgspec.json.encode(self))
            unfinished.replace(path)
        except OSError as error:
            raise ToolError(f"Could not write {path}: {error}. Check the disk.") from None

    @staticmethod
    def read(path: Path) -> "SleepReport":
        try:
            return msgspec.json.decode(path.read_bytes(), type=SleepReport)
        except (OSError, msgspec.DecodeError) as error:
            raise ToolError(f"Could not read the report {path}: {error}.") from None


def _minutes(minutes: float) -> str:
    return _counted(max(1, round(minutes)), "minute")


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
