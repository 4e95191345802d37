"""Patterns, which are what the Game Master holds, and fitting their copies to a holder."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from game.engine import controls, limits, stats
from game.engine.api.forms import Name, Names, Part, Text, Who, recorded
from game.engine.errors import Failure
from game.engine.records import Entity, Kind
from game.engine.world import MASTER, slug


class Patterns(Part):
    """Patterns and choices"""

    def copy(self, pattern: Text, kind: Kind | None = None) -> Entity:
        """Copy what the Game Master holds under this name or id, with all in it. Needs world reach.

        The copy is nowhere until it is moved or given. With kind="soul", a copy of a thing is alive.
        """
        self._work.needs_world_reach("Copying a pattern")
        patterns = self._world.held(MASTER)
        found = [each for each in patterns if pattern == each.id or slug(pattern) == slug(each.name)]
        if not found:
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
        if (binding := self._work.entity(artifact).binding) is None:
            raise Failure("Only an artifact can be bound.")
        code = self._work.toolbox.find(binding.tool, binding.version)
        taken = code.parameters["properties"]
        given = controls.bound(self._world, code, {k: v for k, v in (args or {}).items() if k in taken})
        listed = {name: tuple(dict.fromkeys(all_)) for name, all_ in (choices or {}).items() if name in taken}
        rebound = replace(binding, args=binding.args | given, choices=binding.choices | listed)
        if rebound != binding:
            self._world.update(artifact, binding=rebound)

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
