"""Which laws a commit sets off."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.engine import stats
from game.engine.commits import Commit
from game.engine.land import Land, split_chunk_key
from game.engine.limits import CHUNK
from game.engine.records import Entity, Trigger
from game.engine.world import MASTER, World


class Firing(NamedTuple):
    law: str
    offered: dict[str, Any]  # the tool is given those of these arguments that it asks for


def firings(land: Land, commit: Commit) -> Iterator[Firing]:
    world = land.world
    for old, new in commit.entities:
        if new is None or new.kind == "artifact":
            continue
        if old is None and new.kind == "soul" and not new.player:
            yield from watching(world, "born", new, commit.cause)
        if (
            old
            and new.kind == "soul"
            and new.place
            and (old.place, old.x, old.y) != (new.place, new.x, new.y)
        ):
            for law in world.traps(new.place, new.x, new.y):
                yield Firing(law.id, {"target": new.id, "tile": [new.x, new.y]})
            yield from watching(world, "step", new, commit.cause, land.terrain_at(new.place, new.x, new.y))
        for stat, change in (
            stats.differences(old.stats, new.stats).items() if old and old.stats is not new.stats else ()
        ):
            for trigger in _stat_triggers(world, new, stat, change):
                yield from watching(world, trigger, new, commit.cause, stat)
    for event in commit.events:
        if event.kind == "record" and (subject := world.entities.get(event.source)):
            yield from watching(world, "record", subject, commit.cause, event.effect)
    for key in commit.changes.get("discovered", ()):
        _, cx, cy = split_chunk_key(key)
        centre = [cx * CHUNK + CHUNK // 2, cy * CHUNK + CHUNK // 2]
        for law in world.laws("discovered"):
            yield Firing(law.id, {"target": _discoverer(commit, key), "tile": centre})


def watching(
    world: World, trigger: Trigger, subject: Entity, cause: str = "", about: str = ""
) -> Iterator[Firing]:
    """The subject's own laws come first, so that a charm can act before the world does."""
    tile, causer = [subject.x, subject.y], cause if cause in world.entities else None
    for law in (*world.laws(trigger, subject.id), *world.laws(trigger)):
        if law.binding and law.binding.about in ("", about):
            target = causer if law.holder else subject.id
            yield Firing(law.id, {"target": target, "cause": causer, "tile": tile})


def is_resting(world: World, law: Entity) -> bool:
    """A law that stands in the land does nothing while no soul is near. A pattern's never does.

    Nor do the repeating laws of a player who is away.
    """
    at = world.bearer(law)
    if at.id == MASTER or at.away:
        return True
    if not at.place or at.kind == "soul":
        return False
    return not any(entity.kind == "soul" for entity in world.around(at.place, at.x, at.y, 2 * CHUNK))


def _stat_triggers(world: World, entity: Entity, name: str, change: float) -> Iterator[Trigger]:
    stat, value = world.stats[name], stats.number(entity, name)
    yield "falls" if change < 0 else "rises"
    if change < 0 and value <= stats.bound(stat.low, entity.stats, -math.inf):
        yield "empties"
    if change > 0 and value >= stats.bound(stat.high, entity.stats, math.inf):
        yield "fills"


def _discoverer(commit: Commit, key: str) -> str | None:
    place = split_chunk_key(key)[0]
    return next((new.id for _, new in commit.entities if new and new.player and new.place == place), None)
