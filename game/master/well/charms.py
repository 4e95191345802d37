"""Charms: wished laws, which work by themselves for as long as a soul wears them."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from game.engine import limits
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.records import Binding, Effect, Entity

NEVER = float(limits.LARGEST)  # when a charm that is not worn is next ready
STEADY = "steady"  # what a repeating law is `about` if its holder sees one lasting boost

_WHENEVER = {
    "falls": "you lose {}",
    "rises": "you gain {}",
    "empties": "you run out of {}",
    "fills": "your {} is full",
    "step": "you step on {}",
    "record": "the chronicle tells of your {}",
}


def is_charm(entity: Entity) -> bool:
    return bool(entity.binding and entity.binding.trigger and entity.binding.proof)


def renews_a_boost(effects: Iterable[Effect], spendable: Container[str]) -> bool:
    """A boost of what can be spent is no mere boost: it would be spent, and then come again."""
    changes = [effect for effect in effects if effect.what not in ("shows", "speaks", "tells")]
    return bool(changes) and all(each.timing == "briefly" and each.name not in spendable for each in changes)


def is_steady(binding: Binding) -> bool:
    return (binding.trigger, binding.about) == ("every", STEADY)


def when(binding: Binding) -> str:
    """When a charm fires, in words. They are read from the law itself, whose period is its price."""
    if binding.trigger is None:
        return ""
    if is_steady(binding):
        return "While you wear it"
    period = "second" if binding.cooldown == 1 else f"{binding.cooldown:g} seconds"
    if binding.trigger == "every":
        return f"Every {period}"
    about = binding.about.replace("_", " ") or ("a new tile" if binding.trigger == "step" else "anything")
    event = _WHENEVER.get(binding.trigger, "its moment comes").format(about)
    return f"Whenever {event}, at most once every {period}"


def wear(engine: Engine, charm: Entity, *, worn: bool) -> None:
    """One that is put on waits out its period first, so that taking it off and on gains nothing."""
    binding = charm.binding
    assert binding
    if worn == (binding.ready_at == NEVER):
        ready_at = engine.world.clock.time + binding.cooldown if worn else NEVER
        _ready(engine, charm, ready_at)


class Arrivals:
    """A charm is made at rest, or it would fire from inside its wrapping. It stirs in a soul's hands."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._arrived: list[str] = []
        engine.on_commit.append(self._notice)

    def step(self) -> None:
        world = self._engine.world
        while self._arrived:
            if charm := world.entities.get(self._arrived.pop()):
                _ready(self._engine, charm, world.clock.time)

    def _notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if not (new and new.binding and new.binding.ready_at == NEVER and is_charm(new)):
                continue
            if self._in_hand(new) and not (old and self._in_hand(old)):
                self._arrived.append(new.id)

    def _in_hand(self, charm: Entity) -> bool:
        holder = self._engine.world.entities.get(charm.holder)
        return holder is not None and holder.kind == "soul"


def _ready(engine: Engine, charm: Entity, at: float) -> None:
    assert charm.binding
    with engine.upkeep():
        engine.world.update(charm.id, binding=replace(charm.binding, ready_at=at))
