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


@dataclass(frozen=True)
class Option:
    worth: float
    artifact: Entity
    args: dict[str, Any]
    go_to: Entity | None  # what is too far away as yet


def options(engine: Engine, lore: Lore, soul: Entity) -> Iterator[Option]:
    world = engine.world
    near = [entity for entity in world.around(soul.place, soul.x, soul.y, NOTICES) if entity.id != soul.id]
    others = [entity for entity in near if entity.kind == "soul"][:CONSIDERS]
    for artifact in usable(world, soul):
        binding = artifact.binding
        if not binding or binding.slot != "bar" or not _is_ready(world, soul, binding):
            continue
        if not artifact.holder and artifact not in near:
            continue
        code, effects = engine.toolbox.find(binding.tool, binding.version), lore.effects(binding)
        far = artifact if world.gap(soul, artifact) > (binding.near or 0) else None
        match controls.open_parameters(code, binding):
            case []:
                yield Option(_worth(world, soul, binding, effects, None, others), artifact, {}, far)
            case [name] if controls.format_of(code, name) == "entity":
                for target in [entity for entity in near if binding.aim in (None, entity.kind)][:CONSIDERS]:
                    if effects is not None or not target.player:  # nothing unknown is tried on a player
                        worth = _worth(world, soul, binding, effects, target, others)
                        beyond = target if world.gap(soul, target) > binding.range else None
                        yield Option(worth, artifact, {name: target.id}, far or beyond)


def _is_ready(world: World, soul: Entity, binding: Binding) -> bool:
    affordable = all(stats.number(soul, stat) >= amount for stat, amount in binding.cost.items())
    return affordable and binding.ready_at <= world.clock.time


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
            liking = 1.0 if entity is soul else soul.opinions.get(entity.id, soul.opinions.get("", 0.0))
            worth += liking * _gain(world, entity, effect)
    return worth


def _gain(world: World, entity: Entity, effect: Effect) -> float:
    """What an effect is worth to the one whom it befalls, as far as the stat has room to change."""
    if (stat := world.stats.get(effect.name)) is None:
        return 0.0
    now = stats.number(entity, effect.name)
    low, high = stats.bound(stat.low, entity.stats, -math.inf), stats.bound(stat.high, entity.stats, math.inf)
    return stat.weight * (max(low, min(now + effect.amount, high)) - now)
