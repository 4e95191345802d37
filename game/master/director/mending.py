"""Setting aside an artifact that keeps failing, once a copy of the world has confirmed its fault."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from game.engine import controls
from game.engine.allowance import TRUSTED
from game.engine.commits import Outcome, Use
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.limits import TEXT
from game.engine.records import Binding, Clock, Entity
from game.engine.world import World
from game.master.toolbox import LibraryToolbox
from ttc_lib import Tool, ToolManager

STRIKES = 3  # failures in a row
REPLAYS = 2  # a cold sandbox, or a busy machine, can fail an innocent tool once


@dataclass(frozen=True)
class Fault:
    """A use that failed, and the world as it was. Records are immutable, so any thread may read it."""

    use: Use
    clock: Clock
    tables: dict[str, dict[str, Any]]

    def replay(self, tools: ToolManager, instead: Tool | None = None) -> str:
        """How the use fails in a scratch copy of the world, if it does. Another tool may stand in."""
        with closing(LibraryToolbox(tools)) as toolbox:
            for _ in range(REPLAYS):
                engine = Engine(self._copy(), toolbox)
                if instead and not self._swap(engine, instead):
                    return ""
                if not (outcome := engine.again(self.use)).failed:
                    return ""
        return outcome.message

    def _copy(self) -> World:
        world = World(replace(self.clock, uses=self.clock.uses - 1))  # so the dice fall as they did
        for name, rows in self.tables.items():
            for key, record in rows.items():
                world.tables[name].restore(key, record)
        return world

    def _swap(self, engine: Engine, tool: Tool) -> bool:
        """Whether that tool can be used as the failing one was."""
        binding = Binding(tool.name, tool.version)
        with engine.upkeep():
            engine.world.update(self.use.artifact, binding=binding)
        return set(controls.open_parameters(engine.toolbox.find(tool.name), binding)) == self.use.args.keys()


class Faults:
    """It is on the world's thread."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._world = engine, engine.world
        self._strikes: Counter[str] = Counter()
        self.suspects: dict[str, Fault] = {}  # by artifact, as is the next
        self.confirmed: dict[str, Fault] = {}
        engine.on_outcome.append(self._count)

    def set_aside(self, fault: Fault, problem: str) -> None:
        artifact = self._world.entities.get(fault.use.artifact)
        if problem and artifact and artifact.binding and artifact.binding.tool == fault.use.tool:
            self.confirmed[artifact.id] = fault
            with self._engine.upkeep():
                self._world.update(artifact.id, binding=replace(artifact.binding, aside=problem[:TEXT]))
            text = f"🔧 {artifact.name} keeps failing, so it is set aside for the Game Master to mend."
            self._engine.execute("tell_holder", {"artifact": artifact.id, "text": text})

    def waiting(self) -> list[Entity]:
        """The artifacts that are set aside, and that the forge can write anew."""
        return [each for each in self._world.set_aside() if self._world.bearer(each).place]

    def _count(self, use: Use, outcome: Outcome) -> None:
        if outcome.success and self._strikes:
            self._strikes.pop(use.artifact, None)
        elif outcome.failed and self._is_written(use.artifact):
            self._strikes[use.artifact] += 1
            if self._strikes[use.artifact] >= STRIKES:
                del self._strikes[use.artifact]
                tables = {name: dict(table) for name, table in self._world.tables.items()}
                self.suspects[use.artifact] = Fault(use, replace(self._world.clock), tables)

    def _is_written(self, key: str) -> bool:
        """The world's own tools are never set aside, nor is what ends soon anyway."""
        artifact = self._world.entities.get(key)
        if (
            artifact is None
            or artifact.binding is None
            or artifact.budget
            or artifact.binding.reach == "world"
        ):
            return False
        try:
            return self._engine.toolbox.find(artifact.binding.tool, artifact.binding.version).how != TRUSTED
        except Failure:
            return False
