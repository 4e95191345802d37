"""The pictured words from which the host builds an instruction. They grow with the world."""

from pathlib import Path

import msgspec

from game.engine.records import Entity
from game.engine.world import World
from game.master.director import sites
from game.master.tables import read_table
from game.protocol import Look
from game.protocol.wishing import Step, Word, Words

MOST = 60  # words in one step
_PICTURES = {sites.HERE: "📍", sites.HOME: "🏡", sites.PEAK: "🏔️"}


def offered_phrases(world: World, host: Entity, assets: Path, creatures: dict[str, str]) -> Words:
    table = read_table(assets / "instructions.toml")
    words = {
        name: [Word(text, label, emoji, following) for emoji, label, text, following in step.get("words", ())]
        for name, step in table.items()
    }
    kinds = list({emoji: name for name, emoji in reversed(creatures.items())}.items())[::-1][:MOST]
    for step, following in (("creature", ""), ("guardian", "way")):
        words[step] = [Word(name, name.capitalize(), emoji, following) for emoji, name in kinds]
    for step, following in (("find", ""), ("move", "to")):
        words[step] = [
            Word(name, name, "❔", following, msgspec.convert(each.look, Look, from_attributes=True))
            for name, each in _notable(world, host).items()
        ]
    words["to"] = [
        Word(name if name in (sites.HERE, sites.HOME) else f"to {name}", name, _PICTURES.get(name, "🧭"))
        for name in sites.destinations(world, host)[:MOST]
    ]
    return Words("first", {name: Step(table[name]["question"], words[name]) for name in table})


def _notable(world: World, host: Entity) -> dict[str, Entity]:
    """By name: what was forged, what chests hold, people, and then the nearest fixtures."""
    about = [e for e in world.entities.values() if e.binding or e.nature or e.player]
    about = [each for each in about if world.bearer(each).place and each.id != host.id]
    about.sort(key=lambda each: (world.gap(host, each), each.number))
    bound = [(each, each.binding) for each in about if each.binding]
    forged = [each for each, binding in bound if binding.proof and binding.proof.how != "ready-made"]
    items = (world.named(str(binding.args.get("item", ""))) for _, binding in bound)
    people = [each for each in about if each.nature or each.player]
    fixtures = [each for each, binding in bound if binding.near is not None]
    found: dict[str, Entity] = {}
    for each in (*forged, *(named[0] for named in items if named), *people, *fixtures):
        found.setdefault(each.name, each)
    return dict(list(found.items())[:MOST])
