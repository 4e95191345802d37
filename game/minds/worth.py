"""What a change is worth to a soul: the weights of the stats, bent by its opinions and its nature."""

import math
from collections.abc import Iterable

from game.engine import stats
from game.engine.records import Effect, Entity
from game.engine.world import World

PLENTY = 8.0  # of some goods: with so many, one more is worth half as much
FLEETING = 0.1  # what a boost to itself is worth to a tame soul, beside a lasting gain
SCRUPLE = 0.6  # how much a soul minds harming a tame one of whom it has no opinion
FONDNESS = 1.5  # and how much more for each point of liking


def is_wild(soul: Entity) -> bool:
    return soul.opinions.get("", 0.0) < 0


def leaning(soul: Entity, towards: str) -> float:
    return soul.nature.leanings.get(towards, 0.0) if soul.nature else 0.0


def liking(soul: Entity, other: Entity) -> float:
    """Until they have met, the wild and the tame are enemies, and the wild leave each other alone."""
    if other.id in soul.opinions:
        return soul.opinions[other.id]
    if is_wild(other):
        return 0.0 if is_wild(soul) else -1.0
    return soul.opinions.get("", 0.0)


def gain(world: World, entity: Entity, name: str, amount: float) -> float:
    """What a change is worth to the one whom it befalls, as far as the stat has room for it."""
    stat = world.stats.get(name)
    if stat is None or not stat.weight or (stat.need and name not in entity.stats):
        return 0.0
    now = stats.number(entity, name)
    low, high = stats.bound(stat.low, entity.stats, -math.inf), stats.bound(stat.high, entity.stats, math.inf)
    change = max(low, min(now + amount, high)) - now
    if stat.need and 0 < high - low < math.inf:
        return stat.weight * change * 2 * ((high - now - change / 2) / (high - low)) ** 2
    if stats.is_owned(stat):
        return stat.weight * change / (1 + max(0.0, now) / PLENTY)
    return stat.weight * change


def to_itself(world: World, soul: Entity, effects: Iterable[Effect], cost: dict[str, float]) -> float:
    worth = sum(gain(world, soul, name, -amount) for name, amount in cost.items())
    for effect in effects:
        if effect.who == "user" and effect.what == "stat":
            lasts = FLEETING if effect.timing == "briefly" and not is_wild(soul) else 1
            keen = max(0.1, 1 + leaning(soul, effect.name))
            worth += gain(world, soul, effect.name, effect.amount) * keen * lasts
    return worth


def through(world: World, soul: Entity, other: Entity, effects: Iterable[Effect], role: str) -> float:
    """What it is worth to a soul that those effects which befall a role befall another."""
    change = sum(gain(world, other, e.name, e.amount) for e in effects if e.who == role and e.what == "stat")
    if other.id == soul.id or not change:
        return change
    likes = liking(soul, other)
    if change > 0:
        return change * (likes + leaning(soul, "helps") / 2 * (likes >= 0))
    if other.away or (other.player and not is_wild(soul) and likes > -SCRUPLE):
        return -math.inf if role == "target" else change
    if is_wild(soul) or is_wild(other):
        return change * likes
    return change * (likes * FONDNESS + SCRUPLE - leaning(soul, "harms") / 2)
