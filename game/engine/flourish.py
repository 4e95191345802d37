"""A use that changes something is always seen, even if its tool shows nothing."""

from functools import partial

from game.engine import stats
from game.engine.land import changed_tiles
from game.engine.records import Drift, Entity
from game.engine.work import Work

MOST = 8


def add(work: Work, artifact: Entity, since: int) -> None:
    """Send the artifact's emoji to whatever has changed since that point in the journal."""
    world, user = work.world, work.user.id
    if not artifact.binding or artifact.binding.slot != "bar" or user not in world.entities:
        return
    if any(event.kind in ("show", "say") for event in work.events):
        return
    changes = world.changes(since)
    touched = dict.fromkeys(
        key
        for key, old in changes.get("entities", {}).items()
        if (new := world.entities.get(key)) and new.place and new != old
    )
    timers = (world.timers.get(key) for key in changes.get("timers", ()))
    touched |= dict.fromkeys(t.entity for t in timers if isinstance(t, Drift) and t.entity in world.entities)
    show = partial(work.announce, "show", color=_color(work, changes.get("entities", {})), flourish=True)
    for key in list(touched)[:MOST]:
        if key == user:
            show(user, effect="sparkle")
        else:
            at = world.bearer(world.entities[key])
            show(user, effect="bolt", target=key, to=(at.x, at.y), emoji=artifact.look.emoji)
    for _, x, y, _ in list(changed_tiles(world, changes.get("tiles", {})))[:MOST]:
        show((x, y), effect="sparkle")


def _color(work: Work, before: dict[str, Entity | None]) -> str:
    """That of the first stat that changed."""
    world = work.world
    pairs = ((old, world.entities[key]) for key, old in before.items() if old and key in world.entities)
    return next(
        (world.stats[name].color for old, new in pairs for name in stats.differences(old.stats, new.stats)),
        "",
    )
