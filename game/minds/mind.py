"""One soul's turn: it sees to its goal, chooses a use, gets close enough, and makes it."""

import math
import random
from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from game.engine import controls, memories, motion, routes
from game.engine.engine import Engine
from game.engine.records import Entity, Goal, Memory
from game.minds.choice import Choice, Option
from game.minds.lore import Lore
from game.minds.survey import Survey, Tile
from game.minds.worth import is_wild, leaning

PAUSE = (2.0, 4.5)  # seconds between turns
WATCHFUL_PAUSE = (1.0, 2.0)  # of a wild soul
EAGER_PAUSE = (0.4, 0.6)  # of a wild soul that has a target
ABSENT_PAUSE = (20.0, 50.0)  # after an absent player's soul has used something, so that it strips no land
WORTH_DOING = 1.0
ROAMS = 4  # tiles from home
PURSUES = 13  # tiles from home, unless it is for a goal
STRIDE = 20  # tiles: a long way is walked in legs
LEGS = 6  # walks that may lead to one use
SULKS = 20.0  # seconds for which a use that was refused, or could not be reached, is left alone
BORED = 90.0  # seconds for which what was done just for fun is not done again
GIVES_UP = 120.0  # seconds without progress, after which a goal is dropped


class Mind:
    """What is here is not saved: after a restart a soul just chooses afresh."""

    def __init__(self, engine: Engine, lore: Lore, survey: Survey, soul: Entity) -> None:
        self._engine, self._world, self._lore, self._survey = engine, engine.world, lore, survey
        self._id = soul.id
        self._home = (
            soul.away.home if soul.away else soul.nature.home if soul.nature else (soul.place, soul.x, soul.y)
        )
        self._errand: Option | None = None
        self._legs = 0
        self._sulks: dict[tuple[str, object], float] = {}
        self._goal: Goal | None = None
        self._progress_at = self._rests_until = 0.0
        self.weighed: list[Option] = []  # at its last choice, the best first
        self.idle = True

    def take_turn(self, dice: random.Random) -> float:
        """Returns the seconds until the next."""
        now = self._world.clock.time
        soul = self._review_goal(self._world.entities[self._id])
        if soul.busy_until > now or not soul.place:
            self._errand = None
            return max(0.0, soul.busy_until - now) + dice.uniform(*WATCHFUL_PAUSE)
        if not soul.player:
            self._accept_offers(soul)
        if self._home[0] != soul.place:
            self._home = soul.place, soul.x, soul.y
        wild = is_wild(soul)
        if (wild or not self._errand) and now >= self._rests_until:
            self._errand, self._legs = self._choose(soul, dice), 0
        if (option := self._errand) is None:
            if not wild or dice.random() < WATCHFUL_PAUSE[1] / PAUSE[1]:
                self._wander(soul, dice)
            return dice.uniform(*WATCHFUL_PAUSE if wild else PAUSE)
        walking = self._pursue(soul, option)
        if wild:
            return dice.uniform(*EAGER_PAUSE if option.target else WATCHFUL_PAUSE)
        if soul.away and not walking:
            self._rests_until = now + dice.uniform(*ABSENT_PAUSE)
        return walking or dice.uniform(*PAUSE)

    def _review_goal(self, soul: Entity) -> Entity:
        world, goal, now = self._world, soul.goal, self._world.clock.time
        if goal is not self._goal:
            self._goal, self._progress_at, self._errand = goal, now, None
        gone = goal and goal.target and goal.target not in world.entities
        if goal and (gone or now > min(goal.until, self._progress_at + GIVES_UP)):
            with self._engine.upkeep():
                text = f"{soul.name} gave up trying to {goal.text}."
                memories.keep(
                    world, soul.id, Memory(world.next_number(), world.clock.now, "gave up", text, 0.2)
                )
                return world.update(soul.id, goal=None)
        return soul

    def _accept_offers(self, soul: Entity) -> None:
        """The first answer is the one that a card recommends."""
        for artifact in self._world.held(soul.id) if soul.nature else ():
            if artifact.binding and artifact.binding.slot == "offer":
                shape = self._lore.shape(artifact.name, artifact.binding)
                self._engine.use(soul.id, artifact.id, {shape.pick: shape.picks[0]} if shape.pick else {})

    def _choose(self, soul: Entity, dice: random.Random) -> Option | None:
        now = self._world.clock.time
        self._sulks = {key: until for key, until in self._sulks.items() if until > now}
        options = [
            o for o in Choice(self._world, self._lore, self._survey, soul).options() if self._will_try(o)
        ]
        # One whim for each artifact, so that of equal targets the nearest is kept to.
        whims: defaultdict[str, float] = defaultdict(lambda: dice.uniform(0.3, 1))
        options.sort(key=lambda option: -option.worth * whims[option.artifact.id])
        self.weighed = options[:3]
        self.idle = not options or options[0].worth * whims[options[0].artifact.id] < WORTH_DOING
        return None if self.idle else options[0]

    def _will_try(self, option: Option) -> bool:
        if option.worth <= 0 or _sulk(option) in self._sulks:
            return False
        spot = self._too_far(self._world.entities[self._id], option)
        return (
            spot is None
            or bool(option.motives.keys() & {"goal", "means"})
            or math.dist(self._home[1:], spot) <= PURSUES
        )

    def _too_far(self, soul: Entity, option: Option) -> Tile | None:
        """Where it has to go first, if anywhere."""
        fixture = None if option.artifact.holder else option.artifact
        target = option.target and self._world.entities.get(option.target.id, option.target)
        spots = (
            (fixture and (fixture.x, fixture.y), option.binding.near or 0),
            (option.tile or (target and (target.x, target.y)), option.binding.range),
        )
        return next((spot for spot, near in spots if spot and math.dist(spot, (soul.x, soul.y)) > near), None)

    def _pursue(self, soul: Entity, option: Option) -> float:
        """Walk on, and return for how long; or else make the use, or give it up."""
        spot = self._too_far(soul, option)
        if (
            spot
            and self._legs < LEGS
            and self._walk(soul, spot[0] + (1 if soul.x > spot[0] else -1) * (not option.tile), spot[1])
        ):
            self._legs += 1
            way = self._world.entities[self._id].motion
            seconds = routes.length(way.points) / way.speed if way and way.speed else 0.0
            return 0.3 + min(
                seconds, PAUSE[0] if option.target and motion.is_moving(option.target) else 2 * PAUSE[0]
            )
        self._errand = None
        if spot or (option.binding.ready_at <= self._world.clock.time and not self._use(soul, option)):
            self._sulks[_sulk(option)] = self._world.clock.time + SULKS
        return 0.0

    def _use(self, soul: Entity, option: Option) -> bool:
        world, shape = self._world, option.shape
        args = {shape.pick: option.pick, shape.aim: self._aim(soul, option)}
        args.pop("", None)
        if not self._engine.use(soul.id, option.artifact.id, args, by_mind=True).success:
            self._lore.refused(shape, option.topic)
            return False
        if (after := world.entities.get(soul.id)) is None:
            return True
        if option.motives.keys() & {"goal", "means"}:
            self._progress_at = world.clock.time
        if option.motive in ("delight", "fashion"):
            self._sulks[_sulk(option)] = world.clock.time + BORED
        with self._engine.upkeep():
            if "goal" in option.motives and (goal := after.goal) and goal is soul.goal:
                self._goal = replace(goal, times=goal.times - 1) if goal.times > 1 else None
                world.update(soul.id, goal=self._goal)
            if away := after.away:
                count = {option.artifact.name: away.used.get(option.artifact.name, 0) + 1}
                world.update(soul.id, away=replace(away, used=away.used | count))
        return True

    def _aim(self, soul: Entity, option: Option) -> Any:
        target = option.target and self._world.entities.get(option.target.id, option.target)
        if target and option.shape.form == "entity":
            return target.id
        x, y = option.tile or ((target.x, target.y) if target else (soul.x, soul.y))
        gap = math.hypot(x - soul.x, y - soul.y) or 1
        return [x, y] if option.shape.form == "tile" else [(x - soul.x) / gap, (y - soul.y) / gap]

    def _wander(self, soul: Entity, dice: random.Random) -> None:
        """Round its home or, if there is no way there, round where it is."""
        far = max(1, round(ROAMS * (1 + leaning(soul, "roams"))))
        for x, y in (self._home[1:], (soul.x, soul.y)):
            if self._walk(soul, x + dice.randint(-far, far), y + dice.randint(-far, far)):
                return

    def _walk(self, soul: Entity, x: int, y: int) -> bool:
        """With the first artifact that will do: one for walking, or else one proved to move its user."""
        held = [(each, each.binding) for each in self._world.held(soul.id) if each.binding]
        movers = [pair for pair in held if pair[1].slot == "ground"]
        movers += [
            (e, b)
            for e, b in held
            if b.proof and any((f.who, f.what) == ("user", "moves") for f in b.proof.effects)
        ]
        for artifact, binding in movers[: 1 if soul.away else None]:
            shape = self._lore.shape(artifact.name, binding)
            share = min(
                1.0, min(STRIDE, binding.range - controls.LEEWAY) / (math.hypot(x - soul.x, y - soul.y) or 1)
            )
            tile = [round(soul.x + (x - soul.x) * share), round(soul.y + (y - soul.y) * share)]
            if (
                shape.form == "tile"
                and self._engine.use(soul.id, artifact.id, {shape.aim: tile}, by_mind=True).success
            ):
                return True
        return False


def _sulk(option: Option) -> tuple[str, object]:
    """The world's own tools are choosy about their targets; any other that refuses is left alone for all."""
    aimed = option.target.id if option.target and option.binding.reach == "world" else option.tile
    return option.artifact.id, aimed
