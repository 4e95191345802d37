"""Writing the next chapter, off the world's thread: a design, the tool that it needs, and its lines."""

from pathlib import Path

from game.master.creating import adventure, lands, stocking, village
from game.master.creating.book import Book, Chapter, Design, Step
from game.master.creating.borrowing import FirstWorld
from game.master.creating.designing import Designer
from game.master.creating.job import Job
from game.master.creating.palette import Palette
from game.master.creating.picturing import Picturer
from game.master.creating.site import Site
from game.master.creating.smithing import Power, Smith
from game.master.genesis import add_ready_made
from game.master.likeness import Likeness
from ttc_lib import ToolManager


class Author:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        self._tools, self._palette, self._first = tools, Palette(assets), FirstWorld(assets)
        self._designer = Designer(self._palette, Picturer(self._palette, Likeness(tools)))
        self._smith = Smith(tools, self._palette, assets)

    def close(self) -> None:
        self._smith.close()

    def write(self, book: Book, step: Step, job: Job) -> Chapter:
        """Raises ModelError if the model is down, and Cancelled."""
        (kind, index), site = step, Site(book, self._palette, self._first)
        design: Design = {}
        if kind == "stock":
            stocking.stock(site, index)
            for line in site.commands:
                if line.command == "CREATE" and line.name not in self._tools:
                    add_ready_made(self._tools, self._first.tools[line.name])
        elif kind == "story":
            adventure.story(site)
        elif kind == "treasure":
            design, power = self._treasure(site, step, job)
            adventure.treasure(site, index, design, power)
        else:
            design, site.model = self._designer.design(book, step, job)
        if kind == "land":
            lands.land(site, index, design)
        elif kind == "villager":
            village.villager(site, index, design)
        elif kind == "village":
            mends = self._palette.deeds[design["gift"]].role == "mend"
            other = site.chance(design["magic"]).choice(self._palette.deeds_of("help" if mends else "mend"))
            village.village(site, design, self._smith.make(design["magic"], [design["gift"], other], job))
        elif kind == "creature":
            attack = self._smith.make(
                design["attack"], [design["also"], *self._palette.deeds_of("blow")], job
            )
            adventure.creature(site, index, design, attack)
        return site.chapter(step, design)

    def _treasure(self, site: Site, step: Step, job: Job) -> tuple[Design, Power]:
        """A large model invents the power. A small one, or one whose invention fails, picks two deeds."""
        if job.model and job.model.large:
            design, site.model = self._designer.design(site.book, step, job, "wonder")
            if site.model and (power := self._smith.grant(design["wish"], job)):
                return design, power
        design, site.model = self._designer.design(site.book, step, job)
        pet = site.book.designs("village")[0]["pet"]
        words = {"pet": pet.title(), "picture": site.picture("creatures", pet)}
        return design, self._smith.make(design["name"], [design["power"], design["gift"]], job, **words)
