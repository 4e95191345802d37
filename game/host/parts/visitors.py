"""The souls of a kiosk's visitors: a fresh one for each, a while as a villager, and then the road."""

import logging
from collections import Counter, defaultdict
from contextlib import suppress

from game.engine.commits import Commit
from game.engine.errors import Refusal
from game.engine.records import Entity, Request
from game.host.parts.guises import join_as
from game.host.realm import Realm
from game.host.saves.sweeping import Sweep, may_sweep
from game.master.forge.forge import Forged
from game.protocol.friends import mark_of
from game.protocol.visitors import Arrival, Guise

# Each kiosk is counted apart, so that a busy one crowds out only what is its own.
STAYING = 10  # the latest visitors, who live on as villagers
TOOLS_KEPT = 50  # the latest that were forged for visitors, even if nothing names them
VISIT, KIOSK, LEFT_BY = "kiosk_visit", "kiosk_name", "kiosk_left_by"
_LEGS = ("stick", "ground")

log = logging.getLogger(__name__)


def _name_of(key: str) -> str:
    return mark_of(f"kiosk {key}")


def _came_by(key: str, soul: Entity) -> bool:
    """Whether it is a visitor of the kiosk with this key. A tool could set the stat, but knows no key."""
    return soul.stats.get(KIOSK) == _name_of(key) and soul.nature is None


def is_stand_in(entity: Entity) -> bool:
    """What a kiosk has in place of a soul, between two visitors."""
    return entity.kind != "soul"


def _is_kiosks(soul: Entity) -> bool:
    """A visitor, now or earlier, whom no player has taken over as a villager."""
    return KIOSK in soul.stats and not (soul.player and soul.nature)


def _tool_mark(kiosk: object, tool: str) -> str:
    return f"forged at {kiosk}/{tool}"


class Visitors:
    def __init__(self, realm: Realm) -> None:
        self._realm, self._engine, self._world = realm, realm.engine, realm.world
        self._sweeps_due: set[object] = set()  # by kiosk
        self._sweep: tuple[object, Sweep] | None = None  # with its kiosk
        self._uses: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by visitor and artifact
        self._built: dict[str, str] = {}  # things not yet marked, and who built each
        realm.engine.on_commit.append(self._notice)
        realm.master.wishes.on_answer.append(self._notice_answer)

    def arrive(self, key: str, arrival: Arrival) -> str:
        """The soul, or the stand-in, of whoever holds this key."""
        earlier = self._world.entities.get(self._world.players.get(key, ""))
        if not arrival.kiosk:
            if earlier and (is_stand_in(earlier) or _came_by(key, earlier)):
                raise Refusal("That token is a kiosk's. Join without it.")
            return join_as(self._engine, key, arrival.guise)
        if earlier and not is_stand_in(earlier):
            if not _came_by(key, earlier):
                raise Refusal("That token is a player's own, and a kiosk would give its soul away.")
            if earlier.stats[VISIT] == arrival.visit:  # the link was only down for a moment
                return earlier.id
        stand_in = self.see_off(key)
        return self._admit(key, stand_in, arrival.visit, arrival.guise) if arrival.visit else stand_in

    def see_off(self, key: str) -> str:
        """End the visit at the kiosk with this key, if there is one. Returns the kiosk's stand-in."""
        world = self._world
        soul = world.entities.get(world.players.get(key, ""))
        if soul and is_stand_in(soul):
            return soul.id
        with self._engine.upkeep():
            number = world.next_number()
            stand_in = world.put(Entity(f"kiosk_{number}", number, "thing", "A kiosk", fixed=True))
            world.players.put(key, stand_in.id)
        if soul:
            self._retire(soul)
        return stand_in.id

    def abandoned(self, seconds: float) -> list[str]:
        """The keys of kiosks that went silent in the middle of a visit, at least so long ago."""
        world = self._world
        left = {
            soul.id: soul
            for soul in world.absent()
            if KIOSK in soul.stats and soul.away and world.clock.time - soul.away.since >= seconds
        }
        return [key for key, soul in world.players.items() if soul in left and _came_by(key, left[soul])]

    def step(self) -> None:
        if self._sweep and self._sweep[1].ready:
            self._finish_sweep(*self._sweep)
        if self._built:
            with self._engine.upkeep():
                for thing, visitor in self._built.items():
                    if built := self._world.entities.get(thing):
                        self._world.update(thing, stats=built.stats | {LEFT_BY: visitor})
            self._built.clear()

    def note_tool(self, soul: str, tool: str) -> None:
        """It was forged for this soul. If that is a visitor, its kiosk may sweep the tool away in time."""
        if (wisher := self._world.entities.get(soul)) and _is_kiosks(wisher):
            self._realm.marks.add(_tool_mark(wisher.stats[KIOSK], tool))

    @property
    def sweeping(self) -> bool:
        return self._sweep is not None

    def sweep(self) -> None:
        """Look for the tools forged for one kiosk's visitors that nothing needs. A `step` deletes them."""
        if self._sweeps_due and not self._sweep and may_sweep(self._realm):
            start = _tool_mark(kiosk := self._sweeps_due.pop(), "")
            own = {mark.removeprefix(start) for mark in self._realm.marks if mark.startswith(start)}
            self._sweep = kiosk, Sweep(self._realm, own, TOOLS_KEPT)

    def _finish_sweep(self, kiosk: object, sweep: Sweep) -> None:
        realm, self._sweep = self._realm, None
        if not may_sweep(realm) or (spare := sweep.unneeded()) is None:
            self._sweeps_due.add(kiosk)
        elif spare:
            realm.marks -= {_tool_mark(kiosk, name) for name in spare}
            realm.keeper.forget_tools(spare)

    def _admit(self, key: str, stand_in: str, visit: str, guise: Guise | None) -> str:
        with self._engine.upkeep():
            self._world.players.put(key, None)
            self._world.remove(stand_in)
        soul = join_as(self._engine, key, guise)
        signing = {"soul": soul, "visit": visit, "kiosk": _name_of(key)}
        if not (signed := self._engine.execute("sign_in", signing)).success:
            self.see_off(key)
            raise Refusal(f"This world cannot take in a visitor: {signed.message}")
        return soul

    def _retire(self, soul: Entity) -> None:
        world, uses = self._world, self._uses.pop(soul.id, Counter())
        self._withdraw_requests(soul.id)
        held = world.held(soul.id)
        wished = [each for each in held if each.kept]
        with self._engine.upkeep():
            world.update(soul.id, player=False, away=None, motion=None)
            for artifact in wished:
                world.update(artifact.id, kept=False)
            if soul.id in world.habits:
                world.habits.put(soul.id, None)
        legs = [each for each in held if each.binding and each.binding.slot in _LEGS]
        staying = {
            "soul": soul.id,
            "keeps": [each.id for each in (*wished, *legs)],
            "village": "add_villager" in self._realm.tools,
        }
        # One who touched the screen and walked on has left nothing to remember.
        if (uses or wished) and soul.place and self._run("stay_on", staying):
            self._leave_best(soul, wished, uses)
        else:
            self._remove(soul, quietly=True)
        kiosk = soul.stats.get(KIOSK, "")
        stayed = [each for each in world.souls() if each.stats.get(KIOSK) == kiosk and not each.player]
        for eldest in stayed[:-STAYING]:
            if not self._holds_kept(eldest):
                self._remove(eldest)
        self._sweeps_due.add(kiosk)

    def _leave_best(self, soul: Entity, wished: list[Entity], uses: Counter[str]) -> None:
        """The one that its visitor used most. A law is passed over: it would fire while it was on show."""
        if tools := [each for each in wished if each.binding and not each.binding.trigger]:
            best = max(tools, key=lambda each: (uses[each.id], each.number))
            esteem = round(1 + min(uses[best.id], 25) ** 0.5, 2)
            self._run("leave_keepsake", {"artifact": best.id, "giver": soul.id, "esteem": esteem})

    def _remove(self, soul: Entity, quietly: bool = False) -> None:
        world = self._world
        self._withdraw_requests(soul.id)
        built = [
            each.id
            for each in world.entities.values()
            if each.stats.get(LEFT_BY) == soul.id and not (each.holder or self._holds_kept(each))
        ]
        if quietly or not self._run("move_on", {"soul": soul.id, "belongings": built}):
            with self._engine.upkeep():
                for each in (*built, soul.id):
                    world.remove(each)

    def _holds_kept(self, entity: Entity) -> bool:
        """Whether a player's wished artifact would go with it."""
        return entity.kept or any(map(self._holds_kept, self._world.held(entity.id)))

    def _withdraw_requests(self, soul: str) -> None:
        world = self._world
        with suppress(Refusal):  # none is left
            while True:
                self._realm.master.wishes.cancel(soul)
        for key, request in [each for each in world.requests.items() if each[1].soul == soul]:
            with self._engine.upkeep():
                world.requests.put(key, None)
                if request.answer in world.entities:
                    world.remove(request.answer)

    def _run(self, tool: str, args: dict[str, object]) -> bool:
        if not (outcome := self._engine.execute(tool, args)).success:
            log.warning("%s failed: %s", tool, outcome.message)
        return outcome.success

    def _notice_answer(self, request: Request, answer: Forged | str) -> None:
        if not isinstance(answer, str):
            self.note_tool(request.soul, answer.tool.name)

    def _notice(self, commit: Commit) -> None:
        use, world = commit.use, self._world
        user = use and world.entities.get(use.user)
        if not (use and user and user.player and not user.away and _is_kiosks(user)):
            return
        artifact = world.entities.get(use.artifact)
        if artifact and artifact.binding and not artifact.binding.trigger:
            self._uses[user.id][artifact.id] += 1
            for old, new in commit.entities:
                if new and not old and new.place and new.kind != "soul" and not new.budget:
                    self._built[new.id] = user.id
