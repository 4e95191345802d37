"""A wish as it is put together, one word after another."""

import random

from game.protocol.wishing import Step, Word, Words

_MOST_WORDS = 24  # steps may lead round in a circle


class Sentence:
    def __init__(self, words: Words) -> None:
        self._words = words
        self.chosen: list[Word] = []

    @property
    def step(self) -> Step | None:
        """What may come next."""
        step = self._words.steps.get(self.chosen[-1].next if self.chosen else self._words.first)
        return step if step and step.words and len(self.chosen) < _MOST_WORDS else None

    @property
    def whole(self) -> bool:
        return bool(self.chosen) and (self.step is None or self.step.optional)

    @property
    def text(self) -> str:
        return "".join(
            word.text if word.text.startswith(tuple(",.;:!?")) else f" {word.text}" for word in self.chosen
        ).strip()

    def undo(self) -> None:
        del self.chosen[-1:]

    def surprise(self) -> None:
        """Finish the sentence at random or, if it is whole, make another."""
        if self.whole:
            self.chosen = []
        while (step := self.step) and not (self.whole and random.random() < 0.6):
            self.chosen.append(random.choice(step.words))
