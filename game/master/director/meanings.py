"""What the host means by the name of a thing or of a destination, as the model has passed it on."""

import re
from difflib import SequenceMatcher

from game.engine.errors import Refusal
from game.engine.land import Land
from game.engine.records import Entity
from game.engine.world import MASTER, World
from game.master.director import sites
from game.master.names import bare

ALIKE = 0.85  # a plural or a slip passes, but a goat is no boat
_ALSO = {"me": sites.HERE, "start": sites.HOME, "village": sites.HOME}
_ALSO |= dict.fromkeys(("peak", "summit", "highest", "mountain", "mountaintop"), sites.PEAK)


def subject(world: World, player: Entity, name: str) -> Entity:
    """What the host means by a name: the nearest of those called most like it, and a pattern last."""
    wanted = bare(name.lower().strip()).removeprefix("my ")
    if wanted in ("me", "myself"):
        return player
    known = [e for e in world.entities.values() if e.id != MASTER and not (e.binding and e.binding.trigger)]
    alike, best = max(
        ((_likeness(wanted, title), title) for title in {e.name for e in known}), default=(0, "")
    )
    if alike < ALIKE:
        raise Refusal(f"Nothing in this world is called {name}.")
    found = [each for each in known if each.name == best]
    chests = [
        e for e in world.entities.values() if e.place and e.binding and e.binding.args.get("item") == best
    ]
    about = [each for each in found if world.bearer(each).place]
    return min(about or chests or found, key=lambda each: (world.gap(player, each), each.number))


def _likeness(wanted: str, title: str) -> float:
    """Of two titles that have the wanted words, the shorter is the more like them."""
    matcher = SequenceMatcher(a=wanted, b=bare(title.lower()))
    if len(wanted) > 2 and f" {wanted} " in f" {title.lower()} ":
        return 1 + matcher.ratio()
    return matcher.ratio() if matcher.quick_ratio() >= ALIKE else 0.0


def destination(land: Land, player: Entity, words: str) -> tuple[str, sites.Site]:
    """Its name and where it is: a direction, a land or a place that the words name; or else a thing."""
    world, known = land.world, sites.destinations(land.world, player)
    spelled = {name.lower().removeprefix("the "): name for name in known}
    spelled |= {name.replace("-", gap): name for name in sites.WAYS for gap in ("", " ")}
    for names in (spelled, {word: name for word, name in _ALSO.items() if name in known}):
        if said := [each for each in names if re.search(rf"\b{re.escape(each)}\b", words.lower())]:
            name = names[max(said, key=len)]
            return name, sites.destination(land, player, name)
    beside = world.bearer(subject(world, player, re.sub(r"^(to|in|by|near|beside|next to) ", "", words)))
    if not beside.place:
        raise Refusal(f"There is nowhere called {words}.")
    return beside.name, sites.Site(beside.place, *sites.within_walk(land, beside, 2))
