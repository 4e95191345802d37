"""Where things go in a world that is being made, and the lines that one step adds to it."""

import random
from dataclasses import dataclass, field
from typing import Any

from game.master.creating.book import Book, Chapter, Design, Source, Step
from game.master.creating.borrowing import FirstWorld, create, run
from game.master.creating.palette import Palette
from game.master.creating.smithing import Power
from game.master.genesis import READY_MADE
from game.master.world_file import Command
from game.protocol.creating import Made, Sort

Tile = tuple[int, int]

WAYS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
CORNERS = (-11, -6), (11, -6), (-9, 6), (9, 6)
NEAREST, APART = 42, 48  # tiles from the well to the heart of a land, and on to the next along its road


@dataclass
class Site:
    book: Book
    palette: Palette
    first: FirstWorld
    model: str = ""  # that gave the design at hand
    commands: list[Command] = field(default_factory=list)
    for_players: list[Command] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    made: list[Made] = field(default_factory=list)

    def chapter(self, step: Step, design: Design) -> Chapter:
        return Chapter(
            *step,
            design,
            commands=tuple(self.commands),
            for_players=tuple(self.for_players),
            sources=tuple(self.sources),
            made=tuple(self.made),
            model=self.model,
        )

    # Adding

    def run(self, tool: str, /, **args: Any) -> None:
        self.commands.append(run(tool, **args))

    def borrow(self, name: str, /, **changes: Any) -> None:
        self.commands.append(self.first.line(name, **changes))

    def rebind_kit(self, name: str, **args: Any) -> None:
        """Change a pattern that every player holds a copy of, and those copies."""
        self.run("rebind_held", soul="master", name=name, args=args)
        self.for_players.append(run("rebind_held", name=name, args=args))

    def add_tool(self, power: Power) -> None:
        tool = power.tool
        if tool.how != READY_MADE:
            self.commands.append(create(tool.name, tool.description))
            self.sources.append(Source(tool.name, tool.how, tool.source))
        self.made.append(Made("tool", "📜", tool.name, tool.how, power.note or power.description))

    def announce(self, kind: Sort, emoji: str, name: str, detail: str, at: Tile | None = None) -> None:
        self.made.append(Made(kind, emoji, name, "designed" if self.model else READY_MADE, detail))
        self.run("unveil", news=f"{name}: {detail}", emoji=emoji, **({"at": list(at)} if at else {}))

    # Looking up

    def picture(self, table: str, word: str) -> str:
        return self.palette.pictures[table][word]

    def color(self, word: str) -> str:
        return self.palette.colors[word]

    def chance(self, purpose: str) -> random.Random:
        """The same for each step that asks, so that they agree without anything being stored."""
        return random.Random(f"{self.book.seed} {purpose}")

    def corner(self, use: str) -> Tile:
        """Where the village has its "pond", "grove", "quarry" or "field"."""
        return self.chance("corners").sample(CORNERS, 4)[["pond", "grove", "quarry", "field"].index(use)]

    def way(self, land: int) -> str:
        return self.chance("ways").sample(list(WAYS), 4)[(land - 1) % 4]

    def heart(self, land: int, offset: Tile = (0, 0)) -> Tile:
        (dx, dy), far = WAYS[self.way(land)], NEAREST + APART * ((land - 1) // 4)
        aside = self.chance(f"land {land}").randint(-5, 5)
        return dx * far + dy * aside + offset[0], dy * far + dx * aside + offset[1]

    @property
    def last_land(self) -> int:
        return len(self.book.outline["lands"]) - 1

    def lands(self, *new: Design) -> list[Design]:
        return [*self.book.designs("land"), *new]


def ground_of(land: Design) -> str:
    return f"{land['color']} {land['ground']}"


def growth_of(land: Design) -> str:
    return f"{land['color']} {land['tall']} grove"
