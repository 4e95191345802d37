"""Keeping players from harming each other, where the host has not allowed it."""

from game.engine import stats
from game.engine.errors import Refusal
from game.engine.records import Drift, Entity
from game.engine.work import Work
from game.engine.world import World

Before = dict[str, Entity | None]


def spare_players(work: Work, before: Before, drifts: dict[str, Drift]) -> None:
    """Refuse a use that is aimed at harming another player. One who merely stood near is left unharmed."""
    world = work.world
    culprits = {owner for owner in work.owners if (soul := world.entities.get(owner)) and soul.player}
    if not culprits:
        return
    for key in dict.fromkeys([*before, *(drift.entity for drift in drifts.values())]):
        new = world.entities.get(key)
        if (old := before.get(key, new)) is None:
            continue
        victim = earlier_bearer(world, before, old)
        if not victim.player or culprits == {victim.id}:
            continue
        own = {number: drift for number, drift in drifts.items() if drift.entity == key}
        if old.holder:
            if new is None or new.holder != old.holder:
                raise _refusal(victim)
        elif new and _is_worse(world, old, new, list(own.values())):
            if key in work.aimed or key == work.user.id or not work.land.is_open(old.place, old.x, old.y):
                raise _refusal(victim)
            world.put(old)
            for number in own:
                world.timers.put(number, None)


def earlier_bearer(world: World, before: Before, entity: Entity) -> Entity:
    """Who carried an entity before the use."""
    while entity.holder and (holder := before.get(entity.holder) or world.entities.get(entity.holder)):
        entity = holder
    return entity


def _is_worse(world: World, old: Entity, new: Entity, drifts: list[Drift]) -> bool:
    """Now, or once all that was started has run its course."""
    parts = "place", "x", "y", "motion", "name", "look", "description", "goal"
    if any(getattr(old, part) != getattr(new, part) for part in parts) or old.stats.keys() - new.stats.keys():
        return True
    now = stats.differences(old.stats, new.stats)
    changes = [*now.items(), *stats.lasting(now, drifts).items()]
    changes += [(drift.stat, drift.amount) for drift in drifts if not drift.undoes]
    return any(world.stats[name].weight * by < 0 for name, by in changes)


def _refusal(victim: Entity) -> Refusal:
    return Refusal(f"That would harm {victim.name}, and players cannot harm each other here.")
