"""The uses that are open to a soul, and what each would be worth to it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.engine import stats
from game.engine.admission import usable
from game.engine.records import Binding, Effect, Entity, Lesson
from game.engine.world import World
from game.minds import habits
from game.minds.lore import Lore, Shape, sort_of
from game.minds.survey import Survey, Tile
from game.minds.worth import is_wild, leaning, liking, through, to_itself

NOTICES = 8  # tiles
CONSIDERS = 4  # of the nearest entities
HEEDS = 3  # more, of whom it has the strongest opinions
SPLASH = 2  # tiles round a spot within which others are taken to be affected
PATIENCE = 4.0  # seconds for which an artifact that is aimed at someone is worth waiting for

CURIOSITY = 3.0  # the worth of an artifact that nobody has tried
DELIGHT = 2.0  # of speaking, or of making a show, when that is all that it does
PULL = 3.0  # of a strong leaning
PURPOSE = 14.0  # of serving a goal
FASHION = 4.0  # of what players always do
HABIT = 8.0  # of what a soul's own player always did
MEANS = 0.7  # of getting what a use takes, as a share of that use's worth

_UNTRIED = Lesson()


@dataclass(slots=True)
class Option:
    artifact: Entity
    binding: Binding
    shape: Shape
    topic: str  # of its lesson
    pick: Any
    target: Entity | None
    tile: Tile | None
    effects: tuple[Effect, ...]
    motives: dict[str, float]
    worth: float = 0.0

    @property
    def motive(self) -> str:
        """The strongest."""
        return max(self.motives, key=lambda name: self.motives[name])


class Choice:
    """One soul's weighing up, at one moment."""

    def __init__(self, world: World, lore: Lore, survey: Survey, soul: Entity) -> None:
        self._world, self._lore, self._survey, self._soul = world, lore, survey, soul
        self._near = [e for e in world.around(soul.place, soul.x, soul.y, NOTICES) if e.id != soul.id]
        self._souls = [entity for entity in self._near if entity.kind == "soul"]
        self._habits = (
            {} if is_wild(soul) else world.habits.get(soul.id if soul.away else habits.EVERYONE, {})
        )
        self._lacking: dict[str, float] = {}

    def options(self) -> list[Option]:
        found = [option for artifact in usable(self._world, self._soul) for option in self._uses_of(artifact)]
        for option in found if self._lacking else ():
            gained = (e.name for e in option.effects if e.who == "user" and e.amount > 0)
            if means := MEANS * max((self._lacking.get(name, 0.0) for name in gained), default=0.0):
                option.motives["means"] = means
                option.worth += means
        return found

    def _uses_of(self, artifact: Entity) -> Iterator[Option]:
        soul, binding = self._soul, artifact.binding
        if not binding or binding.slot != "bar":
            return
        wait = binding.ready_at - self._world.clock.time
        if wait > PATIENCE * is_wild(soul):
            return
        shape = self._lore.shape(artifact.name, binding)
        lessons = self._lore.lessons(shape)
        # A fixture is taken up only by the tame, and once somebody has been seen to use it.
        at_hand = artifact.holder or (
            lessons and not is_wild(soul) and self._world.gap(soul, artifact) <= NOTICES
        )
        if not (shape.workable and at_hand) or (wait > 0 and not shape.aim):
            return
        for aim, target, tile in self._aims(shape, binding, lessons):
            for pick in shape.picks:
                option = Option(artifact, binding, shape, f"{aim}{pick}", pick, target, tile, (), {})
                lesson = lessons.get(option.topic)
                if (
                    lesson is None and target and binding.reach == "local"
                ):  # what it does to one, it does to any
                    alike = (
                        each for topic, each in lessons.items() if each.uses and topic.endswith(str(pick))
                    )
                    lesson = next(alike, None)
                if self._weigh(option, lesson or _UNTRIED):
                    yield option

    def _aims(
        self, shape: Shape, binding: Binding, lessons: dict[str, Lesson]
    ) -> Iterator[tuple[str, Entity | None, Tile | None]]:
        soul = self._soul
        if not shape.aim:
            yield "", None, None
        elif shape.form == "tile" and not binding.proof:
            for terrain, tiles in self._grounds.items():
                lesson = lessons.get(terrain, _UNTRIED)
                if lesson.uses or CURIOSITY * self._lore.odds(lesson) > 1:
                    yield terrain, None, min(tiles, key=lambda tile: math.dist(tile, (soul.x, soul.y)))
        else:
            for target in self._targets(binding.aim if shape.form == "entity" else "soul", binding):
                yield sort_of(target) if shape.form == "entity" else "", target, None

    def _targets(self, kind: str | None, binding: Binding) -> list[Entity]:
        soul = self._soul
        found = [
            each for each in (self._souls if kind == "soul" else self._near) if kind in (None, each.kind)
        ]
        if is_wild(soul):
            found = [each for each in found if each.kind != "soul" or liking(soul, each)] or found
        if kind == "soul" and not is_wild(soul):
            dear = sorted(found[CONSIDERS:], key=lambda each: -abs(liking(soul, each)))[:HEEDS]
            found = found[:CONSIDERS] + dear + [soul] * (binding.reach == "local")
        else:
            found = found[:CONSIDERS]
        aim = self._world.entities.get(soul.goal.target) if soul.goal else None
        if (
            aim
            and aim.place == soul.place
            and kind in (None, aim.kind)
            and all(aim.id != e.id for e in found)
        ):
            found.append(aim)
        return found

    def _weigh(self, option: Option, lesson: Lesson) -> bool:
        """Give an option its motives and its worth, and say whether it can be taken now."""
        soul, binding, motives, target = self._soul, option.binding, option.motives, option.target
        known = binding.proof is not None or lesson.uses > 0
        option.effects = binding.proof.effects if binding.proof else lesson.effects
        if known:
            if not self._weigh_effects(option, lesson):
                return False
        elif soul.away or not option.artifact.holder or (target and (target.player or target is soul)):
            return False  # nothing unknown is tried on a player, or with a player's things
        else:
            motives["curiosity"] = CURIOSITY * (1 + leaning(soul, "tries") / 2)
        if pull := leaning(soul, binding.tool) + leaning(soul, option.shape.name):
            motives["nature"] = PULL * pull
        if self._habits and (habit := habits.strength(self._habits, self._situation, binding.tool)):
            motives["habit" if soul.away else "fashion"] = habit * (HABIT if soul.away else FASHION)
        option.worth = sum(motives.values()) * (self._lore.odds(lesson) if lesson.odds < 1 else 1)
        if self._serves_goal(option):
            motives["goal"] = PURPOSE
            option.worth += PURPOSE
        needs = (*binding.cost.items(), *lesson.takes.items())
        lacks = [name for name, amount in needs if stats.number(soul, name) < amount]
        for name in lacks:
            self._lacking[name] = max(self._lacking.get(name, 0.0), option.worth)
        return not lacks

    def _weigh_effects(self, option: Option, lesson: Lesson) -> bool:
        world, soul, effects, motives = self._world, self._soul, option.effects, option.motives
        kinds = {(effect.who, effect.what) for effect in effects}
        if (
            soul.away or not option.artifact.holder
        ):  # it goes through no door, and spends nothing of a player's
            spent = (*option.binding.cost, *lesson.takes) if soul.away else ()
            if ("user", "moves") in kinds or any(stats.is_owned(world.stats[name]) for name in spent):
                return False
        if soul.away and ("world", "tile") in kinds and self._is_watched:  # the land is for those who play
            return False
        motives["itself"] = to_itself(world, soul, effects, option.binding.cost)
        if option.target and ("target", "stat") in kinds:
            whose = "itself" if option.target is soul else "others"
            motives[whose] = motives.get(whose, 0.0) + through(world, soul, option.target, effects, "target")
        if ("others", "stat") in kinds:
            felt = sum(through(world, soul, other, effects, "others") for other in self._bystanders(option))
            motives["others"] = motives.get("others", 0.0) + felt
        if kinds and all(what in ("speaks", "shows") for _, what in kinds) and not soul.away:
            motives["delight"] = DELIGHT
        return True

    def _bystanders(self, option: Option) -> list[Entity]:
        target, soul = option.target, self._soul
        spot = option.tile or (target and (target.x, target.y))
        reach = SPLASH if spot else min(option.binding.range, 2 * SPLASH)
        aimed = target.id if target and option.shape.form == "entity" else ""
        centre = spot or (soul.x, soul.y)
        return [e for e in self._souls if e.id != aimed and math.dist(centre, (e.x, e.y)) <= reach][
            :CONSIDERS
        ]

    def _serves_goal(self, option: Option) -> bool:
        goal = self._soul.goal
        if goal is None or goal.target not in ("", option.target and option.target.id):
            return False
        whose = "target" if goal.target else "user"
        gains = (effect.name for effect in option.effects if effect.who == whose and effect.amount > 0)
        return goal.wants == option.binding.tool or goal.wants in gains

    @cached_property
    def _is_watched(self) -> bool:
        return any(self._world.gap(self._soul, player) <= 2 * NOTICES for player in self._world.present())

    @cached_property
    def _situation(self) -> tuple[str, ...]:
        return habits.situation(self._world, self._soul, self._souls)

    @cached_property
    def _grounds(self) -> dict[str, list[Tile]]:
        found: dict[str, list[Tile]] = {}
        for grounds in self._survey.around(self._soul.place, self._soul.x, self._soul.y):
            for terrain, tiles in grounds.items():
                found[terrain] = found.get(terrain, []) + tiles
        return found
