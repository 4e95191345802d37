"""The proving ground: a scratch world, with a sandbox of its own, where a tool shows what it does."""

import ast
from dataclasses import dataclass, field
from typing import Any

from game.engine import controls, stats
from game.engine.commits import Commit, Outcome, Use
from game.engine.effects import effects_of
from game.engine.engine import Engine
from game.engine.land import changed_tiles
from game.engine.records import Binding, Drift, Effect, Entity, Look, Place, Proof, Stat, Terrain, Value
from game.engine.toolbox import Code
from game.engine.world import World
from game.master.toolbox import LibraryToolbox
from ttc_lib import Tool, ToolManager
from ttc_lib.syntax import tree_of

GROUND = "proving_ground"
CAST = {"user": (0, 0), "target": (2, 0), "bystander": (1, 1)}
CROWD = ((-1, 0), (0, -2), (3, 1), (-2, 2))
SHARES = (0.4, 0.6, 0.5)  # of its upper bound, for a stat that does not say what the cast has
GOODS = (2, 3, 1)
APART = {"target": (6, 0), "bystander": (9, 9)}
FAR = (150, -200)
DAY, NIGHT = "☀️", "🌙"  # the sky's icon, by which a tool tells the hour
DYING = 0.1  # of each bar's upper bound
MOST_CHANGE = 100.0  # to one stat of one soul, by one use: a greedy wish is cut down to this
SOON, LATER = 0.5, 10.0  # seconds after the use

Moment = dict[str, dict[str, Value]]


@dataclass(frozen=True)
class Setting:
    """What a trial takes from the real world. Records are immutable, so any thread may read it."""

    stats: dict[str, Stat]
    terrains: dict[str, Terrain]

    @classmethod
    def of(cls, world: World) -> "Setting":
        return cls(dict(world.stats), dict(world.terrains))

    def wishable_stats(self) -> dict[str, Stat]:
        """The numbers that every soul has and cares about, leaving out those that only bound another."""
        bounds = {bound for stat in self.stats.values() for bound in (stat.low, stat.high)}
        return {
            n: s
            for n, s in self.stats.items()
            if s.weight and not s.guarded and stats.is_number(s.start) and n not in bounds
        }

    def spendable_stats(self) -> list[str]:
        """Those that souls want, and that stay as a wished tool leaves them."""
        return [n for n, s in self.stats.items() if s.weight and not (s.guarded or s.springs_back or s.need)]

    def wishable_terrains(self) -> dict[str, Terrain]:
        """One terrain of each appearance: a solid twin of open ground would be an unseen wall."""
        looks: dict[object, str] = {}
        for name, terrain in sorted(self.terrains.items(), key=lambda item: item[1].number):
            looks.setdefault((terrain.color, terrain.pattern, terrain.solid and terrain.density == 1), name)
        return {name: self.terrains[name] for name in looks.values()}


@dataclass(frozen=True)
class Scene:
    name: str
    parts: tuple[int, int, int] = (0, 1, 2)  # whose stats each of the cast has
    crowd: bool = False
    goods: bool = False  # the cast has some of each thing that souls want but do not start with
    seed: int = 1
    alone: bool = False  # the others are far off, and nearly dead
    dire: bool = False  # it is night, and the user is nearly dead
    means: tuple[int, int] | None = None  # how much the user has, and the others, of all that souls spend
    named: tuple[str, ...] = ()  # terrains to lie by the user, and other things to lie far away


STANDARD = Scene("the standard scene")
SCENES = (
    STANDARD,
    Scene("the scene with stats reversed", (1, 0, 2), goods=True, seed=2),
    Scene("a crowd", crowd=True, seed=3),
)
# For a tool that waits for a stat to be higher or lower than any other scene has it.
EXTREMES = (
    Scene("a scene where you have plenty", means=(120, 2), seed=6),
    Scene("a scene where others have plenty", means=(2, 120), seed=7),
)


def scenes_for(tool: Tool) -> list[Scene]:
    """The usual scenes, and those in which the conditions that a tool may name are met."""
    named = [
        node.args[-1].value
        for node in ast.walk(tree_of(tool.source))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("find", "beside")
        if node.args and isinstance(node.args[-1], ast.Constant)
    ]
    names = tuple(name for name in named if isinstance(name, str))
    dire = Scene("a dire night", seed=4, dire=True, named=names)
    return [*SCENES, dire, Scene("a scene with nobody near", seed=5, alone=True)]


@dataclass
class Trial:
    scene: Scene
    outcome: Outcome = field(default_factory=lambda: Outcome(False, ""))
    effects: list[Effect] = field(default_factory=list)
    moments: dict[str, Moment] = field(default_factory=dict)
    spawned: list[dict[str, Value]] = field(default_factory=list)
    terrain: list[dict[str, Value]] = field(default_factory=list)
    lasts: float = 0.0  # seconds until the last of its boosts is undone

    def report(self) -> dict[str, Any]:
        return self.moments | {
            "spawned": self.spawned,
            "terrain": self.terrain,
            "message": self.outcome.message,
        }


class ProvingGround:
    def __init__(self, tools: ToolManager) -> None:
        self._toolbox = LibraryToolbox(tools)

    def close(self) -> None:
        self._toolbox.close()

    def run(self, tool: Tool, setting: Setting, scene: Scene = STANDARD) -> Trial:
        """One use by `user`, aimed at `target`, and the ten seconds that follow."""
        self._toolbox.candidate = tool
        bounds = Proof(
            tool.how, (), {name: MOST_CHANGE for name, stat in setting.stats.items() if stat.weight}
        )
        world = _stage(setting, scene, Binding(tool.name, tool.version, proof=bounds))
        engine, trial = Engine(world, self._toolbox), Trial(scene)
        _lay_out(engine, scene)
        before, laid = set(world.entities), dict(world.tiles)
        code = self._toolbox.find(tool.name)
        aimed = ["target"] * any(
            controls.format_of(code, name) == "entity" for name in code.parameters["properties"]
        )

        def watch(commit: Commit) -> None:
            if commit.use:
                trial.effects += effects_of(world, commit, "user", aimed)

        def keep_first_fault(use: Use, outcome: Outcome) -> None:
            if outcome.failed and not trial.outcome.failed:
                trial.outcome = outcome

        engine.on_commit.append(watch)
        trial.moments["before"] = _moment(world, {})
        trial.outcome = engine.use("user", "candidate", _aim(code))
        trial.lasts = max(
            (t.at for t in world.timers.values() if isinstance(t, Drift) and t.undoes), default=0
        )
        engine.on_outcome.append(keep_first_fault)
        engine.advance(SOON)
        trial.moments["after"] = _moment(world, trial.moments["before"])
        engine.advance(LATER)
        trial.moments["later"] = _moment(world, trial.moments["after"])
        made = (e for key, e in world.entities.items() if key not in before and e.kind != "artifact")
        trial.spawned = [{"name": e.name, "kind": e.kind, "x": e.x, "y": e.y} for e in made]
        trial.terrain = [
            {"x": x, "y": y, "terrain": name}
            for _, x, y, name in changed_tiles(world, dict.fromkeys(world.tiles) | laid)
        ]
        return trial


def _stage(setting: Setting, scene: Scene, binding: Binding) -> World:
    world = World.new(scene.seed)
    for name, stat in setting.stats.items():
        world.stats.put(name, stat)
    # A floor of its own, so that laying any real terrain is a change.
    for name, terrain in (setting.terrains | {GROUND: Terrain(len(setting.terrains), "gray")}).items():
        world.terrains.put(name, terrain)
    world.places.put(GROUND, Place("Proving Ground", 0, GROUND, icon=NIGHT if scene.dire else DAY))
    spots = CAST | APART if scene.alone else CAST
    cast = [(role, at, part) for (role, at), part in zip(spots.items(), scene.parts, strict=True)]
    cast += [(f"onlooker_{index}", at, index % 3) for index, at in enumerate(CROWD) if scene.crowd]
    for role, (x, y), part in cast:
        look, values = Look(emoji=str(part)), _stats_of(world, part, scene)
        told: dict[str, Any] = {"description": "A dummy of straw.", "look": look, "stats": values}
        world.put(Entity(role, world.next_number(), "soul", role.title(), GROUND, x, y, **told))
    world.put(
        Entity(
            "candidate",
            world.next_number(),
            "artifact",
            "Candidate",
            holder="user",
            binding=binding,
            kept=True,
        )
    )
    world.update("user", player=True)
    return world


def _lay_out(engine: Engine, scene: Scene) -> None:
    world = engine.world
    with engine.upkeep():
        for index, name in enumerate(scene.named):
            if name in world.terrains:
                engine.land.set_tile(GROUND, index - 1, -1, name)
            elif name not in world.entities:
                world.put(Entity(f"sought_{index}", world.next_number(), "thing", name, GROUND, *FAR))


def _stats_of(world: World, part: int, scene: Scene) -> dict[str, Value]:
    values, spendable = stats.starting(world), Setting.of(world).spendable_stats() if scene.means else []
    for name, stat in world.stats.items():
        if scene.means and name in spendable:
            values[name] = scene.means[bool(part)]
        elif (scene.alone if part else scene.dire) and name in values and stat.show == "bar":
            values[name] = stats.bound(stat.high, values, 0) * DYING
        elif stat.trial:
            values[name] = stat.trial[part]
        elif name in values and stat.show == "bar":
            values[name] = stats.bound(stat.high, values, 0) * SHARES[part]
        elif scene.goods and name not in values and stat.weight and not stat.guarded:
            values[name] = GOODS[part]
    return stats.clamped(world, values)


def _aim(code: Code) -> dict[str, Any]:
    """A value for each control: at the target, or else the first that its schema allows."""
    aims = {"entity": "target", "tile": list(CAST["target"]), "direction": [1, 0]}
    plain = {"integer": 1, "number": 1, "boolean": True, "string": "hello"}
    args = {}
    for name in code.parameters.get("required", ()):
        schema = code.parameters["properties"][name]
        choices = [aims.get(schema.get("format")), *schema.get("enum", ()), schema.get("maximum")]
        args[name] = next((c for c in choices if c is not None), plain.get(str(schema.get("type"))))
    return args


def _moment(world: World, earlier: Moment) -> Moment:
    """One who has been removed is reported as last seen."""
    present = (world.entities[role] for role in CAST if role in world.entities)
    return earlier | {soul.id: {"x": soul.x, "y": soul.y} | soul.stats for soul in present}
