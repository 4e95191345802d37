"""A use that changes something is always seen, even if its tool shows nothing."""

from functools import partial

from game.engine import stats
from game.engine.land import changed_tiles
from game.engine.records import Entity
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
    pairs = world.pairs(changes)
    touched = dict.fromkeys(new.id for old, new in pairs if new and new.place and new != old)
    touched |= dict.fromkeys(drift.entity for drift in world.drifts(changes).values())
    changed = (name for old, new in pairs if old and new for name in stats.differences(old.stats, new.stats))
    color = next((world.stats[name].color for name in changed), "")
    show = partial(work.announce, "show", color=color, flourish=True)
    for key in list(touched)[:MOST]:
        if key == user:
            show(user, effect="sparkle")
        else:
            at = world.bearer(world.entities[key])
            show(user, effect="bolt", target=key, to=(at.x, at.y), emoji=artifact.look.emoji)
    for _, x, y, _ in list(changed_tiles(world, changes.get("tiles", {})))[:MOST]:
        show((x, y), effect="sparkle")
