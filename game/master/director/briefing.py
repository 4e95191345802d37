"""What is possible for one player at one moment: all that the worker knows of the world."""

from dataclasses import dataclass
from typing import Any

from game.engine import stats
from game.engine.allowance import TRUSTED
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.players import is_villager
from game.engine.records import Act, Entity
from game.engine.world import World
from game.master.director import sites
from game.master.director.digest import HEALTH, Digest
from game.master.proving import Setting

IN_SIGHT = 12  # tiles
LAND_APART = 30  # tiles from one named land to the next
LISTED = 4  # artifacts or villagers to choose from
GIFTS = 6  # artifacts of the director's in one player's hands
GAIN = 3.0  # the worth of one gift that falls, or of one firing of a law


@dataclass(frozen=True)
class Brief:
    digest: Digest
    instruction: str
    time: float
    met: frozenset[str]  # the needs of acts that are met
    choices: dict[str, dict[str, Any]]  # by parameter: what the model may say, and what that stands for
    given: dict[str, Any]  # by parameter: what the model is not asked
    acts: tuple[Act, ...]
    standing: tuple[Act, ...]  # those of which something is left
    setting: Setting

    @property
    def context(self) -> str:
        """What acts are retrieved by."""
        digest = self.digest
        told = " ".join(digest.facts).replace(digest.player.name, "The player")
        return self.instruction or told + f" The player is {digest.mood}." * (digest.mood != "busy")


def brief(engine: Engine, digest: Digest, instruction: str = "") -> Brief:
    world, player = engine.world, digest.player
    near = world.around(player.place, player.x, player.y, IN_SIGHT)
    folk = [each for each in near if is_villager(each)]
    acts = tuple(world.acts[key] for key in sorted(world.acts, key=int))
    made = {key for act in acts for key in act.made}
    held = world.held(player.id)
    ground = engine.land.terrain_at(player.place, player.x, player.y)
    fights = HEALTH in player.stats and _has(engine, "wind_up", "threaten", "land_blow", "defeat")
    outside = world.places[player.place].size is None
    given = {
        "player": player.id,
        "goods": [n for n, s in world.stats.items() if stats.is_owned(s) and s.start and not s.springs_back
                  and s.show == "number" and not s.guarded],
        "fights": fights,
        "villagers": outside and _has(engine, "add_villager", "pick_traits"),
    }  # fmt: skip
    conditions = {
        "health": HEALTH in player.stats and "max_hp" in player.stats,
        "fights": fights,
        "calm": bool(instruction) or digest.mood != "overwhelmed",
        "trouble": bool(instruction) or digest.mood == "overwhelmed",
        "crowd": len(folk) > 1,
        "outside": outside,
        "land": sites.outdoors(world, player) is not None,
        "frontier": outside and (bool(instruction) or (digest.explored and _is_unnamed(world, player, acts))),
        "no task": not player.stats.get("task"),
        "room": sum(each.id in made and each.kept for each in held) < GIFTS,
        "instructed": bool(instruction),
    }
    buttons = _buttons(held, digest)
    choices: dict[str, dict[str, Any]] = {
        "villager": {each.name: each.id for each in _mentioned_first(folk, instruction)[:LISTED]},
        "artifact": {each.name: each.id for each in _mentioned_first(buttons, instruction)[:LISTED]},
        "wished": {each.name: each.id for each in buttons if each.binding and each.binding.proof},
        "gain": _gains(world, player),
        "whenever": _triggers(world, player, ground),
        "site": {way: way for way in sites.WAYS},
    }
    met = frozenset(name for name, holds in conditions.items() if holds)
    standing = tuple(act for act in acts if left_of(world, act))
    return Brief(
        digest, instruction, world.clock.time, met, choices, given, acts, standing, Setting.of(world)
    )


def left_of(world: World, act: Act) -> list[Entity]:
    """What is still about of all that an act made. What has become a player's is the player's.

    A dungeon keeps its way out, since the host or a friend can still bring a player there.
    """
    found = (world.entities.get(key) for key in act.made)
    left = (each for each in found if each and not world.bearer(each).player)
    return [e for e in left if not (e.place == act.place and e.binding and e.binding.tool == "pass_gate")]


def _has(engine: Engine, *names: str) -> bool:
    try:
        return all(engine.toolbox.find(name).how == TRUSTED for name in names)
    except Failure:
        return False


def _is_unnamed(world: World, player: Entity, acts: tuple[Act, ...]) -> bool:
    made = {key for act in acts for key in act.made}
    marks = (e for e in world.around(player.place, player.x, player.y, LAND_APART) if e.id in made)
    named = any(
        held.binding and held.binding.tool == "greet_comers" for e in marks for held in world.held(e.id)
    )
    return not named


def _buttons(held: list[Entity], digest: Digest) -> list[Entity]:
    """The artifacts that can be revised: weapons and powers, but no plain control. The most used first."""
    order = {key: index for index, key in enumerate(digest.handled)}
    found = [
        each
        for each in held
        if (b := each.binding) and b.slot == "bar" and b.reach == "local" and b.cooldown
        if not (b.trigger or b.aside or each.budget)
        and (b.proof or b.cost or any(map(stats.is_number, b.args.values())))
    ]
    return sorted(found, key=lambda each: (order.get(each.id, len(order)), -each.number))


def _mentioned_first(entities: list[Entity], instruction: str) -> list[Entity]:
    return sorted(entities, key=lambda each: each.name.lower() not in instruction.lower())


def _gains(world: World, player: Entity) -> dict[str, Any]:
    """Each stat that a player sees or feels and wants, with an amount of about the same worth."""
    bounds = {bound for stat in world.stats.values() for bound in (stat.low, stat.high)}
    found = {}
    for name, stat in world.stats.items():
        seen = stat.show in ("bar", "number") or (stat.springs_back and name in player.stats)
        if 0 < stat.weight <= 2 * GAIN and seen and not (stat.guarded or stat.need or name in bounds):
            amount = max(1, round(GAIN / stat.weight))
            lasts = {"briefly": bool(stat.springs_back), "rest": 10 if stats.is_owned(stat) else 4}
            found[name] = {"stat": name, "amount": amount, "emoji": stat.icon} | lasts
    return found


def _triggers(world: World, player: Entity, ground: str) -> dict[str, Any]:
    found = {f"walk on {ground}": ("step", ground)}
    for name in _gains(world, player):
        if world.stats[name].show == "bar":
            found[f"lose {name}"] = "falls", name
        elif not world.stats[name].springs_back:
            found[f"get {name}"] = "rises", name
    return {
        f"players {words}": {"on": on, "about": about, "words": f"players {words}"}
        for words, (on, about) in found.items()
    }
