"""Filling in a design: from the model's few words to pictures and colours that the game can draw."""

import math
import re

from game.master.creating.book import Book, Design
from game.master.creating.palette import Palette
from game.master.likeness import Likeness, named_in

_ANY_PLANT = re.compile(r"\b(?:tree|flower|bush|plant)e?s?\b")
ACCENT = 3  # an accent that the model does not name is the colour this far down those nearest the ground's


class Picturer:
    def __init__(self, palette: Palette, likeness: Likeness) -> None:
        self._palette, self._likeness = palette, likeness

    def filled(self, book: Book, ask: str, said: Design) -> Design:
        """The design, which keeps the model's own words under `said`."""
        name, colors, pictures = said["name"], self._palette.colors, self._palette.pictures
        found: Design = {}
        if ask == "land":
            color = self._unused_color(said["color"], [land["color"] for land in book.designs("land")])
            ground = self._ground(said["ground"], name)
            found = {
                "ground": ground,
                "pattern": pictures["grounds"][self._word(ground, "grounds")],
                "color": color,
                "tall": self._scenery(said["tall"]),
                "small": self._scenery(said["small"]),
                "accent": named_in(said["tall"], colors) or self._colors_near(color)[ACCENT],
            }
        elif ask == "village":
            tables = {"house": "buildings", "pet": "creatures", "water": "colors"}
            found = {field: self._word(said[field], table) for field, table in tables.items()}
            halls = list(pictures["buildings"])
            found["hall"] = max(
                zip(self._likeness.of(f"{book.theme}: {said['inn']}", halls), halls, strict=True)
            )[1]
            found["sign"] = self._word(said["magic"], "scenery")
        elif ask == "villager":
            found = {"hat": pictures["hats"][self._word(name, "hats")]}
        elif ask == "creature":
            used = {pictures["creatures"][each["looks_like"]] for each in book.designs("creature")}
            free = [word for word, emoji in pictures["creatures"].items() if emoji not in used]
            found = {
                "looks_like": self._likeness.nearest(f"{name} {said['looks_like']}", free),
                "color": named_in(f"{name} {said['looks_like']}", colors) or "",
            }
        elif ask in ("treasure", "wonder"):
            used = {pictures["things"][each["looks_like"]] for each in book.designs("treasure")}
            free = [word for word, emoji in pictures["things"].items() if emoji not in used]
            found = {"looks_like": self._likeness.nearest(name, free)}
        return said | found | {"said": ", ".join(said[field] for field in found if field in said)}

    def _word(self, phrase: str, table: str) -> str:
        return self._likeness.nearest(phrase, self._palette.pictures[table])

    def _ground(self, phrase: str, land: str) -> str:
        """The model's own word, unless it would promise a colour or a liquid that is not there."""
        misleads = named_in(phrase, [*self._palette.colors, "water", "sea", "ocean"])
        return self._word(f"{land} {phrase}", "grounds") if misleads else phrase.lower()

    def _scenery(self, phrase: str) -> str:
        """A gumdrop tree looks more like a gumdrop than like any tree."""
        particular = named_in(_ANY_PLANT.sub("", phrase.lower()), self._palette.pictures["scenery"])
        return particular or self._word(phrase, "scenery")

    def _unused_color(self, phrase: str, used: list[str]) -> str:
        """So that the edge of each land can be seen."""
        return next(color for color in self._colors_near(self._word(phrase, "colors")) if color not in used)

    def _colors_near(self, color: str) -> list[str]:
        parts = {name: _tone(value) for name, value in self._palette.colors.items()}
        return sorted(parts, key=lambda name: math.dist(parts[name], parts[color]))


def _tone(color: str) -> tuple[float, float, float]:
    """Hue counts for more than lightness: the neighbour of white is silver, not pink."""
    red, green, blue = bytes.fromhex(color[1:])
    return (red + green + blue) / 5, red - green, green - blue
