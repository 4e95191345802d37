"""Patterns, which are what the Game Master holds, and fitting their copies to a holder."""

from __future__ import annotations

from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine import controls, limits, stats
from game.engine.api.forms import Amount, Name, Names, Part, Text, Who, recorded
from game.engine.errors import Failure
from game.engine.records import Binding, Entity, Kind
from game.engine.world import MASTER


class Patterns(Part):
    """Patterns and choices"""

    def copy(self, pattern: Text, kind: Kind | None = None) -> Entity:
        """Copy what the Game Master holds under this name or id, with all in it. Needs world reach.

        The copy is nowhere until it is moved or given. With kind="soul", a copy of a thing is alive.
        """
        self._work.needs_world_reach("Copying a pattern")
        known = *self._world.named(pattern), self._world.entities.get(pattern)
        if not (found := [each for each in known if each and each.holder == MASTER]):
            raise Failure(f'There is no pattern {pattern[: limits.NAME]!r}. Make one, held by "master".')
        if kind and (kind, found[-1].kind) != ("soul", "thing"):
            raise Failure('kind can only be "soul", for a copy of a thing.')
        return self._copy(found[-1], kind or found[-1].kind, "")

    @recorded
    def bind(
        self,
        artifact: Who,
        args: dict[str, Any] | None = None,
        choices: dict[Name, Names] | None = None,
    ) -> None:
        """Bind more of an artifact's parameters, or list what its user may choose. Needs world reach.

        Names that its tool does not take are passed over.
        """
        self._work.needs_world_reach("Rebinding an artifact")
        binding = self._binding(artifact)
        code = self._work.toolbox.find(binding.tool, binding.version)
        taken = code.parameters["properties"]
        given = controls.bound(self._world, code, {k: v for k, v in (args or {}).items() if k in taken})
        listed = {name: tuple(dict.fromkeys(all_)) for name, all_ in (choices or {}).items() if name in taken}
        rebound = replace(binding, args=binding.args | given, choices=binding.choices | listed)
        if rebound != binding:
            self._world.update(artifact, binding=rebound)

    def workings(self, artifact: Who) -> dict[str, Any]:
        """An artifact's tool, version, cooldown, cost, range, reach, trigger, proof, args and controls.

        args has the tool's defaults too. controls gives the format of each, such as "entity" or "tile".
        choices lists what its user may choose.
        """
        binding = self._binding(artifact)
        code = self._work.toolbox.find(binding.tool, binding.version)
        taken = code.parameters["properties"]
        defaults = {name: each["default"] for name, each in taken.items() if each.get("default") is not None}
        formats = {name: controls.format_of(code, name) for name in controls.open_parameters(code, binding)}
        told = ("tool", "version", "cooldown", "cost", "range", "reach", "trigger", "proof")
        fields = {name: msgspec.to_builtins(getattr(binding, name)) for name in told}
        choices = {name: list(each) for name, each in binding.choices.items()}
        return fields | {"args": defaults | binding.args, "controls": formats, "choices": choices}

    def refit(
        self,
        artifact: Who,
        tool: Name = "",
        version: int | None = None,
        cooldown: Amount | None = None,
        cost: dict[Name, Amount] | None = None,
        range: Amount | None = None,
    ) -> None:
        """Change an artifact where it is, in anyone's hands. Needs world reach.

        With another tool it loses its bound arguments and its proof, and is no longer set aside.
        """
        self._work.needs_world_reach("Refitting an artifact")
        binding = self._binding(artifact)
        self._work.amounts("cost", cost)
        if tool:
            code = self._work.toolbox.find(tool, version)
            fresh: dict[str, Any] = {"args": {}, "choices": {}, "proof": None, "aside": ""}
            binding = replace(binding, tool=code.name, version=code.version, **fresh)
        if cooldown is not None:
            cooldown = max(cooldown, limits.SHORTEST_WAIT * (binding.trigger == "every"))
        given = {"cooldown": cooldown, "cost": cost, "range": range}
        changed = {name: value for name, value in given.items() if value is not None}
        self._world.update(artifact, binding=replace(binding, **changed))

    def _binding(self, artifact: Who) -> Binding:
        entity = self._work.entity(artifact)
        if entity.binding is None:
            raise Failure(f"{entity.name} is no artifact.")
        return entity.binding

    def _copy(self, original: Entity, kind: Kind, holder: str) -> Entity:
        world, binding = self._world, original.binding
        if binding and binding.trigger == "every":
            binding = replace(binding, ready_at=world.clock.time + binding.cooldown)
        made = self._work.make(
            kind,
            original.name,
            holder=holder,
            look=original.look,
            description=original.description,
            stats=(stats.starting(world) if kind == "soul" else {}) | original.stats,
            binding=binding,
            opinions=original.opinions,
            fixed=original.fixed,
        )
        for held in world.held(original.id):
            self._copy(held, held.kind, made.id)
        return made
