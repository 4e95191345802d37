"""Which soul is whose, and what a player's soul keeps while the player is away."""

from game.engine import stats
from game.engine.errors import Refusal
from game.engine.records import Absence, Drift, Entity
from game.engine.world import World


def is_villager(soul: Entity) -> bool:
    """Whether a player may take it over."""
    return soul.kind == "soul" and soul.nature is not None and not soul.player and not soul.budget


def go_away(world: World, soul: Entity) -> None:
    if soul.player and not soul.away:
        world.update(soul.id, away=Absence(world.clock.time, (soul.place, soul.x, soul.y), soul.stats))


def come_back(world: World, soul: Entity) -> None:
    """Goods could not be lost meanwhile; what comes and goes, such as health, is now put right."""
    if soul.away:
        worse = stats.differences(soul.away.stats, soul.stats).items()
        restored = {
            name: soul.away.stats.get(name, 0) for name, by in worse if world.stats[name].weight * by < 0
        }
        values = stats.clamped(world, soul.stats | restored)
        world.update(soul.id, away=None, goal=None, busy_until=0.0, stats=values)


def take_over(world: World, key: str, soul: Entity | None) -> Entity:
    """The earlier soul stays a player's, and away, so nothing can destroy it.

    Wished artifacts come along, and so do guarded goods, which only the world gives out.
    """
    if soul is None or not is_villager(soul):
        theirs = soul is not None and soul.player
        raise Refusal("That soul is a player's." if theirs else "Only a villager can be taken over.")
    if earlier := world.entities.get(world.players.get(key, "")):
        if earlier.nature:
            raise Refusal("You have taken over a villager already.")
        for name, stat in world.stats.items():
            if stat.guarded and stats.is_owned(stat) and (amount := stats.number(earlier, name)):
                stats.add(world, soul.id, name, -stats.add(world, earlier.id, name, -amount))
        go_away(world, world.entities[earlier.id])
        for held in world.held(earlier.id):
            if held.kept:
                world.update(held.id, holder=soul.id)
    world.players.put(key, soul.id)
    return world.update(soul.id, player=True, goal=None, busy_until=0.0)


def check_keeps(world: World, bearer: Entity, old: Entity, new: Entity | None, drifts: list[Drift]) -> None:
    """Refuse a change to an absent player's soul, or to what it holds, that would cost it something."""
    if old is bearer:
        changes = stats.lasting(stats.differences(old.stats, new.stats), drifts).items() if new else ()
        lost = any(stats.is_owned(world.stats[name]) and by < 0 for name, by in changes)
    else:
        passing = old.binding is not None and (old.binding.slot == "offer" or old.binding.trigger is not None)
        lost = not passing and (new is None or new.holder != old.holder)
    if lost:
        raise Refusal(f"{bearer.name} is away, and loses nothing meanwhile.")
