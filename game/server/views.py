"""The engine's records as the protocol shows them."""

from functools import lru_cache
from itertools import chain
from typing import TypeVar

import msgspec

from game import protocol
from game.engine import controls, effects
from game.engine.engine import Engine
from game.engine.records import Entity, Event, Look
from game.engine.world import World

V = TypeVar("V")
_UNSEEN = Look()


def is_visible(entity: Entity) -> bool:
    return bool(entity.place) and (entity.kind == "soul" or entity.look != _UNSEEN)


def entity_view(world: World, entity: Entity) -> protocol.EntityView:
    """A soul that no token opens any more, such as a removed guest's, is not shown as a player."""
    look, player = look_view(entity.look), entity.player and entity.id in world.players.values()
    return protocol.EntityView(
        entity.id, entity.kind, entity.name, entity.x, entity.y, look, entity.stats, player
    )


def looks_the_same(old: Entity, new: Entity) -> bool:
    return (old.name, old.look, old.stats, old.player) == (new.name, new.look, new.stats, new.player)


def motion_row(entity: Entity, now: float) -> protocol.MotionRow:
    if (motion := entity.motion) is None:
        return [entity.id, entity.x, entity.y, round(now, 3), 0]
    (x, y), *rest = motion.points
    return [entity.id, x, y, round(motion.time, 3), motion.speed, *chain(*rest)]


def event_view(event: Event) -> protocol.Event:
    return _alike(event, protocol.Event)


def place_view(world: World, place_id: str) -> protocol.PlaceView | None:
    place = world.places.get(place_id)
    return protocol.PlaceView(place_id, place.name, place.icon, place.light, place.falling) if place else None


def stat_views(engine: Engine) -> list[protocol.StatView]:
    return [
        protocol.StatView(name, s.icon, s.color, s.high, s.show, engine.spoken.get(name, ""))
        for name, s in engine.world.stats.items()
    ]


def terrain_views(world: World) -> list[protocol.TerrainView]:
    return [
        protocol.TerrainView(
            name, t.color, t.pattern, t.height, t.solid, tuple(map(look_view, t.scenery)), t.density
        )
        for name, t in sorted(world.terrains.items(), key=lambda item: item[1].number)
    ]


def chunk_view(engine: Engine, place: str, cx: int, cy: int) -> protocol.Chunk:
    numbers = {name: terrain.number for name, terrain in engine.world.terrains.items()}
    return protocol.Chunk(cx, cy, [numbers.get(name, -1) for name in engine.land.chunk(place, cx, cy)])


def action_view(engine: Engine, artifact: Entity) -> protocol.Action:
    binding = artifact.binding
    assert binding
    code = engine.toolbox.find(binding.tool, binding.version)
    # An offer is described by the artifact that it holds.
    offered = (
        [e.binding for e in engine.world.held(artifact.id) if e.binding] if binding.slot == "offer" else []
    )
    told = offered[0] if offered else binding
    return protocol.Action(
        artifact_id=artifact.id,
        tool_name=binding.tool,
        name=artifact.name,
        description=artifact.description,
        parameters=controls.schema(code, binding),
        look=look_view(artifact.look),
        slot=binding.slot,
        range=binding.range,
        near=None if artifact.holder else binding.near,
        cooldown=told.cooldown,
        ready_at=binding.ready_at,
        cost=told.cost,
        effects=[effects.sentence(effect, engine.spoken) for effect in told.proof.effects]
        if told.proof
        else [],
        how=told.proof.how if told.proof else code.how,
    )


@lru_cache(4096)
def look_view(look: Look) -> protocol.Look:
    return _alike(look, protocol.Look)


def _alike(record: object, view: type[V]) -> V:
    return msgspec.convert(record, view, from_attributes=True)
