"""What follows from uses without a tool: drifting stats, endings, changes of pace, and discovery."""

from msgspec.structs import replace

from game.engine import motion, stats
from game.engine.land import Land, chunk_key
from game.engine.records import Drift
from game.engine.world import World


def follow_changes(land: Land) -> None:
    """Add to the changes in the journal what they entail."""
    world = land.world
    for key, old in world.changes().get("entities", {}).items():
        if (new := world.entities.get(key)) is None:
            continue
        if old and new.motion and old.stats.get(new.motion.pace) != new.stats.get(new.motion.pace):
            motion.carry_on(land, new)
        if new.player and new.place and not (old and old.chunk == new.chunk):
            _discover(world, *new.chunk)


def drift(world: World, timer: Drift) -> Drift | None:
    """Take one step of a drift, and return what is left of it."""
    entity = world.entities.get(timer.entity)
    if entity is None or not stats.is_number(entity.stats.get(timer.stat)):
        return None
    step = timer.amount / timer.steps
    step = round(step) if world.stats[timer.stat].whole else step
    cut_off = round(step - stats.add(world, entity.id, timer.stat, step), 3)
    if timer.undoes and cut_off:
        _pass_on(world, timer, cut_off)
    if timer.steps == 1:
        return None
    return replace(timer, at=timer.at + 1, amount=timer.amount - step, steps=timer.steps - 1)


def _pass_on(world: World, ended: Drift, cut_off: float) -> None:
    """What a bound kept one boost from giving back, the next to end will: so boosts leave no trace."""
    alike = [
        (timer.at, key, timer)
        for key, timer in world.timers.items()
        if isinstance(timer, Drift) and timer.undoes and timer is not ended
        if (timer.entity, timer.stat) == (ended.entity, ended.stat)
    ]
    if alike:
        _, key, timer = min(alike)
        world.timers.put(key, replace(timer, amount=timer.amount + cut_off))


def end_budget(land: Land, key: str) -> None:
    """Remove what a local use made, its walls too. Whatever else it held is left where it stood."""
    world = land.world
    for made in world.made_with(key):
        for held in world.held(made.id):
            at = world.bearer(held)
            if held.budget != key and not held.fixed:
                world.update(held.id, holder="", place=at.place, x=at.x, y=at.y)
    for made in world.made_with(key):
        if made.id in world.entities:
            world.remove(made.id)
    for place, x, y, wall, ground in reversed(world.budgets[key].walls):
        if land.terrain_at(place, x, y) == wall:
            land.set_tile(place, x, y, ground)
    world.budgets.put(key, None)


def _discover(world: World, place: str, cx: int, cy: int) -> None:
    """A chunk is discovered when a player is next to it, so it is filled before it comes into sight."""
    if world.places[place].size is None:
        for key in (chunk_key(place, cx + dx, cy + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            if key not in world.discovered:
                world.discovered.put(key, True)
