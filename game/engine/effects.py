"""What a use did, in the few terms by which players read artifacts and minds choose them."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from game.engine import stats
from game.engine.commits import Commit
from game.engine.land import changed_tiles
from game.engine.records import Drift, Effect, Entity
from game.engine.world import World


def effects_of(world: World, commit: Commit, user: str, targets: Iterable[str]) -> list[Effect]:
    """One effect for each entity and each way in which it was changed. Call it as the commit is made."""
    roles = dict.fromkeys(targets, "target") | {user: "user"}
    timers = (world.timers.get(key) for key in commit.changes.get("timers", ()))
    drifts = [timer for timer in timers if isinstance(timer, Drift)]  # even of whom the use then removed
    tiles = list(changed_tiles(world, commit.changes.get("tiles", {})))
    walls = {(place, x, y) for place, x, y, terrain in tiles if world.terrains[terrain].solid}
    found: list[Effect] = []
    for old, new in commit.entities:
        if old and new:
            if (old.place, old.x, old.y) in walls:  # stepping out of a new wall is not the tool's doing
                old = replace(old, x=new.x, y=new.y)
            paid = commit.paid if new.id == user else {}
            found += _changes(old, new, Effect(roles.get(new.id, "others"), "stat"), drifts, paid)  # type: ignore[arg-type]
        elif (entity := old or new) and not entity.holder:
            found.append(Effect("world", "removes" if old else "spawns", entity.name, 1))
    for drift in drifts:
        amount, timing = (-drift.amount, "briefly") if drift.undoes else (drift.amount, "over time")
        found.append(Effect(roles.get(drift.entity, "others"), "stat", drift.stat, amount, timing))  # type: ignore[arg-type]
    found += [Effect("world", "tile", terrain, 1) for *_, terrain in tiles]
    for event in commit.events:
        if event.kind in ("say", "show", "sound") and not event.flourish:
            found.append(Effect("world", "speaks" if event.kind == "say" else "shows"))
    return found


def merged(effects: Iterable[Effect]) -> list[Effect]:
    """One of each kind: the sum of what befell the world, and the greatest of what befell one soul."""
    kinds: dict[tuple[Effect, bool], float] = {}
    for effect in effects:
        kind = replace(effect, amount=0), effect.amount < 0
        so_far = kinds.get(kind, 0)
        kinds[kind] = so_far + effect.amount if effect.who == "world" else max(so_far, effect.amount, key=abs)
    return [replace(kind, amount=round(amount, 3)) for (kind, _), amount in kinds.items()]


def sentence(effect: Effect, spoken: Mapping[str, str] | None = None) -> str:
    subject = {"user": "You", "target": "The target", "others": "Each one nearby", "world": ""}[effect.who]
    s, count = "" if effect.who == "user" else "s", f"{abs(effect.amount):g}"
    name = (spoken or {}).get(effect.name, effect.name).replace("_", " ")
    when = {"at once": "", "over time": " over time", "briefly": " for a while"}[effect.timing]
    return {
        "stat": f"{subject} {'gain' if effect.amount > 0 else 'lose'}{s} {count} {name}{when}",
        "moves": f"{subject} move{s}",
        "alters": f"{subject} change{s} {name}",
        "tile": f"Turns {count} {'tile' if effect.amount == 1 else 'tiles'} to {name}",
        "spawns": f"Creates {name}" + f" ×{count}" * (effect.amount > 1),
        "removes": f"Removes {name}",
        "speaks": "Speaks",
        "shows": "Makes a show",
        "tells": "Tells you something",
    }[effect.what]


def _changes(
    old: Entity, new: Entity, base: Effect, drifts: list[Drift], paid: dict[str, float]
) -> Iterator[Effect]:
    changes = stats.differences(old.stats, new.stats)
    for stat in changes.keys() | paid.keys():
        undone = sum(d.amount for d in drifts if d.undoes and (d.entity, d.stat) == (new.id, stat))
        changes[stat] = round(changes.get(stat, 0) + paid.get(stat, 0) + undone, 3)
    yield from (replace(base, name=stat, amount=by) for stat, by in sorted(changes.items()) if by)
    set_out = new.motion is not old.motion and new.motion is not None and len(new.motion.points) > 1
    repaced = set_out and old.motion is not None and new.motion is not None and new.motion.pace in changes
    if (old.place, old.x, old.y) != (new.place, new.x, new.y) or (set_out and not repaced):
        yield replace(base, what="moves")
    for part in ("name", "look"):
        if getattr(old, part) != getattr(new, part):
            yield replace(base, what="alters", name=part)
