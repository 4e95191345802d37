"""Lessons in naming. Taught nothing but rules, a model comes to call every artifact by a word of its code."""

from pathlib import Path
from random import Random

from game.master.forge import naming, taught
from game.master.schooling.phrasebook import Phrasebook
from game.master.tables import read_table
from ttc_lib import Lesson


class Names:
    def __init__(self, assets: Path, book: Phrasebook) -> None:
        pictures = read_table(assets / "pictures.toml")
        self._things = [*pictures["things"].items()] * 3 + [*pictures["creatures"].items()]
        self._titles, self._book = read_table(assets / "tailoring.toml")["titles"], book

    def lesson(self, random: Random) -> Lesson:
        thing, emoji = random.choice(self._things)
        wish, power = self._book.for_thing(thing, random)
        name = f"{thing.title()} of {self._titles[power]}"
        return Lesson(taught.naming(wish), naming.answer(emoji, name), "names")
