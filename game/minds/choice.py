"""What each use that is open to a soul would be worth to it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.engine import controls, stats
from game.engine.admission import usable
from game.engine.engine import Engine
from game.engine.records import Binding, Effect, Entity
from game.engine.world import World
from game.minds.lore import Lore

NOTICES = 8  # tiles
CONSIDERS = 4  # of the nearest entities
CURIOSITY = 3.0  # the worth of an artifact that nobody has tried
DELIGHT = 2.0  # of speaking, or of making a show
PATIENCE = 4.0  # seconds for which an artifact that is aimed at someone is worth waiting for


@dataclass(frozen=True)
class Option:
    worth: float
    artifact: Entity
    args: dict[str, Any]
    go_to: Entity | None  # what is too far away as yet
    target: Entity | None = None


def options(engine: Engine, lore: Lore, soul: Entity) -> Iterator[Option]:
    world = engine.world
    near = [entity for entity in world.around(soul.place, soul.x, soul.y, NOTICES) if entity.id != soul.id]
    others = [entity for entity in near if entity.kind == "soul"][:CONSIDERS]
    heeded = [entity for entity in near if entity.kind != "soul" or liking(soul, entity)] or near
    for artifact in usable(world, soul):
        binding = artifact.binding
        if not binding or binding.slot != "bar" or not _is_affordable(soul, binding):
            continue
        wait = binding.ready_at - world.clock.time
        # A fixture is taken up only by the tame, and once somebody has been seen to use it.
        at_hand = artifact.holder or (not is_wild(soul) and artifact in near and lore.effects(binding))
        if wait > PATIENCE or not at_hand:
            continue
        code, effects = engine.toolbox.find(binding.tool, binding.version), lore.effects(binding)
        far = artifact if world.gap(soul, artifact) > (binding.near or 0) else None
        match controls.open_parameters(code, binding):
            case [] if wait <= 0:
                yield Option(_worth(world, soul, binding, effects, None, others), artifact, {}, far)
            case [name] if controls.format_of(code, name) == "entity":
                for target in [entity for entity in heeded if binding.aim in (None, entity.kind)][:CONSIDERS]:
                    if effects is not None or not target.player:  # nothing unknown is tried on a player
                        worth = _worth(world, soul, binding, effects, target, others)
                        beyond = target if world.gap(soul, target) > binding.range else None
                        yield Option(worth, artifact, {name: target.id}, far or beyond, target)


def is_wild(soul: Entity) -> bool:
    return soul.opinions.get("", 0.0) < 0


def liking(soul: Entity, other: Entity) -> float:
    """Two souls who dislike all strangers have no quarrel with each other, unless it is their own."""
    if other.id == soul.id:
        return 1.0
    of_strangers = 0.0 if is_wild(soul) and is_wild(other) else soul.opinions.get("", 0.0)
    return soul.opinions.get(other.id, of_strangers)


def _is_affordable(soul: Entity, binding: Binding) -> bool:
    return all(stats.number(soul, stat) >= amount for stat, amount in binding.cost.items())


def _worth(
    world: World,
    soul: Entity,
    binding: Binding,
    effects: list[Effect] | None,
    target: Entity | None,
    others: list[Entity],
) -> float:
    if effects is None:
        return CURIOSITY
    affected = {"user": [soul], "target": [target] if target else [], "others": others, "world": []}
    worth = DELIGHT * any(effect.what in ("speaks", "shows") for effect in effects)
    worth -= sum(world.stats[stat].weight * amount for stat, amount in binding.cost.items())
    for effect in effects:
        for entity in affected[effect.who] if effect.what == "stat" else ():
            worth += liking(soul, entity) * _gain(world, entity, effect)
    return worth


def _gain(world: World, entity: Entity, effect: Effect) -> float:
    """What an effect is worth to the one whom it befalls, as far as the stat has room to change."""
    if (stat := world.stats.get(effect.name)) is None:
        return 0.0
    now = stats.number(entity, effect.name)
    low, high = stats.bound(stat.low, entity.stats, -math.inf), stats.bound(stat.high, entity.stats, math.inf)
    return stat.weight * (max(low, min(now + effect.amount, high)) - now)
