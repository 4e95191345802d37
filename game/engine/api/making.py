"""Making, handing over and removing entities, and running other tools."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from game.engine import controls, limits, motion, stats
from game.engine.api.forms import (
    Amount,
    Coordinate,
    Looks,
    Name,
    Part,
    Text,
    Title,
    Who,
    as_look,
    recorded,
)
from game.engine.errors import Failure, Refusal
from game.engine.records import Binding, Entity, Kind, Later, Proof, Reach, Request, Slot, Trigger
from game.engine.routes import tile_of
from game.engine.world import MASTER


class Making(Part):
    """Making things, artifacts and laws"""

    def spawn(
        self,
        name: Title,
        look: Looks,
        x: Coordinate,
        y: Coordinate,
        kind: Kind = "thing",
        place: Name = "",
        fixed: bool = False,
    ) -> Entity:
        """Create a thing that looks like an emoji. With kind="soul" it is a living creature."""
        if kind == "artifact":
            raise Failure("Use world.make_artifact to make an artifact.")
        if fixed:
            self._work.needs_world_reach("Fixing something in the world")
        starting = stats.starting(self._world) if kind == "soul" else {}
        made = self._work.make(kind, name, look=as_look(look), stats=starting, fixed=fixed)
        motion.put_at(self._land, made, self._work.place(place), *tile_of((x, y)))
        return self._world.entities[made.id]

    @recorded
    def set_look(self, entity: Who, look: Looks) -> None:
        """Change a look: an emoji, or a dict with emoji, tint, size and glow."""
        self._world.update(self._work.entity(entity).id, look=as_look(look))

    def give(self, entity: Who, holder: Who) -> None:
        """Put a thing or an artifact into someone's hands."""
        world, given, taker = self._world, self._work.entity(entity), self._work.entity(holder)
        if given.kind == "soul":
            raise Refusal(f"{given.name} cannot be carried.")
        inside: Entity | None = taker
        while inside:
            if inside.id == given.id:
                raise Refusal(f"{given.name} cannot hold itself.")
            inside = world.entities.get(inside.holder)
        if world.count_held(holder) >= (most := limits.PATTERNS if holder == MASTER else limits.HELD):
            raise Refusal(f"{taker.name} cannot carry any more: the limit is {most:,} things.")
        kept = given.kept or bool(taker.player and given.binding and given.binding.proof)
        world.update(entity, holder=holder, place="", x=0, y=0, motion=None, kept=kept)

    @recorded
    def remove(self, entity: Who) -> None:
        """Remove an entity from the world, with all that it holds."""
        self._world.remove(self._work.entity(entity).id)

    def run(self, tool: Name, **args: Any) -> str:
        """Run another tool now, for the same user unless user= says otherwise, and return its message."""
        self._work.spend("runs", 1)
        return self._work.toolbox.find(tool)  # type: ignore[return-value]  # the sandbox runs it

    @recorded
    def later(self, seconds: Amount, tool: Name, **args: Any) -> None:
        """Run a tool after some seconds, for the same user unless user= says otherwise."""
        work = self._work
        user = work.entity(str(args.pop("user", work.user.id)))
        if user.id != work.user.id and (not user.budget or user.budget != work.budget_id):
            work.needs_world_reach("Acting for another")
        binding = self._bind(tool, args, reach="local" if work.budget else "world")
        if missing := controls.open_parameters(work.toolbox.find(tool), binding):
            raise Failure(f"{tool} also needs {', '.join(missing)}.")
        work.leave_behind()
        timer = Later(work.due_in(seconds), user.id, binding, work.owners, work.budget_id)
        self._world.timers.put(str(self._world.next_number()), timer)

    def make_artifact(
        self,
        name: Title,
        look: Looks,
        tool: Name,
        args: dict[str, Any] | None = None,
        holder: Who | None = None,
        description: Text = "",
        cooldown: Amount = 1,
        cost: dict[Name, Amount] | None = None,
        range: Amount = 6,
        aim: Kind | None = "soul",
        slot: Slot = "bar",
        near: Amount | None = None,
        reach: Reach = "local",
    ) -> Entity:
        """Bind a tool and some of its arguments; the parameters left without a value are its controls.

        With no holder it is nowhere until it is moved or given. aim is the kind of entity that it can
        be aimed at. With near, it is a fixture: once it stands somewhere, any soul that near can use it.
        slot is "bar", "stick", "ground", "wish", "offer" or "nudge", which is the host's alone.
        """
        if near is not None or slot not in ("bar", "offer"):
            self._work.needs_world_reach("Making a fixture or taking over a control")
        cost = self._work.amounts("cost", cost)
        fields = {"cooldown": cooldown, "cost": cost, "range": range, "slot": slot, "near": near}
        binding = self._bind(tool, args or {}, reach=reach, aim=aim, **fields)
        fixed = reach == "world" or near is not None or slot != "bar"
        return self._make(name, look, description, binding, holder, fixed=fixed)

    def make_law(
        self,
        name: Title,
        on: Trigger,
        tool: Name,
        args: dict[str, Any] | None = None,
        holder: Who | None = None,
        about: Name = "",
        seconds: Amount = 0,
        look: Looks = "",
        reach: Reach = "local",
    ) -> Entity:
        """Bind a tool to a trigger; seconds is the least time between two firings.

        on is "every"; "step", on the tile where it stands or else on the terrain about; "falls",
        "rises", "empties" or "fills", of the stat about; "record", of the kind about; "born"; "join"; or
        "discovered". A held law watches its holder, who is its user, and target is whoever caused the
        event. Any other is its own user: target is whom the event befell, cause who caused it, and tile
        where. One that is nowhere watches the whole world.
        """
        period = max(seconds, limits.SHORTEST_WAIT) if on == "every" else seconds
        ready = self._world.clock.time + period if on == "every" else 0.0
        fields = {"trigger": on, "about": about, "cooldown": period, "ready_at": ready}
        binding = self._bind(tool, args or {}, reach=reach, **fields)
        return self._make(name, look, "", binding, holder, fixed=True)

    def certify(self, artifact: Who, proof: Proof) -> None:
        """Give a wished artifact what its trials showed. Needs world reach."""
        self._work.needs_world_reach("Certifying an artifact")
        if (binding := self._work.entity(artifact).binding) is None:
            raise Failure("Only an artifact can be certified.")
        self._world.update(artifact, binding=replace(binding, proof=proof))

    @recorded
    def request(self, kind: Name, soul: Who, text: Text, refund: dict[Name, Amount] | None = None) -> None:
        """Ask something of the Game Master, who gives back refund if it fails. Needs world reach."""
        self._work.needs_world_reach("Calling on the Game Master")
        world, asker = self._world, self._work.entity(soul)
        if any(request.soul == soul and request.kind == kind for request in world.requests.values()):
            raise Refusal(f"{asker.name} is still waiting for the last {kind}.")
        refund, number = self._work.amounts("refund", refund), world.next_number()
        world.requests.put(str(number), Request(number, kind, soul, text, refund))

    def _bind(self, tool: str, args: dict[str, Any], *, reach: Reach, **fields: Any) -> Binding:
        if reach == "world":
            self._work.needs_world_reach("Giving world reach")
        code = self._work.toolbox.find(tool)
        return Binding(tool, code.version, controls.bound(self._world, code, args), reach, **fields)

    def _make(
        self, name: str, look: Looks, description: str, binding: Binding, holder: str | None, *, fixed: bool
    ) -> Entity:
        work = self._work
        if not description:
            description = work.toolbox.find(binding.tool).description[: limits.TEXT]
        fixed = fixed and not work.budget
        made = work.make(
            "artifact", name, look=as_look(look), description=description, binding=binding, fixed=fixed
        )
        if holder:
            self.give(made.id, holder)
        return self._world.entities[made.id]
