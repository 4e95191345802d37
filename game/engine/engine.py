"""The one writer of the world. Whatever happens is a use, and a use is kept whole or not at all."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from game.engine import admission, controls, flourish, laws, limits, motion, players, reach, stats, upkeep
from game.engine.agenda import Agenda, Task
from game.engine.bridge import run_tool
from game.engine.commits import Commit, Outcome, Use
from game.engine.docket import Docket
from game.engine.errors import Failure, Refusal
from game.engine.foresight import Foresight
from game.engine.hunches import Hunches
from game.engine.land import Land
from game.engine.records import Binding, Drift, Entity, Event, Later
from game.engine.toolbox import Toolbox
from game.engine.work import Work
from game.engine.world import MASTER, World

JOIN_TRIES = 3

log = logging.getLogger(__name__)
Check = Callable[[Work, int], None]
"""Given a finished use, and where its changes begin in the journal. It may raise `Refusal`."""


class Engine:
    """Not thread-safe: one thread owns it. Listeners must not call back into it."""

    def __init__(self, world: World, toolbox: Toolbox) -> None:
        self.world, self.toolbox = world, toolbox
        self.land = Land(world)
        self.players_may_fight = False
        self.spoken: Mapping[str, str] = {}
        """What players call a stat, if not by its name."""
        self.on_commit: list[Callable[[Commit], None]] = []
        self.on_outcome: list[Callable[[Use, Outcome], None]] = []
        self._foresight = Foresight(world, toolbox)
        self._agenda, self._hunches = Agenda(world), Hunches()
        self._docket = Docket(self.land, self._fire)
        world.journal.clear()

    def use(
        self,
        soul_id: str,
        artifact_id: str,
        args: dict[str, Any],
        *,
        as_host: bool = False,
        by_mind: bool = False,
    ) -> Outcome:
        """Run one artifact for one soul, as a player or a mind asks. A player who acts is no longer away."""
        world = self.world
        try:
            if (user := world.entities.get(soul_id)) is None:
                raise Refusal("That soul is gone.")
            if user.away and not (by_mind or as_host):
                with self.upkeep():
                    players.come_back(world, user)
                user = world.entities[soul_id]
            artifact = world.entities.get(artifact_id)
            binding = admission.admit(world, user, artifact, as_host=as_host)
            code = self.toolbox.find(binding.tool, binding.version)
            controls.supplied(world, user, code, binding, args)
        except (Refusal, Failure) as error:
            return Outcome(False, str(error), failed=isinstance(error, Failure))
        return self._and_laws(self._run(user, binding, args, artifact))

    def foresee(self, uses: Iterable[tuple[str, str, dict[str, Any]]]) -> dict[str, float]:
        """Be told the soul, artifact and arguments of several uses that are about to come, to speed them.

        Returns the seconds that were spent in the sandbox for each soul.
        """
        return self._foresight.look(uses)

    def execute(self, tool: str, args: dict[str, Any], *, check: Check | None = None) -> Outcome:
        """Run a tool with world reach, for a world file, the host or the Game Master."""
        try:
            code = self.toolbox.find(tool)
            binding = Binding(tool, code.version, controls.bound(self.world, code, args), "world")
            if missing := controls.open_parameters(code, binding):
                raise Failure(f"{tool} also needs {', '.join(missing)}.")
        except Failure as failure:
            return Outcome(False, str(failure), failed=True)
        return self._and_laws(self._run(self.world.entities[MASTER], binding, {}, check=check))

    def again(self, use: Use) -> Outcome:
        """Run a use of an artifact or a law once more, unchecked. It is for a scratch copy of the world."""
        artifact = self.world.entities[use.artifact]
        assert artifact.binding
        return self._and_laws(self._run(self.world.entities[use.user], artifact.binding, use.args, artifact))

    def join(self, key: str, name: str = "Wanderer") -> str:
        """The soul of the player with this key. A new one is bare: the `join` laws make it somebody."""
        world = self.world
        with self.upkeep():
            if key not in world.players:
                number = world.next_number()
                soul = Entity(
                    f"player_{number}", number, "soul", name, stats=stats.starting(world), player=True
                )
                world.players.put(key, world.put(soul).id)
        if not (soul := world.entities[world.players[key]]).place:  # or they failed the last time
            self._welcome(soul)
        return world.players[key]

    def take_over(self, key: str, soul_id: str) -> None:
        """Make a villager the soul of the player with this key, or raise Refusal. `join` laws equip it."""
        with self.upkeep():
            soul = players.take_over(self.world, key, self.world.entities.get(soul_id))
        self._welcome(soul)

    def halt(self, soul_id: str) -> None:
        """Stop a soul whose player has gone with a thumb on the stick."""
        soul = self.world.entities[soul_id]
        if soul.motion and soul.motion.direction:
            with self.upkeep():
                motion.walk(self.land, soul, (0, 0), soul.motion.pace)

    def advance(self, until: float, deadline: float = math.inf) -> None:
        """Let time pass: motions go on, and timers and repeating laws fire.

        If `time.monotonic` reaches the deadline first, the world's clock stops short.
        """
        clock = self.world.clock
        while due := self._agenda.pop(until):
            clock.time = max(clock.time, due[0])
            self._attend(due[1])
            if time.monotonic() > deadline:
                return
        clock.time = max(clock.time, until)

    @contextmanager
    def upkeep(self, cause: str = "") -> Iterator[None]:
        """Commit bookkeeping that is no action of anyone's, such as a step along a way already chosen."""
        try:
            yield
        except BaseException:
            self.world.undo()
            raise
        self._commit([], cause=cause)
        self._docket.fire_all()

    def _welcome(self, soul: Entity) -> None:
        for firing in list(laws.watching(self.world, "join", soul)):
            for _ in range(JOIN_TRIES):  # a cold sandbox on a busy machine can run out of time
                if not ((outcome := self._fire(firing)) and outcome.failed):
                    break
        self._docket.fire_all()

    def _run(
        self,
        user: Entity,
        binding: Binding,
        args: dict[str, Any],
        artifact: Entity | None = None,
        timer: Later | None = None,
        check: Check | None = None,
    ) -> Outcome:
        world = self.world
        world.clock.uses += 1
        use = Use(user.id, binding.tool, artifact.id if artifact else "", args)
        source, started = timer or artifact, time.perf_counter()
        inherited = (source.budget if source else "") or user.budget
        try:
            code = self.toolbox.find(binding.tool, binding.version)
            given = binding.args | args
            aimed = tuple(v for name, v in given.items() if v and controls.format_of(code, name) == "entity")
            use = Use(use.user, use.tool, use.artifact, args, aimed)
            work = self._begin(user, binding, artifact, timer)
            work.aimed, paid = aimed, len(world.journal)
            foreseen = self._foresight.take(world.entities[user.id], code, given)
            seed = world.clock.seed * 2**32 + world.clock.uses
            message = run_tool(work, code, given, seed, self._hunches, foreseen)
            reach.settle(work, paid, players_may_fight=self.players_may_fight)
            if check:
                check(work, paid)
            admission.keep_budget(work)
            if artifact and (not binding.trigger or (binding.proof and binding.trigger != "every")):
                flourish.add(work, artifact, paid)
        except BaseException as error:
            world.undo()
            if not isinstance(error, Exception):
                raise
            if not isinstance(error, Refusal | Failure):  # our fault, but no reason to stop the world
                log.exception("The engine broke down while running %s.", binding.tool)
            outcome = Outcome(False, str(error), failed=not isinstance(error, Refusal))
        else:
            outcome = Outcome(True, message)
        admission.charge_run(world, inherited, time.perf_counter() - started)
        if outcome.success:
            self._commit(work.events, use, user.id, binding.cost)
        else:
            self._commit([])
        if outcome.failed:
            log.info("%s failed for %s: %s", use.tool, user.name, outcome.message)
        for listener in self.on_outcome:
            listener(use, outcome)
        return outcome

    def _begin(self, user: Entity, binding: Binding, artifact: Entity | None, timer: Later | None) -> Work:
        source = timer or artifact
        budget, owners = source.budget if source else "", timer.owners if timer else ()
        work = admission.authorise(self.land, self.toolbox, user, binding, budget, owners)
        if artifact:
            work.artifact = artifact.id
            admission.pay(self.world, user, artifact, binding)
            if binding.slot in ("bar", "wish") and not binding.trigger:
                work.announce("use", user.id, emoji=artifact.look.emoji if artifact.holder else "")
        return work

    def _commit(
        self,
        events: list[Event],
        use: Use | None = None,
        cause: str = "",
        paid: dict[str, float] | None = None,
    ) -> None:
        world = self.world
        if not world.journal and not events and not use:
            return
        upkeep.follow_changes(self.land)
        changes = world.changes()
        world.journal.clear()
        commit = Commit(changes, world.pairs(changes), events, use, cause, paid or {})
        self._agenda.notice(commit)
        self._docket.notice(commit)
        for listener in self.on_commit:
            listener(commit)

    def _and_laws(self, outcome: Outcome) -> Outcome:
        self._docket.fire_all()
        return outcome

    def _fire(self, firing: laws.Firing) -> Outcome | None:
        law = self.world.entities.get(firing.law)
        if law is None or law.binding is None or law.binding.ready_at > self.world.clock.time:
            return None
        if law.budget and self._docket.depth > limits.LOCAL_LAW_DEPTH:
            return None
        try:
            code = self.toolbox.find(law.binding.tool, law.binding.version)
        except Failure as failure:
            log.warning("The law %s cannot fire: %s", law.name, failure)
            return None
        if (args := controls.offered(code, law.binding, firing.offered)) is None:
            return None
        outcome = self._run(self.world.bearer(law), law.binding, args, law)
        if outcome.failed and law.budget:  # or it could fail for ever, at no cost to its budget
            with self.upkeep():
                self.world.remove(law.id)
        return outcome

    def _attend(self, task: Task) -> None:
        world, (kind, key) = self.world, task
        if kind == "budget":
            with self.upkeep():
                upkeep.end_budget(self.land, key)
        elif kind == "timer":
            self._ring(key, world.timers[key])
        elif entity := world.entities.get(key):
            if kind == "law":
                self._repeat(entity)
                return
            with self.upkeep():
                motion.carry_on(self.land, entity)
            if entity := world.entities.get(key):
                self._agenda.plan(task, motion.next_look(entity, world.clock.time))

    def _ring(self, key: str, timer: Drift | Later) -> None:
        with self.upkeep(timer.cause if isinstance(timer, Drift) else ""):
            self.world.timers.put(key, upkeep.drift(self.world, timer) if isinstance(timer, Drift) else None)
        if isinstance(timer, Later) and (user := self.world.entities.get(timer.user)):
            self._and_laws(self._run(user, timer.binding, {}, timer=timer))

    def _repeat(self, law: Entity) -> None:
        world = self.world
        if not laws.is_resting(world, law):
            self._fire(laws.Firing(law.id, {}))
            self._docket.fire_all()
        left = world.entities.get(law.id)
        if left and left.binding and left.binding.ready_at <= world.clock.time:  # it rested, or was refused
            self._agenda.plan(("law", law.id), world.clock.time + left.binding.cooldown)
