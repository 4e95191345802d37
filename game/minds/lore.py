"""What souls know of artifacts: what their trials showed, or else what they were seen to do."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from game.engine import controls
from game.engine.commits import Commit
from game.engine.effects import effects_of, merged
from game.engine.engine import Engine
from game.engine.records import Binding, Effect, Entity, Lesson
from game.engine.world import slug
from game.minds.worth import is_wild

AIMS = "entity", "tile", "direction"
FORGIVES = 900.0  # seconds over which the odds of a refused use recover
WELL_KNOWN = 32  # uses, after which only one in eight is studied
KINDS = 1000  # remembered; the lessons tried longest ago go first
SHAPES = 50_000


@dataclass(frozen=True, slots=True)
class Shape:
    """How one kind of artifact is worked. A mind can aim at one thing, and pick from one list."""

    kind: str
    name: str  # as leanings have it
    aim: str = ""  # the parameter
    form: str = ""  # and its format
    pick: str = ""
    picks: tuple[Any, ...] = ("",)
    workable: bool = True


class Lore:
    """Lessons are kept here as they are learned, and `store` puts them in the world."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._lessons = {kind: dict(lessons) for kind, lessons in engine.world.lessons.items()}
        self._shapes: dict[tuple[object, ...], tuple[Shape, Binding]] = {}
        self.unsaved: dict[str, None] = {}

    def shape(self, name: str, binding: Binding) -> Shape:
        # The binding is kept beside its shape, so the identities in the key are never used again.
        key = (
            name,
            binding.tool,
            binding.version,
            *((part and id(part)) or 0 for part in (binding.args, binding.choices)),
        )
        if key not in self._shapes:
            if len(self._shapes) > SHAPES:
                self._shapes.clear()
            self._shapes[key] = self._work_out(name, binding), binding
        return self._shapes[key][0]

    def lessons(self, shape: Shape) -> dict[str, Lesson]:
        """By what it was aimed at, and what was picked."""
        return self._lessons.get(shape.kind, {})

    def odds(self, lesson: Lesson) -> float:
        return min(
            1.0, lesson.odds + (self._world.clock.time - lesson.tried_at) / FORGIVES * lesson.odds**0.5
        )

    def refused(self, shape: Shape, topic: str) -> None:
        lesson = self.lessons(shape).get(topic, Lesson())
        self._put(
            shape,
            topic,
            replace(lesson, odds=round(0.001 + lesson.odds * (0.85 if lesson.uses else 0.15), 3)),
        )

    def notice(self, commit: Commit) -> None:
        use = commit.use
        artifact = self._world.entities.get(use.artifact) if use else None
        binding = artifact and artifact.binding
        if not (use and artifact and binding) or binding.slot != "bar" or binding.trigger or binding.proof:
            return
        shape = self.shape(artifact.name, binding)
        if not shape.workable:
            return
        topic = f"{self._aimed_at(commit, shape, use.args.get(shape.aim))}{use.args.get(shape.pick, '')}"
        lesson = self.lessons(shape).get(topic, Lesson())
        if lesson.uses < WELL_KNOWN or lesson.uses % 8 == 0:
            lesson = self._studied(lesson, merged(effects_of(self._world, commit, use.user, use.entities)))
        self._put(shape, topic, replace(lesson, uses=lesson.uses + 1, odds=round(0.5 + lesson.odds / 2, 3)))

    def store(self) -> None:
        table = self._world.lessons
        for kind in self.unsaved:
            table.put(kind, dict(self._lessons[kind]))
        self.unsaved.clear()
        while len(table) > KINDS:
            stalest = min(table, key=lambda kind: (max(each.tried_at for each in table[kind].values()), kind))
            table.put(stalest, None)
            del self._lessons[stalest]

    def _put(self, shape: Shape, topic: str, lesson: Lesson) -> None:
        self._lessons.setdefault(shape.kind, {})[topic] = replace(lesson, tried_at=self._world.clock.now)
        self.unsaved[shape.kind] = None

    def _studied(self, lesson: Lesson, seen: list[Effect]) -> Lesson:
        """The greatest of each effect is kept: a cure wasted on the healthy is a cure all the same."""
        seen = [e for e in seen if e.what != "stat" or self._world.stats[e.name].weight]
        by_size = sorted([*lesson.effects, *seen], key=lambda e: abs(e.amount))
        kinds = {(e.who, e.what, e.what == "stat" and e.name, e.amount < 0): e for e in by_size}
        lost = (e for e in seen if (e.who, e.what, e.timing) == ("user", "stat", "at once") and e.amount < 0)
        takes = {e.name: -e.amount for e in lost if self._world.stats[e.name].weight > 0}
        if lesson.uses:
            takes = {name: min(least, takes[name]) for name, least in lesson.takes.items() if name in takes}
        return replace(lesson, effects=tuple(kinds.values()), takes=takes)

    def _aimed_at(self, commit: Commit, shape: Shape, aim: Any) -> str:
        """What it was before the use."""
        world = self._world
        if shape.form == "entity":
            target = commit.changes.get("entities", {}).get(aim) or world.entities.get(aim)
            return sort_of(target) if target else ""
        user = world.entities.get(commit.cause)
        if shape.form == "tile" and user:
            return self._engine.land.terrain_before(commit.changes.get("tiles", {}), user.place, *aim)
        return ""

    def _work_out(self, name: str, binding: Binding) -> Shape:
        code = self._engine.toolbox.find(binding.tool, binding.version)
        controlled = controls.schema(code, binding)["properties"]
        aims = [(key, schema["format"]) for key, schema in controlled.items() if schema.get("format") in AIMS]
        picks = [(key, tuple(schema["enum"])) for key, schema in controlled.items() if schema.get("enum")]
        kind = f"{binding.tool} {binding.version} {zlib.crc32(json.dumps(binding.args).encode()):x}"
        if len(aims) > 1 or len(picks) > 1 or len(aims) + len(picks) != len(controlled):
            return Shape(kind, slug(name), workable=False)
        return Shape(
            kind, slug(name), *(aims[0] if aims else ("", "")), *(picks[0] if picks else ("", ("",)))
        )


def sort_of(target: Entity) -> str:
    """What is learned of one target is taken to hold for all of its sort."""
    if target.kind != "soul":
        return target.look.emoji or target.name
    return "player" if target.player else "person" if target.nature else "wild" if is_wild(target) else "tame"
