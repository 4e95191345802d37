"""A wish that someone really made, in other words and with other numbers."""

import re
from dataclasses import replace
from random import Random

from game.master.schooling.phrasebook import Phrasebook, Worded
from game.master.schooling.wording import inflected

_ASKING = re.compile(r"(?i)^(?:i wish for|i want|i'd like|i would like|i need|give me|can i have) (?=an? )")
_THING = re.compile(r"(?i)an? ([a-z' -]{3,30}?)(?= (?:that|which|whose) )")
BY_NAME = 0.25  # how often a thing of a player's own invention is asked for by its name alone


class Rewording:
    def __init__(self, book: Phrasebook) -> None:
        self._book, self._everyday = book, set(" ".join(book.words["objects"].values()).split())
        # A bare verb may be a noun, or follow "I am".
        groups = ([inflected(word, with_s=True) for word in same] for same in book.words["same"].values())
        self._same = {word: group for group in groups for word in group}
        longest_first = sorted(self._same, key=len, reverse=True)
        self._known = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")

    def of(self, original: Worded, random: Random) -> Worded:
        def another(found: re.Match[str]) -> str:
            return random.choice(self._same[found[0]]) if random.random() < 0.6 else found[0]

        wish, code = _ASKING.sub("", original.wish).rstrip(".?!"), original.code
        thing = _THING.match(wish)
        if thing and set(thing[1].lower().split()) - self._everyday and random.random() < BY_NAME:
            return replace(original, wish=self._book.asked(thing[0].lower(), random), gist=thing[0])
        if numbers := [n for n in re.findall(r"\b\d+\b", wish) if _stands_for_itself(n, wish, code)]:
            old, new = rf"\b{random.choice(numbers)}\b", str(random.choice(self._book.words["numbers"]["k"]))
            wish, code = re.sub(old, new, wish), re.sub(old, new, code)
        wish = self._known.sub(another, wish[0].lower() + wish[1:] if wish[:2] in ("A ", "An") else wish)
        return replace(original, wish=self._book.asked(wish, random), code=code, gist=wish)


def _stands_for_itself(number: str, wish: str, code: str) -> bool:
    """A 0 or a 1 in code is as often an index or a step."""
    whole = rf"(?<![\d.]){number}(?![\d.%])"
    return int(number) > 1 and len(re.findall(whole, wish)) == 1 and bool(re.search(whole, code))
