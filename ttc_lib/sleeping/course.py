"""What a model is to learn, and how to tell whether it has."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ttc_lib.errors import ToolError
from ttc_lib.models.base import Model
from ttc_lib.models.fitting import Message, as_plain_text


@dataclass(frozen=True)
class Lesson:
    """A request and the whole answer to it. `origin` is a label for the report, such as "kept"."""

    request: str
    answer: str
    origin: str = ""


@dataclass(frozen=True)
class Question:
    """`passes` has the model make a tool for the request, and says whether that passed its trials."""

    request: str
    passes: Callable[[Model, threading.Event], bool]


@dataclass(frozen=True)
class Course:
    """`prompt` is the short system message that the trained model must be served."""

    prompt: str
    lessons: Sequence[Lesson]
    exam: Sequence[Question] = ()

    @property
    def origins(self) -> dict[str, int]:
        """How many lessons come from where, the most first."""
        return dict(Counter(lesson.origin for lesson in self.lessons).most_common())

    def without_exam_lessons(self) -> "Course":
        """An exam proves nothing about a request that was trained on."""
        asked = {question.request.strip().casefold() for question in self.exam}
        return replace(
            self, lessons=[each for each in self.lessons if each.request.strip().casefold() not in asked]
        )

    def chats(self) -> list[list[Message]]:
        """Each lesson as `Model.chat` would send it, and then its answer."""
        roles = ("system", "user", "assistant")
        texts = ((self.prompt, lesson.request, lesson.answer) for lesson in self.lessons)
        return [
            [{"role": role, "content": as_plain_text(text)} for role, text in zip(roles, chat, strict=True)]
            for chat in texts
        ]

    def export(self, path: str | Path) -> Path:
        """Write the lessons as chat JSONL, which any trainer reads."""
        path = Path(path).expanduser()
        lines = (json.dumps({"messages": chat}) + "\n" for chat in self.chats())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(lines), encoding="utf-8")
        except OSError as error:
            raise ToolError(f"Could not write {path}: {error}. Choose another place.") from None
        return path
