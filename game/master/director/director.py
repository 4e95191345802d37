"""When the director works, and for whom. It lives on the world's thread, and never waits."""

from collections import Counter, deque
from functools import partial
from pathlib import Path

from game.engine import allowance
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.records import Entity, Stat
from game.engine.world import MASTER
from game.master.director import briefing
from game.master.director.digest import Watch
from game.master.director.errand import Errand
from game.master.director.mending import Fault, Faults
from game.master.director.repertoire import Repertoire
from game.master.director.stagecraft import Stagecraft
from game.master.director.turns import Turns
from game.master.forge.forge import Forged
from game.master.herald import Herald
from game.master.lines import one_line
from game.master.proving import Setting
from game.protocol.directing import DIRECTION, LONGEST_INSTRUCTION, Banner, Direction
from ttc_lib import Cancelled, Model, ToolError, ToolManager

PAUSE = 60.0  # seconds from the start of one turn to the next
SHORTEST_PAUSE = 20.0  # from the end of one; it is all the wait that an overwhelmed player has
AFTER_A_WISH = 10.0  # so that its player can look at what was granted
GONE_AFTER = 240.0  # without a touch, after which nobody is playing
LOOK_EVERY = 1.0
WAITING = 4  # instructions
MENDINGS = 2  # tries for one artifact, each time that the world is opened
RESTING = "director_rests"  # a stat of the Game Master's own


class Director:
    def __init__(self, engine: Engine, tools: ToolManager, assets: Path, herald: Herald) -> None:
        self._engine, self._world, self._tools, self._herald = engine, engine.world, tools, herald
        self.repertoire = Repertoire(tools, assets)
        self._stage = Stagecraft(engine, self.repertoire, herald)
        self.turns = Turns(tools, assets, self.repertoire, self._stage)
        self._watch, self.faults = Watch(engine.land), Faults(engine)
        self._instructions: deque[tuple[str, str]] = deque()
        self._mendings: Counter[str] = Counter()
        self._errand: Errand | None = None
        self._inquiry: Errand | None = None  # into a fault; it needs no model
        self._has_model = False
        self._due = self._free_at = self._look_at = 0.0
        engine.on_commit.append(self._watch.notice)

    @property
    def busy(self) -> bool:
        return self._errand is not None

    @property
    def resting(self) -> bool:
        """Whether the host has told it to do nothing unasked."""
        return bool(self._world.entities[MASTER].stats.get(RESTING))

    def rest(self, resting: bool) -> None:
        world = self._world
        with self._engine.upkeep():
            world.stats.put(RESTING, Stat(show="hidden", guarded=True))
            world.update(MASTER, stats=world.entities[MASTER].stats | {RESTING: resting})
        if resting and self._errand and not self._instructions:
            self._errand.cancel.set()

    def instruct(self, soul: str, text: object) -> None:
        """Queue the host's words. What comes of them is told on the `direction` feed."""
        words = one_line(text)
        if not 0 < len(words) <= LONGEST_INSTRUCTION:
            raise Refusal(f"An instruction is text of 1 to {LONGEST_INSTRUCTION} characters.")
        if not self._has_model:
            raise Refusal("The Game Master is not awake. Wake it first, or wait until it is.")
        if soul not in self._world.entities or not self._world.entities[soul].place:
            raise Refusal("Enter the world first.")
        if len(self._instructions) >= WAITING:
            raise Refusal("The Game Master has enough to do. Wait for its answer.")
        if self._errand and not self._instructions:
            self._errand.cancel.set()
        self._instructions.append((soul, words))
        self._herald.tell(DIRECTION, Direction(words, "waiting"), soul, keep=False)

    def step(self, model: Model | None, *, wished: bool) -> None:
        """While a player has `wished` and waits, whatever it was doing is cut short."""
        now, self._has_model = self._world.clock.time, model is not None
        self._inquire()
        if wished:
            self._free_at = now + AFTER_A_WISH
        if self._errand:
            if wished or model is None:
                self._errand.cancel.set()
            self._errand.serve()
            if self._errand.running:
                return
            self._errand, self._free_at = None, max(self._free_at, now + SHORTEST_PAUSE)
        if model is None:
            self._watch.trails.clear()
            while self._instructions:
                self._answer("The Game Master is no longer awake.", done=False)
        elif self._instructions and not wished:
            self._obey(model, *self._instructions[0])
        elif now >= self._look_at:
            self._look_at = now + LOOK_EVERY
            self._look(model)

    def close(self) -> None:
        for errand in filter(None, (self._errand, self._inquiry)):
            errand.stop()
        self.turns.close()

    def _look(self, model: Model) -> None:
        now, watch = self._world.clock.time, self._watch
        present = [soul for soul in self._world.present() if soul.place]
        watch.follow(present)
        playing = [soul for soul in present if now - watch.trails[soul.id].stirred_at < GONE_AFTER]
        if not playing or now < self._free_at:
            return
        player = min(playing, key=lambda s: (not watch.is_overwhelmed(s), watch.trails[s.id].served_at))
        waited = now - watch.trails[player.id].served_at
        ripe = now >= self._due and waited >= PAUSE * 3 / 4
        if broken := [each for each in self.faults.waiting() if self._mendings[each.id] < MENDINGS]:
            self._errand = Errand(partial(self._mend, broken[0], player.id, Setting.of(self._world)))
        elif not self.resting and (ripe or (watch.is_overwhelmed(player) and waited >= PAUSE / 2)):
            self._due = now + PAUSE
            self._stage.tidy()
            self._errand = Errand(partial(self._direct, model, self._brief(player.id)))

    def _brief(self, soul: str, instruction: str = "") -> briefing.Brief:
        player = self._world.entities.get(soul)
        if player is None or not player.place:
            raise Refusal("The player has gone.")
        self._watch.follow([*self._world.present(), player])
        return briefing.brief(self._engine, self._watch.digest(player), instruction)

    def _obey(self, model: Model, soul: str, words: str) -> None:
        try:
            self._stage.tidy()
            self._errand = Errand(partial(self._follow, model, self._brief(soul, words)))
            self._herald.tell(DIRECTION, Direction(words, "thinking"), soul, keep=False)
        except Refusal as refusal:
            self._answer(str(refusal), done=False)

    def _answer(self, text: str, *, done: bool) -> None:
        if self._instructions:
            soul, words = self._instructions.popleft()
            self._herald.tell(
                DIRECTION, Direction(words, "done" if done else "refused", text), soul, keep=False
            )

    def _inquire(self) -> None:
        if self._inquiry:
            self._inquiry.serve()
            self._inquiry = self._inquiry if self._inquiry.running else None
        elif self.faults.suspects:
            self._inquiry = Errand(partial(self._confirm, self.faults.suspects.popitem()[1]))

    def _mended(self, artifact: Entity, player: str, forged: Forged | None) -> None:
        self._mendings[artifact.id] += 1
        now = self._world.entities.get(artifact.id)
        if not (forged and now and now.binding and now.binding.aside):
            return
        args = {"artifact": artifact.id, "power": self._stage.bind(forged, artifact.description)}
        outcome = self._engine.execute("mend_artifact", args, check=allowance.check)
        self._stage.discard(args["power"])
        if outcome.success:
            self.faults.confirmed.pop(artifact.id, None)
            bearer = self._world.bearer(now)
            seen_by = player if player in self._world.entities and not bearer.player else bearer.id
            self._stage.announce(seen_by, bearer.id, Banner("🔧", now.name, outcome.message))

    # On the worker

    def _direct(self, model: Model, brief: briefing.Brief, errand: Errand) -> None:
        soul = brief.digest.player.id
        try:
            self.turns.take(errand, model, brief, partial(self._brief, soul))
        except Cancelled:
            self._due = brief.time  # it takes this turn again, with all that has happened since
            raise
        except (ToolError, Refusal) as error:
            errand.on_world(partial(self._herald.report, f"no act: {error}"))
        errand.on_world(partial(self._watch.turn_page, brief.digest), insist=True)

    def _follow(self, model: Model, brief: briefing.Brief, errand: Errand) -> None:
        text, done = "The Game Master found no way to do that.", False
        try:
            anew = partial(self._brief, brief.digest.player.id, brief.instruction)
            if attempt := self.turns.take(errand, model, brief, anew):
                text, done = attempt.result, attempt.done
        except (ToolError, Refusal) as error:
            text = str(error)
        finally:
            if not errand.cancel.is_set() or done:  # one that a wish cut short is taken up again
                errand.on_world(partial(self._answer, text, done=done), insist=True)

    def _confirm(self, fault: Fault, errand: Errand) -> None:
        errand.on_world(partial(self.faults.set_aside, fault, fault.replay(self._tools)))

    def _mend(self, artifact: Entity, player: str, setting: Setting, errand: Errand) -> None:
        forged = None
        try:
            forged = self.turns.mend(errand, artifact, self.faults.confirmed.get(artifact.id), setting)
        except Cancelled:
            raise
        except ToolError as error:
            errand.on_world(partial(self._herald.report, f"not mended: {error}"))
        errand.on_world(partial(self._mended, artifact, player, forged))
