"""A copy of the shipped world in memory, and short ways to play it."""

import hashlib
import textwrap

from msgspec.structs import replace

from game.engine import controls, motion
from game.engine.admission import usable
from game.engine.engine import Engine
from game.engine.world import World
from game.minds.minds import Minds


class Table:
    def __init__(self, original, toolbox, seed=None):
        self.world = World(replace(original.clock, seed=original.clock.seed if seed is None else seed))
        for name, table in original.tables.items():
            for key, record in table.items():
                self.world.tables[name].restore(key, record)
        self.engine = Engine(self.world, toolbox)
        self.events, self.failures, self.minds = [], [], None
        self.engine.on_commit.append(lambda commit: self.events.extend(commit.events))
        self.engine.on_outcome.append(lambda use, end: end.failed and self.failures.append(end.message))
        self.id = self.engine.join("first")

    def __getitem__(self, entity_id):
        return self.world.entities[entity_id]

    @property
    def me(self):
        return self[self.id]

    def stat(self, name, soul=None):
        return self[soul or self.id].stats.get(name, 0)

    def set(self, soul=None, **values):
        with self.engine.upkeep():
            self.world.update(soul or self.id, stats=self[soul or self.id].stats | values)

    def put(self, x, y, place="emberwick", soul=None):
        with self.engine.upkeep():
            motion.put_at(self.engine.land, self[soul or self.id], place, x, y)

    def repeal(self, *names):
        with self.engine.upkeep():
            for law in [law for name in names for law in self.world.named(name)]:
                if law.holder != "master":
                    self.world.remove(law.id)

    def run(self, tool, /, **args):
        outcome = self.engine.execute(tool, args)
        assert outcome.success, outcome.message
        return outcome.message

    def give(self, pattern):
        self.run("hand_out", soul=self.id, pattern=pattern)

    def held(self, soul=None):
        return [each.name for each in self.world.held(soul or self.id)]

    def artifact(self, name, soul=None):
        user = self[soul or self.id]
        named = [each for each in usable(self.world, user) if each.name == name]
        return min(named, key=lambda each: self.world.gap(user, each), default=None)

    def use(self, name, *values, soul=None):
        """Use an artifact, ready or not. A choice may be given by any part of it."""
        artifact = self.artifact(name, soul)
        binding = replace(artifact.binding, ready_at=0)
        with self.engine.upkeep():
            self.world.update(artifact.id, binding=binding)
        names = controls.open_parameters(self.engine.toolbox.find(binding.tool), binding)
        args = {
            key: next((c for c in binding.choices.get(key, ()) if value in c), value)
            for key, value in zip(names, values, strict=True)
        }
        return self.engine.use(soul or self.id, artifact.id, args)

    def wished(self, body, **args):
        """Use a new tool with the local reach that a wish has. It may take a target or a tile."""
        name = "w" + hashlib.sha256(body.encode()).hexdigest()[:12]
        takes = "".join(f", {key}: {'Tile' if key == 'tile' else 'Entity'}" for key in args)
        source = f"def {name}(world: World, user: Entity{takes}):\n{textwrap.indent(body, '    ')}"
        self.engine.toolbox.tools.add_tool(source)
        options = {"cooldown": 0, "range": 6}
        made = self.run("add_artifact", name="Wished", look="🪄", tool=name, holder=self.id, options=options)
        return self.engine.use(self.id, made, args)

    def tile(self, x, y, place="emberwick"):
        return self.engine.land.terrain_at(place, x, y)

    def creatures(self, breed=None):
        return [s for s in self.world.souls() if "breed" in s.stats and breed in (None, s.stats["breed"])]

    def said(self, kind):
        return " ".join(event.text for event in self.events if event.kind == kind)

    def wake_minds(self):
        self.minds = Minds(self.engine)

    def wait(self, seconds):
        for _ in range(round(seconds * 4) if self.minds else 0):
            self.engine.advance(self.world.clock.time + 0.25)
            self.minds.step()
        self.engine.advance(self.world.clock.time + (0 if self.minds else seconds))

    def walk(self, x, y):
        """Whether the player got there, on foot."""
        if self.use("Map", [x, y]).success:
            while motion.is_moving(self.me):
                self.wait(0.25)
        return (self.me.x, self.me.y) == (x, y)
