"""Stats: checking their values, and keeping them within their bounds."""

import math
from typing import Any

from game.engine import limits
from game.engine.errors import Failure
from game.engine.records import Drift, Entity, Stat, Value
from game.engine.world import World

RESERVED = frozenset(
    {"id", "kind", "name", "description", "x", "y", "place", "holder", "player", "away", "tool"}
)


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def number(entity: Entity, stat: str) -> float:
    """A stat's value, or 0 if the entity has no such number."""
    value = entity.stats.get(stat, 0)
    return 0 if isinstance(value, str | bool) else value


def check_name(stat: str) -> None:
    if stat in RESERVED or not 0 < len(stat) <= limits.NAME:
        raise Failure(f"{stat[: limits.NAME]!r} cannot be the name of a stat.")


def checked(stat: str, value: Any, like: Value | None) -> Value:
    """The value, if a stat that was `like` before may hold it."""
    check_name(stat)
    if is_number(value):
        if not abs(value) <= limits.LARGEST:  # true of NaN as well
            raise Failure(f"{stat} must be a finite number no larger than {limits.LARGEST:,}.")
    elif not isinstance(value, bool | str):
        raise Failure(f"{stat} must be a number, True or False, or text, not {type(value).__name__}.")
    elif isinstance(value, str) and len(value) > limits.TEXT:
        raise Failure(f"{stat} may hold {limits.TEXT} characters at most.")
    if like is not None and is_number(like) != is_number(value):
        raise Failure(f"{stat} holds values like {like!r}, so it cannot become {value!r}.")
    return value  # type: ignore[no-any-return]


def typical(stat: Stat) -> Value | None:
    """A value of the kind that a stat holds, if its declaration shows that."""
    counts = stat.weight or stat.low is not None or stat.high is not None
    return stat.start if stat.start is not None else 0 if counts else None


def is_owned(stat: Stat) -> bool:
    """Whether it counts goods, rather than something that comes and goes, such as health."""
    return stat.weight > 0 and not (stat.need or stat.show == "bar" or isinstance(stat.high, str))


def bound(limit: float | str | None, stats: dict[str, Value], otherwise: float) -> float:
    value = stats.get(limit) if isinstance(limit, str) else limit
    return otherwise if value is None or isinstance(value, str) else value


def clamped(world: World, stats: dict[str, Value]) -> dict[str, Value]:
    result = dict(stats)
    for _ in range(2):  # the second pass sees bounds that the first has clamped
        before = result.copy()
        for name, value in before.items():
            if not isinstance(value, str | bool) and (stat := world.stats.get(name)):
                result[name] = _within(stat, value, before)
        if result == before:
            break
    return result


def add(world: World, entity_id: str, stat: str, amount: float) -> float:
    """Add to a stat as far as its bounds allow, and return by how much it changed."""
    entity = world.entities[entity_id]
    stats = clamped(world, entity.stats | {stat: number(entity, stat) + amount})
    return number(world.update(entity_id, stats=stats), stat) - number(entity, stat)


def starting(world: World) -> dict[str, Value]:
    return {name: stat.start for name, stat in world.stats.items() if stat.start is not None}


def differences(old: dict[str, Value], new: dict[str, Value]) -> dict[str, float]:
    """The change of each number that changed; one that is missing counts as 0."""
    found: dict[str, float] = {}
    for name in old | new if old is not new else ():
        before, after = old.get(name, 0), new.get(name, 0)
        if before != after and not isinstance(before, str) and not isinstance(after, str):
            found[name] = after - before
    return found


def lasting(now: dict[str, float], drifts: list[Drift]) -> dict[str, float]:
    """What is left of some changes when these drifts have run their course."""
    total = dict(now)
    for drift in drifts:
        total[drift.stat] = round(total.get(drift.stat, 0) + drift.amount, 3)
    return total


def _within(stat: Stat, value: float, stats: dict[str, Value]) -> float:
    if stat.high is not None:
        value = min(value, bound(stat.high, stats, math.inf))
    if stat.low is not None:
        value = max(bound(stat.low, stats, -math.inf), value)
    if type(value) is int:
        return value
    value = round(value, 0 if stat.whole else 3)
    return int(value) if value == int(value) else value
