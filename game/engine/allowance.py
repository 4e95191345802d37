"""The director's budget. Its acts have world reach, but each is judged before it is kept."""

from game.engine import limits, stats
from game.engine.errors import Refusal
from game.engine.land import changed_tiles, same_ground
from game.engine.motion import put_at
from game.engine.records import Binding, Entity, Later
from game.engine.work import Work
from game.engine.world import Changes

TRUSTED = "ready-made"  # the only tools that an act may leave behind with world reach


def check(work: Work, since: int, *, instructed: bool = False) -> None:
    """Refuse an act that went too far. One that the host has `instructed` may move and remove what stands."""
    world = work.world
    changes = world.changes(since)
    pairs = world.pairs(changes)
    _within("new things", sum(old is None for old, _ in pairs), limits.ACT_SPAWNS)
    _within("gifts", sum(_gain(work, old, new) for old, new in pairs if old and new), limits.ACT_CHANGE)
    for table in ("stats", "terrains"):
        if any(old not in (None, world.tables[table][key]) for key, old in changes.get(table, {}).items()):
            raise Refusal(f"The director may add to the world's {table}, but not change them.")
    for old, new in pairs:
        if old and not instructed:
            _check_left_alone(work, old, new)
        if new and new.binding:
            _check_reach(work, new.binding, old.binding if old else None, new)
    for key in changes.get("timers", ()):
        if isinstance(timer := world.timers.get(key), Later):
            _check_reach(work, timer.binding, None, None)
    _check_ground(work, changes)


def _within(what: str, amount: float, most: float) -> None:
    if amount > most:
        raise Refusal(f"That is more than one act can do: it is past its limit of {what}.")


def _gain(work: Work, old: Entity, new: Entity) -> float:
    """What a player gains in goods. Health and the like have bounds of their own."""
    changes = stats.differences(old.stats, new.stats).items() if old.player else ()
    declared = work.world.stats
    if any(declared[name].weight * by < 0 for name, by in changes):
        raise Refusal(f"The director does not harm {old.name} itself.")
    return sum(declared[name].weight * by for name, by in changes if stats.is_owned(declared[name]))


def _check_left_alone(work: Work, old: Entity, new: Entity | None) -> None:
    if (
        new
        and (new.place, new.holder) == (old.place, old.holder)
        and not (old.fixed and _spot(old) != _spot(new))
    ):
        return
    world = work.world
    if any(old.id in act.made for act in world.acts.values()) and not world.bearer(old).player:
        return
    standing = old.place and (old.fixed or old.nature or old.player)
    if standing or (old.holder and world.bearer(old).player and not old.fixed):
        raise Refusal(f"{old.name} is not the director's to take away.")


def _check_reach(work: Work, binding: Binding, was: Binding | None, artifact: Entity | None) -> None:
    """World reach goes neither to a tool that a model wrote, nor onto a player's buttons."""
    if binding.reach != "world" or (was and (was.tool, was.version) == (binding.tool, binding.version)):
        return
    button = artifact and binding.slot == "bar" and not binding.trigger and work.world.bearer(artifact).player
    if button or work.toolbox.find(binding.tool, binding.version).how != TRUSTED:
        raise Refusal("The director cannot give its reach away.")


def _check_ground(work: Work, changes: Changes) -> None:
    """Walls are built only in a place that the act made. Nobody is left inside land that grew anew."""
    world, places = work.world, changes.get("places", {})
    tiles = list(changed_tiles(world, changes.get("tiles", {})))
    _within("tiles", len(tiles), limits.ACT_TILES)
    for place, x, y, terrain in tiles:
        was = world.terrains.get(work.land.terrain_before(changes["tiles"], place, x, y))
        if places.get(place, True) is not None and world.terrains[terrain].solid != bool(was and was.solid):
            raise Refusal("The director neither builds nor breaks walls where players already go.")
    regrown = {key for key, old in places.items() if old and not same_ground(old, world.places[key])}
    for soul in world.souls() if regrown else ():
        if soul.place in regrown and not work.land.is_open(soul.place, soul.x, soul.y):
            put_at(work.land, soul, soul.place, soul.x, soul.y)


def _spot(entity: Entity) -> tuple[int, int]:
    return entity.x, entity.y
