"""The course that the Game Master takes in its sleep: lessons from a world's library, and an exam."""

import heapq
import itertools
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random

from game.master.forge import taught
from game.master.forge.drafting import body_of
from game.master.forge.forge import TAGS
from game.master.proving import Setting
from game.master.schooling.exam import Examiner
from game.master.schooling.names import Names
from game.master.schooling.phrasebook import Phrasebook, Worded
from game.master.schooling.rewording import Rewording
from ttc_lib import Course, Lesson, Precedent, Question, ToolError, ToolManager
from ttc_lib.models.waiting import raise_if_cancelled

LESSONS, QUESTIONS = 11_000, 24
NAMING_SHARE = 0.05
PLAY_SHARE = 0.25  # the most of a course, or of its exam, that a world's own tools may be
REWORDINGS = 8  # of a wished tool, for each point of its weight
MOST_WISHED = 300
LONGEST_CODE = 600  # letters: a trained model is given few tokens for its answer
LONGEST_WISH = 400  # letters: a longer one would take up a step of training by itself
DRAWS = 10  # for each lesson or question, after which a world is taken to have no more
_WISHED = {
    "kept": "wishes that players kept",
    "used": "wishes that players used",
    "repair": "repairs",
    "passed": "wishes that passed their trials",
}
_BY_ITSELF = re.compile(
    r"(?i)\b(whenever|while I|as long as|(each|every) time|every few|by itself|whoever \w+s me)\b"
)


def news(tools: ToolManager, since: float) -> int:
    """How many wished tools worth learning were made after this time. It reads the disk."""
    made_at = tools.made_at()
    return sum(made_at.get(each.tool.name, 0) > since for each in tools.worth_learning(TAGS))


class Syllabus:
    """It tries tools and reads the disk, so use it off the world's thread."""

    def __init__(self, tools: ToolManager, assets: Path, setting: Setting) -> None:
        self.taught: list[str] = []
        """The wished tools that the latest course teaches."""
        self._tools, self._assets, self._setting = tools, assets, setting

    def close(self) -> None:
        if "_examiner" in vars(self):
            self._examiner.close()

    def course(
        self, lessons: int = LESSONS, questions: int = QUESTIONS, cancel: threading.Event | None = None
    ) -> Course:
        """The same library gives the same course. No lesson says what a question says."""
        random, book = Random(0), Phrasebook(self._assets / "lessons", self._setting)
        book.keep(lambda power, worded: power in self._tools and self._works(worded, cancel))
        rewording, wished = Rewording(book), list(self._wished(cancel))
        self.taught = list(dict.fromkeys(precedent.tool.name for precedent, _ in wished))
        exam = self._exam(book, rewording, [worded for _, worded in wished], questions, cancel)

        def from_play() -> Iterator[tuple[Worded, str]]:
            yield from ((worded, _WISHED[precedent.origin]) for precedent, worded in wished)
            for turn in range(REWORDINGS * max((each.weight for each, _ in wished), default=0)):
                for precedent, worded in wished:
                    if turn < REWORDINGS * precedent.weight:
                        yield rewording.of(worded, random), "this world's wishes, reworded"

        def ready_made() -> Iterator[tuple[Worded, str]]:
            for example in self._examiner.shop.examples.true_in(self._setting):
                worded = Worded(example.wish, example.code, example.works)
                if self._works(worded, cancel):
                    yield worded, "worked examples"
                    yield rewording.of(worded, random), "worked examples"
            for worded in _drawn(book, random, lessons, cancel):
                yield worded, "variations on the ready-made powers"

        withheld = {words for worded in exam for words in (worded.wish, worded.gist) if words}
        sources = itertools.chain(itertools.islice(from_play(), int(lessons * PLAY_SHARE)), ready_made())
        allowed = (
            Lesson(worded.wish, taught.answer(worded.code, worded.works), origin)
            for worded, origin in sources
            if self._suits(worded) and not withheld & {worded.wish, worded.gist}
        )
        asked = [Question(worded.wish, partial(self._examiner.passes, worded)) for worded in exam]
        names = Names(self._assets, book)
        naming = [
            names.lesson(random) for _ in range(int(lessons * NAMING_SHARE) if book.common_deeds else 0)
        ]
        return Course(taught.PROMPT, [*itertools.islice(allowed, lessons - len(naming)), *naming], asked)

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self._tools, self._assets, self._setting)

    def _wished(self, cancel: threading.Event | None) -> Iterator[tuple[Precedent, Worded]]:
        """The weightiest first. Each is tried again, since the world may have changed."""
        worthy, made_at = self._tools.worth_learning(TAGS), self._tools.made_at()
        latest = heapq.nlargest(
            MOST_WISHED, worthy, lambda each: (each.weight, made_at.get(each.tool.name, 0))
        )
        for precedent in sorted(latest, key=lambda each: (-each.weight, each.tool.name)):
            for tool in self._tools.offerable([precedent.tool.name]):
                code, works = taught.as_taught(body_of(tool)), taught.works_of(tool)
                for worded in (Worded(request, code, works) for request in precedent.requests):
                    if self._teachable(worded) and self._works(worded, cancel):
                        yield precedent, worded

    def _teachable(self, worded: Worded) -> bool:
        """A library may come from anyone."""
        wish, works = worded.wish, worded.works
        trigger_known = self._examiner.shop.triggers.when(works) if works else not _BY_ITSELF.search(wish)
        in_words = re.search(r"\w", wish) and not wish.startswith(taught.naming(""))
        return (
            bool(trigger_known and in_words)
            and len(wish) <= LONGEST_WISH
            and len(worded.code) <= LONGEST_CODE
        )

    def _exam(
        self,
        book: Phrasebook,
        rewording: Rewording,
        wished: list[Worded],
        count: int,
        cancel: threading.Event | None,
    ) -> list[Worded]:
        """Other questions for each state of the library, so that no run of sleeps is fitted to one exam."""
        random = Random(len(wished) + 1)
        picked = random.sample(wished, min(len(wished), int(count * PLAY_SHARE)))
        reworded = [rewording.of(worded, random) for worded in picked]
        exam = [
            new for new, old in zip(reworded, picked, strict=True) if new.gist.lower() not in old.wish.lower()
        ]
        drawn = (worded for worded in _drawn(book, random, count, cancel) if self._works(worded, cancel))
        return [*exam, *itertools.islice(drawn, count - len(exam))]

    def _works(self, worded: Worded, cancel: threading.Event | None) -> bool:
        raise_if_cancelled(cancel)
        with suppress(ToolError):
            return self._suits(worded) and bool(self._examiner.rule_of(worded))
        return False

    def _suits(self, worded: Worded) -> bool:
        return self._examiner.shop.examples.suits(worded.code, self._setting)


def _drawn(book: Phrasebook, random: Random, wanted: int, cancel: threading.Event | None) -> Iterator[Worded]:
    for _ in range(DRAWS * wanted if book.deeds else 0):
        raise_if_cancelled(cancel)
        yield book.draw(random)
