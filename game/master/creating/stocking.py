"""The ready-made tools of a new world: the few that a player needs to arrive, and then shelf after shelf.

The model is not asked for these. They are too long for a small one, and nobody could play while it tried.
"""

import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from game.master.creating.book import STOCKINGS
from game.master.creating.borrowing import create, run
from game.master.creating.lands import plaza, sources
from game.master.creating.site import Site
from game.master.genesis import READY_MADE
from game.master.world_file import Command
from game.protocol.creating import Made

MIST = "mist"
FIRST_KIT = ["Boots", "Map"]
LATER = {"Landmarks", "Events", "Old Chest", "Hammer"}  # they name lands or creatures, so they come last
_DECLARING = ("define_stat", "define_terrain", "reserve_stats")
_FOR_ARRIVALS = ("master", "visitors")  # no line names the tools of these folders: the game runs them
_FOR_VILLAGERS = "add_villager"  # an arrival runs it only to replace a villager, and there are none yet


class Shelf(NamedTuple):
    emoji: str
    title: str
    folders: tuple[str, ...]  # of assets/tools. With none, it takes all that is left


SHELVES = (
    Shelf("🪄", "powers", ("powers",)),
    Shelf("🧱", "building tools", ("making", "creating")),
    Shelf("🧺", "tools of daily life", ("life", "friends", "story")),
    Shelf("🏡", "villagers' and beasts' tools", ("village", "creatures")),
    Shelf("🎬", "tools for directing", ("acts", "staging")),
    Shelf("⚖️", "tools for laws", ()),
)
assert len(SHELVES) + 1 == STOCKINGS, "the kit follows the shelves"


def foundation(site: Site, theme: str) -> None:
    """A well in the mist, where a player can walk and wish at once."""
    name = textwrap.shorten(theme[0].upper() + theme[1:], 32, placeholder="") or theme[:32]
    site.run("define_terrain", name=MIST, color="#8d84b8", pattern="snow", height=3)
    site.run("create_place", name=name, floor=MIST, description=theme)
    site.commands += filter(_comes_first, site.first.everywhere())
    site.borrow("Arrival", args=site.first.args("Arrival")["args"] | {"kit": FIRST_KIT})
    plaza(site)
    site.borrow("Wishing Well")
    lines, site.commands = site.commands, []
    needed = [tool for tool, file in site.first.tools.items() if file.parent.name in _FOR_ARRIVALS]
    named = repr([needed, *((line.name, line.args) for line in lines)])
    _bring(site, Shelf("🧰", "tools to walk and wish", ()), _reached(site, named, []))
    site.commands += lines


def stock(site: Site, index: int) -> None:
    if index == len(SHELVES):
        _kit(site)
        return
    shelf = SHELVES[index]
    had = {
        line.name for chapter in site.book.chapters for line in chapter.commands if line.command == "CREATE"
    }
    left = {name: file.parent.name for name, file in site.first.tools.items() if name not in had}
    _bring(
        site, shelf, [name for name, folder in left.items() if folder in shelf.folders or not shelf.folders]
    )


def _kit(site: Site) -> None:
    """The patterns and laws that those tools run."""
    site.commands += [
        line
        for line in site.first.everywhere()
        if not _comes_first(line) and (line.args or {}).get("name") not in {*LATER, "Arrival"}
    ]
    site.run("rebind_held", soul="master", name="Wilds", args={"lands": {}})
    site.run("rebind_held", soul="master", name="Gather", args={"sources": sources(site, [], "")})
    kit = site.first.args("Arrival")["args"]["kit"]
    site.run("rebind", artifact="Arrival", args={"kit": kit})
    site.for_players += [run("hand_out", pattern=name) for name in kit if name not in FIRST_KIT]
    site.made.append(Made("artifact", "🎒", "Your kit", READY_MADE, "Things to gather, fight and talk with."))


def _comes_first(line: Command) -> bool:
    return line.name in _DECLARING or (line.args or {}).get("name") in FIRST_KIT


def _reached(site: Site, text: str, found: list[str]) -> list[str]:
    """Adds the tools that a text names in quotes, and those that their sources name in turn."""
    for name in re.findall(r"""["'](\w+)["']""", text):
        if name in site.first.tools and name not in (*found, _FOR_VILLAGERS):
            found.append(name)
            _reached(site, site.first.tools[name].read_text(encoding="utf-8"), found)
    return found


def _bring(site: Site, shelf: Shelf, names: Iterable[str]) -> None:
    if tools := sorted(names):
        site.commands += map(create, tools)
        title = f"{len(tools)} {shelf.title}"
        site.made.append(Made("tools", shelf.emoji, title, READY_MADE, f"They are {', '.join(tools)}."))
