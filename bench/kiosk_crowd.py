"""A day's visitors, played in world time: each walks about, tries things, and gains a tool of its own."""

import math
import time
from random import Random
from typing import Any

import msgspec

from game.cli.simulate import live
from game.client.title.wardrobe import any_guise
from game.engine import admission, controls, stats
from game.engine.records import Entity
from game.host.parts.visitors import Visitors
from game.host.realm import Realm
from game.master.forge import appraisal
from game.master.forge.forge import TAGS
from game.master.proving import SCENES, ProvingGround, Setting
from game.protocol.visitors import Arrival

KEY = "bench kiosk"
TURNS, TURN_SECONDS, BETWEEN_SECONDS = 12, 3, 4
POWERS = (
    "heal",
    "confetti",
    "blink",
    "grow_flowers",
    "haste",
    "shine",
    "summon",
    "conjure",
    "hurt",
    "lay_trap",
)


class Crowd:
    def __init__(self, realm: Realm, ground: ProvingGround) -> None:
        self._realm, self._world, self._dice = realm, realm.world, Random(1)
        self._visitors, setting = Visitors(realm), Setting.of(realm.world)
        self._proofs = {}
        for name in POWERS:
            trials = [ground.run(realm.tools.get_tool(name), setting, scene) for scene in SCENES]
            self._proofs[name] = appraisal.proof("reused", appraisal.greatest(trials), setting)

    def visit(self, number: int) -> None:
        soul = self._visitors.arrive(KEY, Arrival(any_guise(), kiosk=True, visit=str(number)))
        self._grant(soul, number)
        heading = self._dice.uniform(0, math.tau)
        for _ in range(TURNS):
            heading += self._dice.gauss(0, 0.6)
            self._act(self._world.entities[soul], heading)
            live(self._realm, TURN_SECONDS)
            self._visitors.step()
        self._visitors.arrive(KEY, Arrival(kiosk=True))
        live(self._realm, BETWEEN_SECONDS)
        self._visitors.sweep()
        while self._visitors.sweeping:
            time.sleep(0.005)
            self._visitors.step()

    def _grant(self, soul: str, number: int) -> None:
        """In place of a model's, a ready-made power is stored under a new name, as a wished tool is."""
        realm, power = self._realm, self._dice.choice(POWERS)
        name = f"{power}_{number}"
        source = realm.tools.get_tool(power).source.replace(f"def {power}(", f"def {name}(")
        realm.tools.add_tool(source, name=name, tags=TAGS, how="reused")
        self._visitors.note_tool(soul, name)
        forging = {
            "name": f"Charm {number}",
            "emoji": self._dice.choice("🪄🔮🎺🧲🪩🧪"),
            "tool": name,
            "wish": power,
        }
        proof = {"proof": msgspec.to_builtins(self._proofs[power]), "power": 10}
        made = realm.engine.execute(
            "forge_artifact", forging | proof | {"stats": [*stats.starting(self._world)]}
        )
        if not (
            made.success and realm.engine.execute("hand_over", {"gift": made.message, "soul": soul}).success
        ):
            raise RuntimeError(f"Visitor {number} got no artifact: {made.message}")

    def _act(self, soul: Entity, heading: float) -> None:
        engine, usable = self._realm.engine, admission.usable(self._world, soul)
        near = [each for each in usable if each.binding and each.binding.slot == "bar"]
        near = [each for each in near if each.holder or self._world.gap(each, soul) < 3]
        for artifact in self._dice.sample(near, 2):
            engine.use(soul.id, artifact.id, self._any_args(self._world.entities[soul.id], artifact))
        ahead = [round(soul.x + 9 * math.cos(heading)), round(soul.y + 9 * math.sin(heading))]
        for legs in (each for each in usable if each.binding and each.binding.slot == "ground"):
            engine.use(soul.id, legs.id, dict.fromkeys(self._controls(legs), ahead))

    def _controls(self, artifact: Entity) -> dict[str, Any]:
        assert artifact.binding
        code = self._realm.engine.toolbox.find(artifact.binding.tool, artifact.binding.version)
        return dict(controls.schema(code, artifact.binding)["properties"])

    def _any_args(self, soul: Entity, artifact: Entity) -> dict[str, Any]:
        dice, around = self._dice, self._world.around(soul.place, soul.x, soul.y, 5)
        by_format = {
            "tile": [soul.x + dice.randint(-2, 2), soul.y + dice.randint(-2, 2)],
            "entity": dice.choice([each.id for each in around if each.kind == "soul"]),
            "direction": [1, 0],
        }
        return {
            name: dice.choice(schema["enum"])
            if schema.get("enum")
            else by_format.get(schema.get("format"), 1)
            for name, schema in self._controls(artifact).items()
        }
