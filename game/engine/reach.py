"""The checks between a tool's end and its commit. They look only at what changed, however it came about."""

import math

from game.engine import limits, players, stats
from game.engine.errors import Refusal
from game.engine.land import split_chunk_key
from game.engine.motion import put_at
from game.engine.records import Drift, Entity, Value
from game.engine.work import Work
from game.engine.world import Changes, World


def settle(work: Work, since: int, *, players_may_fight: bool) -> None:
    """Clamp what the use has changed since that point in the journal, and refuse it if it went too far."""
    world = work.world
    changes = world.changes(since)
    _clear_closed_tiles(work, changes)
    before = world.changes(since).get("entities", {})
    for entity_id, old in before.items():
        new = _clamp(work, old, world.entities.get(entity_id))
        if old and not new and (old.player or old.kept):
            raise Refusal(f"Nothing can destroy {old.name}.")
        if old and (bearer := _old_bearer(world, before, old)).away:
            players.check_keeps(world, bearer, old, new)
        if work.budget and old != new:
            _check_local(work, before, old, new)
        if old and not players_may_fight and (victim := _harmed(world, before, old, new)):
            _spare(work, victim)
    for key in changes.get("timers", {}):
        if isinstance(drift := world.timers.get(key), Drift) and not drift.undoes:
            _check_drift(work, drift, players_may_fight=players_may_fight)


def check_tile(work: Work, place: str, x: int, y: int) -> None:
    if work.budget and not _near_user(work, place, x, y):
        raise Refusal("That tile is beyond this artifact's reach.")


def _clear_closed_tiles(work: Work, changes: Changes) -> None:
    """Nobody is left standing in a wall that was just made."""
    for key in changes.get("tiles", {}):
        for soul in sorted(work.world.in_chunk(*split_chunk_key(key)), key=lambda entity: entity.number):
            if soul.kind == "soul" and not work.land.is_open(soul.place, soul.x, soul.y):
                put_at(work.land, soul, soul.place, soul.x, soul.y)


def _baseline(world: World, old: Entity | None, new: Entity) -> dict[str, Value]:
    return old.stats if old else stats.starting(world) if new.kind == "soul" else {}


def _clamp(work: Work, old: Entity | None, new: Entity | None) -> Entity | None:
    if new is None or (old and old.stats is new.stats):
        return new
    values = dict(new.stats)
    if old:
        for name, change in stats.differences(old.stats, values).items():
            if (allowed := work.capped(name, change)) != change:
                values[name] = stats.number(old, name) + allowed
    return work.world.update(new.id, stats=stats.clamped(work.world, values))


def _check_local(
    work: Work, before: dict[str, Entity | None], old: Entity | None, new: Entity | None
) -> None:
    world = work.world
    if new:
        changed = stats.differences(_baseline(world, old, new), new.stats)
        for name, _ in _baseline(world, old, new).items() ^ new.stats.items():
            _check_unguarded(work, name)
        work.spend("change", sum(abs(by) for name, by in changed.items() if _matters(world, name)))
    for entity, bearer in ((old, old and _old_bearer(world, before, old)), (new, new and world.bearer(new))):
        if entity and bearer and not _within_reach(work, bearer):
            raise Refusal(f"{entity.name} is beyond this artifact's reach.")
    if old is None or old.budget == work.budget_id:
        return
    # A fixed or held entity goes with its holder; the holder's own removal is what is judged.
    goes_with_holder = new is None and old.holder and old.holder not in world.entities
    if not goes_with_holder:
        if old.fixed and (old.id != work.user.id or new is None):
            raise Refusal(f"{old.name} is part of the world, and beyond this artifact's reach.")
        bearer = _old_bearer(world, before, old)
        if old.holder and bearer.kind == "soul" and bearer.id != work.user.id:
            raise Refusal(f"Taking or changing {bearer.name}'s {old.name} is beyond this artifact's reach.")
        work.spend("spawns", new is None)


def _check_unguarded(work: Work, stat: str) -> None:
    if work.world.stats[stat].guarded:
        work.needs_world_reach(f"Changing {stat}")


def _matters(world: World, name: str) -> bool:
    """Whether souls care about a stat, or it bounds another."""
    return world.stats[name].weight != 0 or any(name in (s.low, s.high) for s in world.stats.values())


def _within_reach(work: Work, bearer: Entity) -> bool:
    return bearer.id == work.user.id or (
        bool(bearer.place) and _near_user(work, bearer.place, bearer.x, bearer.y)
    )


def _near_user(work: Work, place: str, x: int, y: int) -> bool:
    """Near where the user was, or where the use has taken it."""
    world = work.world
    spots = world.bearer(work.user), world.bearer(world.entities.get(work.user.id, work.user))
    return any(at.place == place and math.hypot(at.x - x, at.y - y) <= limits.RADIUS for at in spots)


def _old_bearer(world: World, before: dict[str, Entity | None], entity: Entity) -> Entity:
    while entity.holder and (holder := before.get(entity.holder) or world.entities.get(entity.holder)):
        entity = holder
    return entity


def _harmed(world: World, before: dict[str, Entity | None], old: Entity, new: Entity | None) -> Entity | None:
    """The player, if any, who is the worse for this change."""
    if old.holder:
        bearer = _old_bearer(world, before, old)
        return bearer if bearer.player and (new is None or new.holder != old.holder) else None
    if not old.player or new is None:
        return None
    meddled = (old.place, old.x, old.y, old.motion, old.name, old.look, old.description, old.goal) != (
        (new.place, new.x, new.y, new.motion, new.name, new.look, new.description, new.goal)
    )
    worse = any(
        world.stats[name].weight * by < 0 for name, by in stats.differences(old.stats, new.stats).items()
    )
    return old if meddled or worse or not new.stats.keys() >= old.stats.keys() else None


def _spare(work: Work, victim: Entity) -> None:
    for owner in work.owners:
        if owner != victim.id and (soul := work.world.entities.get(owner)) and soul.player:
            raise Refusal(f"That would harm {victim.name}, and players cannot harm each other here.")


def _check_drift(work: Work, drift: Drift, *, players_may_fight: bool) -> None:
    """A change over time is paid for, and judged, in full when it starts."""
    world = work.world
    if (entity := world.entities.get(drift.entity)) is None:
        return
    if work.budget:
        bearer = world.bearer(entity)
        out_of_reach = entity.fixed or (entity.holder and bearer.id != work.user.id)
        if out_of_reach or not _within_reach(work, bearer):
            raise Refusal(f"{entity.name} is beyond this artifact's reach.")
        _check_unguarded(work, drift.stat)
        work.spend("change", abs(drift.amount) if _matters(world, drift.stat) else 0)
    if entity.away and drift.amount < 0 and stats.is_owned(world.stats[drift.stat]):
        raise Refusal(f"{entity.name} is away, and loses nothing meanwhile.")
    if entity.player and not players_may_fight and world.stats[drift.stat].weight * drift.amount < 0:
        _spare(work, entity)
