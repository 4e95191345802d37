"""A scripted player's hands and feet. It acts through artifacts alone, at about a person's pace."""

import math
import random
from typing import Any

from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from game.engine import controls, motion, stats
from game.engine.admission import usable
from game.engine.commits import Commit
from game.engine.records import Entity
from game.host.realm import Realm

Tile = tuple[int, int]

STEP = 0.25  # seconds between the minds' turns
TAP = 0.9  # seconds for each tap
DODGES = 0.6  # of the blows that are signalled
CROSSINGS = {"water": 14, "lava": 4}  # how many steps of walking one tile of each is worth
WEAPONS = "Star Blade", "Sword", "Stick"
POWERS = "Leech Ring", "Venom Vial", "Storm Rod"


class Interrupted(Exception):
    """The plan no longer holds: the player fainted, or the way is shut."""


class Body:
    def __init__(self, realm: Realm) -> None:
        self.realm, self.world, self.engine = realm, realm.world, realm.engine
        self.id = self.engine.join("script")
        self.faints = 0
        self._dice = random.Random(self.world.clock.seed)
        self._warned: set[Tile] = set()
        self.engine.on_commit.append(self._notice)

    @property
    def me(self) -> Entity:
        return self.world.entities[self.id]

    def has(self, stat: str) -> float:
        return stats.number(self.me, stat)

    def gap(self, tile: Tile) -> float:
        return math.dist((self.me.x, self.me.y), tile)

    def artifact(self, name: str) -> Entity | None:
        named = [each for each in usable(self.world, self.me) if each.name == name]
        return min(named, key=lambda each: self.world.gap(self.me, each), default=None)

    def choices(self, name: str) -> tuple[str, ...]:
        artifact = self.artifact(name)
        return next(iter(artifact.binding.choices.values())) if artifact and artifact.binding else ()

    def wait(self, seconds: float) -> None:
        faints = self.faints
        for _ in range(max(1, round(seconds / STEP))):
            self.engine.advance(self.world.clock.time + STEP)
            self._dodge()
            self.realm.minds.step()
        if self.faints != faints:
            raise Interrupted

    def use(self, name: str, *values: Any, seconds: float | None = None) -> bool:
        """Each value costs a further tap."""
        artifact = self.artifact(name)
        if not artifact or not artifact.binding or artifact.binding.ready_at > self.world.clock.time:
            return False
        names = controls.open_parameters(self.engine.toolbox.find(artifact.binding.tool), artifact.binding)
        faints, outcome = (
            self.faints,
            self.engine.use(self.id, artifact.id, dict(zip(names, values, strict=True))),
        )
        self.wait((TAP * (1 + len(values)) if seconds is None else seconds) if outcome.success else STEP)
        if self.faints != faints:
            raise Interrupted
        return outcome.success

    def step_to(self, tile: Tile) -> None:
        self.use("Map", list(tile), seconds=STEP)
        while motion.is_moving(self.me):
            self.wait(STEP)

    def foes(self, radius: float) -> list[Entity]:
        near = self.world.around(self.me.place, self.me.x, self.me.y, radius)
        return [each for each in near if "breed" in each.stats]

    def fight(self, foe_id: str, seconds: float = 150) -> None:
        until = self.world.clock.time + seconds
        while (foe := self.world.entities.get(foe_id)) and self.world.clock.time < until:
            gap, large = self.world.gap(self.me, foe), stats.number(foe, "max_hp") > 200
            if self.has("hp") < self.has("max_hp") / 2 and (
                self.use("Apple") or self.use("Bandage", self.id)
            ):
                continue
            if stats.number(foe, "speed") > 5 and gap < 9 and self.use("Snail Charm", foe.id, seconds=TAP):
                continue
            worth = [name for name in POWERS if name != "Leech Ring" or stats.number(foe, "mana")]
            if large and gap < 6 and any(self.use(name, foe.id) for name in worth):
                continue
            if gap <= 2 and any(self.use(name, seconds=TAP) for name in WEAPONS):
                continue
            if not (gap <= 5 and self.use("Bow", seconds=TAP)) and not self.use(
                "Map", [foe.x, foe.y], seconds=0.5
            ):
                self.wait(0.5)
                if gap > 20:
                    return

    def way_to(self, goal: Tile, margin: int = 18) -> list[Tile]:
        """The tiles from here to there, or to beside it, over water and lava if that is much shorter."""
        me, land = self.me, self.engine.land
        left, top = min(me.x, goal[0]) - margin, min(me.y, goal[1]) - margin
        columns, rows = range(left, max(me.x, goal[0]) + margin), range(top, max(me.y, goal[1]) + margin)
        costs = [
            [
                CROSSINGS.get(land.terrain_at(me.place, x, y), int(land.is_open(me.place, x, y)))
                for x in columns
            ]
            for y in rows
        ]
        grid, (x, y) = Grid(matrix=costs), land.nearest_open(me.place, *goal)
        finder = AStarFinder(diagonal_movement=DiagonalMovement.never)
        path, _ = finder.find_path(grid.node(me.x - left, me.y - top), grid.node(x - left, y - top), grid)
        return [(node.x + left, node.y + top) for node in path]

    def _dodge(self) -> None:
        warned, self._warned, me = self._warned, set(), self.me
        if (me.x, me.y) in warned and not motion.is_moving(me) and self._dice.random() < DODGES:
            around = [(me.x + dx, me.y + dy) for dx in range(-3, 4) for dy in range(-3, 4)]
            safe = [t for t in around if t not in warned and self.engine.land.is_open(me.place, *t)]
            if safe and (legs := self.artifact("Map")):
                self.engine.use(self.id, legs.id, {"tile": list(min(safe, key=self.gap))})

    def _notice(self, commit: Commit) -> None:
        for event in commit.events:
            if event.effect == "warn":
                self._warned.add(event.at)
            self.faints += event.effect == "fainted" and event.source == self.id
