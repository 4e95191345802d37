"""The checks between a tool's end and its commit. They look only at what changed, however it came about."""

import math

from msgspec.structs import replace

from game.engine import limits, players, stats
from game.engine.admission import fixtures_around
from game.engine.errors import Refusal
from game.engine.harm import Before, earlier_bearer, spare_players
from game.engine.land import changed_tiles, split_chunk_key
from game.engine.motion import put_at
from game.engine.records import Drift, Entity
from game.engine.work import Work
from game.engine.world import MASTER, Changes, World


def settle(work: Work, since: int, *, players_may_fight: bool) -> None:
    """Clamp what the use has changed since that point in the journal, and refuse it if it went too far."""
    world = work.world
    if MASTER not in world.entities or world.entities[MASTER].holder:
        raise Refusal("The Game Master cannot be removed or carried.")
    if "tiles" in (changes := world.changes(since)):
        _settle_tiles(work, changes)
        changes = world.changes(since)
    before, drifts = changes.get("entities", {}), world.drifts(changes)
    for entity_id, old in before.items():
        if new := world.entities.get(entity_id):
            _clamp(work, old, new)
        elif old and (old.player or old.kept):
            raise Refusal(f"Nothing can destroy {old.name}.")
    if not players_may_fight:
        spare_players(work, before, drifts)
        drifts = {key: drift for key, drift in drifts.items() if key in world.timers}
    for entity_id in dict.fromkeys([*before, *(drift.entity for drift in drifts.values())]):
        new = world.entities.get(entity_id)
        old, own = before.get(entity_id, new), [d for d in drifts.values() if d.entity == entity_id]
        if old and (bearer := earlier_bearer(world, before, old)).away:
            players.check_keeps(world, bearer, old, new, own)
        if work.budget and (old != new or own):
            _check_place(work, before, old, new)
            if new and (own or not old or old.stats is not new.stats):
                _check_stats(work, old, new, own)


def check_tile(work: Work, place: str, x: int, y: int) -> None:
    if work.budget and not _near_user(work, place, x, y):
        raise Refusal("That tile is beyond this artifact's reach.")


def _settle_tiles(work: Work, changes: Changes) -> None:
    """Nobody is left in a new wall. One of local reach blocks no fixture, and falls with its budget."""
    world, before = work.world, changes["tiles"]
    for place, x, y, terrain in changed_tiles(world, before) if work.budget else ():
        if world.terrains[terrain].solid and work.budget:
            for fixture in fixtures_around(world, place, x, y):
                if fixture.binding and math.hypot(fixture.x - x, fixture.y - y) <= (
                    fixture.binding.near or 0
                ):
                    raise Refusal(f"That would block the way to {fixture.name}.")
            wall = place, x, y, terrain, work.ground[place, x, y]
            work.budget, work.left_behind = replace(work.budget, walls=(*work.budget.walls, wall)), True
    for key in before:
        for soul in sorted(world.in_chunk(*split_chunk_key(key)), key=lambda entity: entity.number):
            if soul.kind == "soul" and not work.land.is_open(soul.place, soul.x, soul.y):
                put_at(work.land, soul, soul.place, soul.x, soul.y)


def _clamp(work: Work, old: Entity | None, new: Entity) -> None:
    if old and old.stats is new.stats:
        return
    values = dict(new.stats)
    if old:
        for name, change in stats.differences(old.stats, values).items():
            if (allowed := work.capped(name, change)) != change:
                values[name] = stats.number(old, name) + allowed
    work.world.update(new.id, stats=stats.clamped(work.world, values))


def _check_stats(work: Work, old: Entity | None, new: Entity, drifts: list[Drift]) -> None:
    """A change is paid for in full when it starts: as it is now, or as it will end, whichever is more."""
    world = work.world
    baseline = old.stats if old else stats.starting(world) if new.kind == "soul" else {}
    for name in {name for name, _ in baseline.items() ^ new.stats.items()} | {d.stat for d in drifts}:
        if world.stats[name].guarded:
            work.needs_world_reach(f"Changing {name}")
        if name not in new.stats and world.stats[name].start is not None:
            work.needs_world_reach(f"Taking away {name} altogether")
    now = stats.differences(baseline, new.stats)
    for name, by in stats.lasting(now, drifts).items():
        if _matters(world, name):
            work.spend("change", max(abs(by), abs(now.get(name, 0))))
        if old and by and (seconds := world.stats[name].springs_back):
            undo = Drift(world.clock.time + seconds, new.id, name, -by, 1, "", undoes=True)
            world.timers.put(str(world.next_number()), undo)


def _check_place(work: Work, before: Before, old: Entity | None, new: Entity | None) -> None:
    """Whether the entity is the use's to change: by where it is, who holds it, and who made it."""
    world = work.world
    for entity, at in ((old, old and earlier_bearer(world, before, old)), (new, new and world.bearer(new))):
        if (
            entity
            and at
            and at.id != work.user.id
            and not (at.place and _near_user(work, at.place, at.x, at.y))
        ):
            raise Refusal(f"{entity.name} is beyond this artifact's reach.")
    # What is held goes with its holder, and the holder's own removal is what is judged.
    if (
        old is None
        or old.budget == work.budget_id
        or (new is None and old.holder and old.holder not in world.entities)
    ):
        return
    acts_on_itself = new is not None and old.id == work.user.id and work.budget_id not in world.budgets
    if old.fixed and not acts_on_itself:
        raise Refusal(f"{old.name} is part of the world, and beyond this artifact's reach.")
    bearer = earlier_bearer(world, before, old)
    if old.holder and bearer.kind == "soul" and bearer.id != work.user.id:
        raise Refusal(f"Taking or changing {bearer.name}'s {old.name} is beyond this artifact's reach.")
    used_up = new is None and old.id == work.artifact
    if (
        bearer.player
        and old.binding
        and not (old.budget or used_up)
        and (new is None or new.holder != old.holder)
    ):
        raise Refusal(f"Parting a player from {old.name} is beyond this artifact's reach.")
    work.spend("spawns", new is None)


def _matters(world: World, name: str) -> bool:
    """Whether souls care about a stat, or it bounds another."""
    return world.stats[name].weight != 0 or any(name in (s.low, s.high) for s in world.stats.values())


def _near_user(work: Work, place: str, x: int, y: int) -> bool:
    """Near where the user was, or where the use has taken it."""
    world = work.world
    spots = world.bearer(work.user), world.bearer(world.entities.get(work.user.id, work.user))
    return any(at.place == place and math.hypot(at.x - x, at.y - y) <= limits.RADIUS for at in spots)
