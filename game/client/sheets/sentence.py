"""A wish as it is put together, one word after another."""

import random

from game.protocol.wishing import Step, Word, Words

_MOST_WORDS = 24  # steps may lead round in a circle


class Sentence:
    def __init__(self, words: Words) -> None:
        self._words = words
        self.chosen: list[Word] = []
        self.modest = False
        """Surprises stop as soon as they are whole."""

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

    def go_back(self, length: int) -> None:
        del self.chosen[length:]

    def reforge(self, artifact_id: str) -> None:
        """Start with the words that name this artifact, if there are any."""
        steps = self._words.steps
        for first in self.step.words if self.step else ():
            for second in steps[first.next].words if first.next in steps else ():
                if second.artifact == artifact_id:
                    self.chosen = [first, second]

    def surprise(self) -> None:
        """Finish the sentence at random or, if it is whole, make another."""
        if self.whole:
            self.chosen = []
        while (step := self.step) and not (self.whole and (self.modest or random.random() < 0.55)):
            fresh = [word for word in step.words if not self._repeats(word) and not self._reforges(word)]
            self.chosen.append(random.choice(fresh or step.words))

    def _repeats(self, word: Word) -> bool:
        return any((word.label, word.emoji) == (each.label, each.emoji) for each in self.chosen)

    def _reforges(self, word: Word) -> bool:
        """A surprise never picks an artifact to be used up."""
        following = self._words.steps.get(word.next)
        return following is not None and any(each.artifact for each in following.words)
