"""A small world for tests of the engine: two players, a villager, and tools written on the spot."""

import hashlib
import textwrap
from contextlib import closing, contextmanager

from game.engine.engine import Engine
from game.engine.world import World
from game.master.toolbox import GAME_API, LibraryToolbox
from ttc_lib import ToolManager

SETUP = """
world.define_stat("max_hp", weight=1, start=100)
world.define_stat("hp", weight=1, low=0, high="max_hp", start=50, whole=True)
world.define_stat("gold", weight=1, low=0, start=10, whole=True)
world.define_stat("speed", weight=1, low=0, start=4)
world.define_stat("rank", weight=1, start=1, guarded=True)
world.define_terrain("grass", "green")
world.define_terrain("wall", "gray", solid=True)
world.make_place("Yard", "grass")
world.spawn("Villager", "V", 0, 2, kind="soul")
"""


class Yard:
    @staticmethod
    @contextmanager
    def parts(folder):
        with (
            ToolManager(folder, api=GAME_API, embedder=None) as tools,
            closing(LibraryToolbox(tools)) as toolbox,
        ):
            yield tools, toolbox

    def __init__(self, tools, toolbox):
        self.tools, self.world = tools, World.new(seed=1)
        self.engine = Engine(self.world, toolbox)
        self.decree(SETUP)
        self.villager = self.world.named("Villager")[0].id
        self.ann, self.bob = self.engine.join("ann"), self.engine.join("bob")
        self.decree(f"world.move(world.find('{self.ann}'), 0, 0)\nworld.move(world.find('{self.bob}'), 2, 0)")

    def __getitem__(self, entity_id):
        return self.world.entities[entity_id]

    def tool(self, body, parameters=""):
        """Store a tool with this body, and return its name."""
        name = "t" + hashlib.sha256((parameters + body).encode()).hexdigest()[:12]
        heading = f"def {name}(world: World, user: Entity, {parameters}):\n"
        if name not in self.tools:
            self.tools.add_tool(heading + textwrap.indent(textwrap.dedent(body).strip(), "    "))
        return name

    def decree(self, body):
        """Run code with world reach, and return its message."""
        outcome = self.engine.execute(self.tool(body), {})
        assert outcome.success, outcome.message
        return outcome.message

    def artifact(self, body, parameters="", holder=None, options=""):
        tool, holder = self.tool(body, parameters), holder or self.ann
        options = options if "cooldown" in options else f"cooldown=0, {options}"
        made = f"world.make_artifact('Thing', 'T', '{tool}', holder=world.find('{holder}'), {options})"
        return self.decree(f"return {made}['id']")

    def use(self, body, target=None):
        """Have Ann use a new artifact with local reach. A use that is not kept must leave no trace."""
        artifact = self.artifact(body, "target: Entity" if target else "")
        before = self.world.digest()
        outcome = self.engine.use(self.ann, artifact, {"target": target} if target else {})
        assert outcome.success or self.world.digest() == before
        return outcome

    def wait(self, seconds):
        self.engine.advance(self.world.clock.time + seconds)
