"""What souls remember, and what that does to their opinions of one another."""

from msgspec.structs import replace

from game.engine import limits
from game.engine.records import Entity, Memory
from game.engine.world import World

HALF_LIFE = 900.0  # seconds after which a memory counts for half
SEEN = 0.5  # how much a deed that befell another sways a witness, beside one that befell itself
HEARD = 0.8  # how much of its importance and sway a memory keeps when it is retold


def opinion(soul: Entity, other: str) -> float:
    return soul.opinions.get(other, soul.opinions.get("", 0.0))


def set_opinion(world: World, soul: Entity, other: str, liking: float) -> None:
    """The latest comes last, so that a soul who has met too many forgets whom it met longest ago."""
    known = {k: v for k, v in soul.opinions.items() if k != other and (not k or k in world.entities)}
    if soul.nature and len(known) > limits.OPINIONS:
        known.pop(next(key for key in known if key))
    world.update(soul.id, opinions=known | {other: round(max(-1.0, min(liking, 1.0)), 3)})


def sway(world: World, soul_id: str, other: str, by: float) -> None:
    """Move an opinion a share of the way to love or to hate."""
    soul = world.entities[soul_id]
    if by and soul.nature and other != soul_id and other in world.entities:
        now = opinion(soul, other)
        set_opinion(world, soul, other, now + by * (1 - now if by > 0 else 1 + now))


def vividness(memory: Memory, now: float) -> float:
    return float(memory.importance * 0.5 ** ((now - memory.time) / HALF_LIFE))


def witness(world: World, memory: Memory) -> None:
    """Give a memory to those whom it concerns, and to the nearest who saw it."""
    at = world.bearer(world.entities[memory.about])
    near = world.around(at.place, at.x, at.y, limits.EARSHOT) if at.place else []
    onlookers = [each.id for each in near if each.nature or each.player][: limits.WITNESSES]
    for key in dict.fromkeys([memory.about, memory.to, *onlookers]):
        if (soul := world.entities.get(key)) and (soul.nature or soul.player):
            concerned = key in (memory.about, memory.to)
            _take_in(
                world, soul, memory if concerned else replace(memory, importance=memory.importance * HEARD)
            )


def retell(world: World, teller: Entity, listener: Entity, number: int) -> None:
    """A listener is swayed by hearsay as far as it likes the teller, and only the first time."""
    known = {memory.number for memory in world.memories.get(listener.id, ())}
    for memory in world.memories.get(teller.id, ()):
        if memory.number == number and number not in known:
            heard = replace(memory, importance=memory.importance * HEARD, teller=teller.name)
            _take_in(world, listener, heard, HEARD * min(1.0, 0.75 + opinion(listener, teller.id)))


def keep(world: World, soul_id: str, memory: Memory) -> None:
    """When there is no more room, the faintest memory goes."""
    kept = [*world.memories.get(soul_id, ()), memory]
    if len(kept) > limits.MEMORIES:
        kept.remove(min(kept[:-1], key=lambda each: vividness(each, world.clock.time)))
    world.memories.put(soul_id, tuple(kept))


def _take_in(world: World, soul: Entity, memory: Memory, belief: float = 1.0) -> None:
    keep(world, soul.id, memory)
    cares = 1.0 if soul.id == memory.to else SEEN * (1 + opinion(soul, memory.to))
    sway(world, soul.id, memory.about, memory.regard * cares * max(0.0, belief))
