"""What has been made of a world so far. It is saved with the world, so a making goes on where it stopped."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from game.engine.world import World
from game.master.world_file import Command, WorldFileError
from game.protocol.creating import Made

Design = dict[str, Any]
Kind = Literal[
    "foundation", "stock", "outline", "land", "village", "villager", "creature", "treasure", "story"
]
Step = tuple[Kind, int]
_Word = Annotated[str, Meta(pattern=r"\A\w+\Z")]  # it becomes part of a path, and worlds are shared

ENDING: Step = "story", 0
STOCKINGS = 7  # steps
UNASKED: tuple[Kind, ...] = "foundation", "stock", "story"  # these take no model


class Source(Struct, frozen=True):
    """A tool that the model made, as it was then."""

    name: _Word
    how: _Word
    text: str


class Chapter(Struct, frozen=True):
    """One step of a making: what was decided, and the lines of the world file that follow from it."""

    kind: Kind
    index: int
    design: Design
    commands: tuple[Command, ...] = ()
    done: int = 0  # how many of them have run
    for_players: tuple[Command, ...] = ()  # run afterwards for each soul that joined too early for them
    sources: tuple[Source, ...] = ()
    made: tuple[Made, ...] = ()
    told: bool = False  # all has run, and the players have heard of it
    model: str = ""  # that designed it; with none, the design is ready-made


@dataclass(frozen=True)
class Book:
    seed: int
    chapters: tuple[Chapter, ...]

    @classmethod
    def of(cls, world: World) -> "Book":
        """It has no chapters unless the Game Master made this world."""
        try:
            texts = (world.making[key] for key in sorted(world.making, key=int))
            return cls(world.clock.seed, tuple(msgspec.json.decode(text, type=Chapter) for text in texts))
        except (ValueError, msgspec.MsgspecError) as error:
            raise WorldFileError(f"The record of how this world was made cannot be read: {error}") from None

    def keep(self, world: World, chapter: Chapter) -> "Book":
        """Add a chapter, or replace the last one if it is of the same step."""
        same = [(each.kind, each.index) for each in self.chapters[-1:]] == [(chapter.kind, chapter.index)]
        earlier = self.chapters[: len(self.chapters) - same]
        world.making.put(str(len(earlier)), msgspec.json.encode(chapter).decode())
        return Book(self.seed, (*earlier, chapter))

    @property
    def theme(self) -> str:
        return str(self.chapters[0].design["theme"])

    @property
    def outline(self) -> Design:
        return self.designs("outline")[0]

    @property
    def finished(self) -> bool:
        return not self.chapters or (self.chapters[-1].kind == ENDING[0] and self.chapters[-1].told)

    def designs(self, kind: Kind) -> list[Design]:
        return [chapter.design for chapter in self.chapters if chapter.kind == kind]

    def steps(self) -> list[Step]:
        """In the order in which a player meets things: home first, then outwards."""
        opening: list[Step] = [("foundation", 0)]
        opening += [("stock", index) for index in range(STOCKINGS)]
        opening += [("outline", 0)]
        if not self.designs("outline"):
            return [*opening, ENDING]
        lands, creatures, villagers, treasures = (
            len(self.outline[part]) for part in ("lands", "creatures", "villagers", "treasures")
        )
        steps: list[Step] = [*opening, ("land", 0), ("village", 0)]
        steps += [("villager", index) for index in range(villagers)]
        steps += [("treasure", 0)]
        steps += [("land", index) for index in range(1, lands)]
        steps += [("creature", index) for index in range(creatures + 1)]  # the last is the boss
        steps += [("treasure", index) for index in range(1, treasures)]
        return [*steps, ENDING]

    def names(self) -> list[str]:
        """All that the outline gives, whether or not their things are made yet."""
        return list(filter(None, map(self.subject, self.steps())))

    def subject(self, step: Step) -> str:
        """The name that the outline gave to what a step makes."""
        kind, index = step
        if kind in (*UNASKED, "outline", "village"):
            return ""
        return str([*self.outline[f"{kind}s"], self.outline["boss"]][index])
