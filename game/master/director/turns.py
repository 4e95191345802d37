"""The director's turns, as its worker takes them: choosing an act, forging for it, and mending."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.engine.errors import Refusal
from game.engine.records import Entity
from game.master.director import forms
from game.master.director.asking import INVENTS, PRIORITY, Asker, Choice
from game.master.director.briefing import Brief
from game.master.director.errand import Errand
from game.master.director.mending import Fault
from game.master.director.repertoire import FORGED, WONDER, Repertoire
from game.master.director.stagecraft import Stagecraft
from game.master.forge.forge import Forge, Forged, Order
from game.master.proving import Setting
from ttc_lib import BadReply, Model, ToolError, ToolManager
from ttc_lib.errors import is_the_answers_fault

TRIES = 2  # calls for one act
ACTS_A_TURN = 2  # by the agent loop, unasked
FAST = 30.0  # tokens a second, reading included, from which a large model gets the agent loop
HARSHEST_WONDER = 25.0  # the worth of what it may take from one soul
WISHER = "the Game Master"


@dataclass(frozen=True)
class Attempt:
    """One act that the model chose, and what came of it."""

    brief: Brief
    offered: tuple[str, ...]
    choice: Choice | None
    forged: Forged | None
    result: str
    done: bool


class Turns:
    def __init__(self, tools: ToolManager, assets: Path, repertoire: Repertoire, stage: Stagecraft) -> None:
        self.on_attempt: list[Callable[[Attempt], None]] = []  # called on the worker
        self._tools, self._assets, self._repertoire, self._stage = tools, assets, repertoire, stage
        self._asker = Asker(tools, repertoire)
        self._fast: Model | None = None
        self._forge: Forge | None = None

    def close(self) -> None:
        if self._forge:
            self._forge.close()

    def take(self, errand: Errand, model: Model, brief: Brief, anew: Callable[[], Brief]) -> Attempt | None:
        """The last attempt, if the model made one. `anew` is run on the world's thread."""
        if self._fast is model:
            return self._converse(errand, brief, anew)
        offered, attempt = forms.offered(self._repertoire, brief), None
        for _ in range(TRIES if offered else 0):
            names, choice = tuple(form.act.name for form in offered), None
            try:
                reply = self._asker.ask(model, brief, offered, errand.cancel)
                if model.large and reply.reply_tokens >= FAST * reply.seconds:
                    self._fast = model
                choice = self._asker.read(brief, offered[names.index(reply.data["act"])], reply.data)
                attempt = self._attempt(errand, brief, anew, names, choice)
            except BadReply as error:
                attempt = self._tell(Attempt(brief, names, None, None, str(error), False))
            # A small model would only repeat itself, so what was refused is not offered again.
            offered = [form for form in offered if not choice or form is not choice.form]
            if attempt.done or brief.instruction or not offered:
                break
        return attempt

    def mend(self, errand: Errand, artifact: Entity, fault: Fault | None, setting: Setting) -> Forged:
        """Write its tool anew. Raises ToolError unless that survives the very use that failed."""
        assert artifact.binding
        base, problem = (
            self._tools.get_tool(artifact.binding.tool, artifact.binding.version),
            artifact.binding.aside,
        )
        wish = f"the same, mended so that it never fails with this error: {problem[:120]}"
        forged = self._grant(Order(wish, setting, errand.cancel, base=base, base_wish=artifact.description))
        if forged.tool.source == base.source or (fault and fault.replay(self._tools, forged.tool)):
            raise ToolError(f"The new tool for {artifact.name} fails as the old one did.")
        return forged

    def _converse(self, errand: Errand, brief: Brief, anew: Callable[[], Brief]) -> Attempt | None:
        attempts: list[Attempt] = []
        names: list[str] = []

        def offer(latest: str) -> list[forms.Form]:
            spent = not brief.instruction and sum(each.done for each in attempts) >= ACTS_A_TURN
            now = errand.on_world(anew) if latest else brief
            offered = [] if spent else forms.offered(self._repertoire, now, always=INVENTS)
            names[:] = [form.act.name for form in offered]
            return offered

        def carry_out(choice: Choice) -> str:
            attempts.append(self._attempt(errand, brief, anew, tuple(names), choice))
            if not attempts[-1].done:
                raise ToolError(attempts[-1].result)
            return attempts[-1].result

        try:
            self._asker.converse(brief, offer, carry_out, errand.cancel)
        except ToolError:
            if not any(each.done for each in attempts):  # or it would be taken up again, and done twice
                raise
        if done := [each for each in attempts if each.done]:
            return replace(done[-1], result=" ".join(each.result for each in done))
        return attempts[-1] if attempts else None

    def _attempt(
        self,
        errand: Errand,
        brief: Brief,
        anew: Callable[[], Brief],
        offered: tuple[str, ...],
        choice: Choice,
    ) -> Attempt:
        forged = None
        try:
            forged = self._forged(errand, brief, choice)
            result = errand.on_world(lambda: self._perform(brief, anew(), choice, forged))
        except (Refusal, ToolError) as error:
            if isinstance(error, ToolError) and not is_the_answers_fault(error):
                raise
            return self._tell(Attempt(brief, offered, choice, forged, str(error), False))
        self._asker.remember(choice)
        if forged and choice.form.act.name == INVENTS:
            self._repertoire.keep_wonder(choice.args["power"], forged)
        return self._tell(Attempt(brief, offered, choice, forged, result, True))

    def _perform(self, then: Brief, now: Brief, choice: Choice, forged: Forged | None) -> str:
        """On the world's thread. A slow model has thought for up to a minute, and play has gone on."""
        act = choice.form.act.name
        if not now.instruction and now.digest.player.place != then.digest.player.place:
            raise Refusal("The player has gone elsewhere.")
        now = replace(now, met=now.met | (then.met & {"trouble"}))  # help is welcome even when it is late
        if why_not := forms.hindrance(self._repertoire, now, act):
            raise Refusal(why_not)
        if forged and (act == INVENTS or WONDER in choice.args):
            _check_gentle(forged, now)
        return self._stage.perform(now, choice, forged)

    def _forged(self, errand: Errand, brief: Brief, choice: Choice) -> Forged | None:
        if WONDER in choice.args:
            return self._repertoire.wonders[choice.args[WONDER]]
        if not (wanted := [choice.args[key] for key in FORGED & choice.args.keys()]):
            return None
        order = Order(wanted[0], brief.setting, errand.cancel)
        if "wished" in choice.args:
            artifact = errand.on_world(partial(self._stage.artifact, choice.args["wished"]))
            assert artifact.binding
            base = self._tools.get_tool(artifact.binding.tool, artifact.binding.version)
            order = replace(order, base=base, base_wish=artifact.description)
        return self._grant(order)

    def _grant(self, order: Order) -> Forged:
        self._forge = self._forge or Forge(self._tools, self._assets)
        return self._forge.grant(replace(order, priority=PRIORITY, wisher=WISHER))

    def _tell(self, attempt: Attempt) -> Attempt:
        for listener in self.on_attempt:
            listener(attempt)
        return attempt


def _check_gentle(forged: Forged, brief: Brief) -> None:
    """A wonder is cast at a player who did not ask for it."""
    effects, weights = forged.proof.effects, brief.setting.stats
    changes = [e for e in effects if e.what == "stat" and e.who != "user" and e.name in weights]
    harm = sum(max(0.0, -e.amount * weights[e.name].weight) for e in changes)
    walls = {name for name, terrain in brief.setting.terrains.items() if terrain.solid}
    spoils = any(e.what == "removes" or (e.what == "tile" and e.name in walls) for e in effects)
    if spoils or harm > HARSHEST_WONDER * ("calm" in brief.met):
        raise Refusal("That wonder would do too much harm.")
    if all(e.who == "user" for e in effects):
        raise Refusal("That wonder would do nothing for anyone else.")
