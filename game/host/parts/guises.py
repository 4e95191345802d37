"""Letting a player in under the name, and with the look, that the player chose."""

import zlib

import msgspec

from game.engine.engine import Engine
from game.engine.world import World
from game.master.names import numbered
from game.protocol.visitors import Guise


def join_as(engine: Engine, key: str, guise: Guise | None) -> str:
    """A guise is put on once, so a look that was won in the world lasts until the player chooses another."""
    world = engine.world
    if guise is None:
        return engine.join(key)
    name = _unused(world, guise.name, world.players.get(key, ""))
    soul = world.entities[engine.join(key, name)]
    mark = f"{zlib.crc32(msgspec.json.encode(guise)):x}"
    if soul.stats.get("guise") != mark and soul.nature is None:  # a villager who is taken over stays itself
        look = {part: value for part, value in msgspec.structs.asdict(guise).items() if part != "name"}
        engine.execute("take_guise", {"soul": soul.id, "name": name, "look": look, "mark": mark})
    return soul.id


def _unused(world: World, name: str, own: str) -> str:
    """Tools find entities by name, so no player may have that of another."""
    return next(
        each
        for each in numbered(name)
        if each not in world.entities and all(other.id == own for other in world.named(each))
    )
