"""Having the model write a tool for a new world, and trying it against the deeds that it was asked for."""

import ast
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template
from typing import Any

from game.engine.records import Effect, Proof
from game.master.creating.job import PRIORITY, Job
from game.master.creating.palette import Deed, Palette
from game.master.forge import appraisal
from game.master.forge.forge import Forge, Order
from game.master.forge.shortening import shortened
from game.master.genesis import MASTERS_TAG, READY_MADE
from game.master.prompting import conversation
from game.master.proving import SCENES, ProvingGround, Trial
from game.master.well.gifts import trigger_of
from ttc_lib import Failure, Prompt, Tool, ToolError, ToolManager
from ttc_lib.errors import is_the_answers_fault
from ttc_lib.syntax import tree_of

TAGS = [MASTERS_TAG]
ATTEMPTS = 2, 5  # of a small model, and of a large one, which is also told its mistakes
TOKENS = 140, 400
WARMTH = 0.7
LEEWAY = 2  # an amount may be this many times more, or less, than was asked
HARMLESS = ("shows", "speaks", "tells")


@dataclass(frozen=True)
class Power:
    """A tool that has been tried, with the arguments to bind."""

    tool: Tool
    description: str
    proof: Proof
    strength: float
    args: dict[str, Any] = field(default_factory=dict)
    note: str = ""  # why it is ready-made
    when: dict[str, Any] | None = None  # the trigger, if it is a law


class Smith:
    def __init__(self, tools: ToolManager, palette: Palette, assets: Path) -> None:
        self._tools, self._palette = tools, palette
        self._ground, self._forge = ProvingGround(tools), Forge(tools, assets)

    def close(self) -> None:
        self._ground.close()
        self._forge.close()

    def grant(self, wish: str, job: Job) -> Power | None:
        """A power of the model's own invention, forged as a wish is. None if nothing passes its trials."""
        order = Order(
            wish, job.setting, job.cancel, job.on_event, priority=PRIORITY, wisher="the Game Master"
        )
        try:
            forged = self._forge.grant(order)
        except ToolError as error:
            _raise_unless_a_verdict(error)
            return None
        when = trigger_of(forged, job.setting.spendable_stats())
        return Power(forged.tool, wish, forged.proof, forged.power, when=when)

    def make(self, title: str, deeds: Sequence[str], job: Job, **words: str) -> Power:
        """A tool that does these deeds, or else the ready-made power for the first. `words` fill tasks."""
        wanted = [self._palette.deeds[name] for name in deeds]
        tasks = [Template(deed.task).substitute(words) for deed in wanted]
        note = "No model wrote it."
        try:
            if job.model:
                tool = self._written(self._free_name(title), wanted, tasks, job)
                return self._appraised(tool, tool.description, job)
        except ToolError as error:
            _raise_unless_a_verdict(error)
            note = str(error)
        tool = self._tools.get_tool(wanted[0].tool)
        bound = replace(tool, source=shortened(tool, wanted[0].args), how=READY_MADE)
        power = self._appraised(bound, tool.description, job)
        return replace(power, tool=tool, args=wanted[0].args, note=note)

    def _written(self, name: str, wanted: list[Deed], tasks: list[str], job: Job) -> Tool:
        assert job.model
        large, texts = job.model.large, self._palette.writing
        shown = [(_numbered(each["steps"]), _fenced(each["source"])) for each in texts["examples"]]
        question = _numbered(list(map(_sentence, tasks)))
        aims = any(effect[0] == "target" for deed in wanted for effect in deed.effects)
        heading = f"```python\ndef {name}(world: World, user: Entity{', target: Entity' * aims}) -> str:\n"

        def prompt(failures: Sequence[Failure]) -> Prompt:
            messages = conversation(texts["system"], shown, question)
            if failures and large:
                repair = Template(texts["repair"]).substitute(reason=failures[-1].reason)
                tried = question, _fenced(failures[-1].source)
                messages = conversation(texts["system"], [*shown, tried], repair)
            return Prompt(
                messages, heading, TOKENS[large], WARMTH * bool(failures), ["\n```"], keep=1 + 2 * len(shown)
            )

        tool = self._tools.create_tool(
            name,
            _sentence(", and ".join(tasks)),
            trial=lambda candidate: _judge(self._trials(candidate, job), wanted),
            prompt=prompt,
            reuse=False,
            attempts=ATTEMPTS[large],
            tags=TAGS,
            on_event=job.on_event,
            cancel=job.cancel,
            priority=PRIORITY,
        )
        known = [each["source"] for each in texts["examples"]]
        known += [shortened(power, {}) for power in self._tools.list_tools(["powers"])]
        if _outline(tool.source) in map(_outline, known):
            self._tools.delete_tool(name)  # or the codex would show a version that is labelled written
            return self._tools.add_tool(tool.source, tool.description, name=name, tags=TAGS, how="reused")
        return tool

    def _trials(self, tool: Tool, job: Job) -> list[Trial]:
        return [self._ground.run(tool, job.setting, scene) for scene in SCENES]

    def _appraised(self, tool: Tool, description: str, job: Job) -> Power:
        effects = appraisal.greatest(self._trials(tool, job))
        proof = appraisal.proof(tool.how, effects, job.setting)
        return Power(tool, description, proof, appraisal.power(effects, job.setting))

    def _free_name(self, title: str) -> str:
        """Two words at least, so that it hides no name of Python's or of the API."""
        words = re.findall(r"[a-z]+", title.lower().replace("'", ""))[:4]
        name = stem = "_".join(words if len(words) > 1 else ["use", *words, "power"][: 3 - len(words)])
        number = 1
        while name in self._tools:
            number += 1
            name = f"{stem}_{number}"
        return name


def _raise_unless_a_verdict(error: ToolError) -> None:
    """A model that is down has not failed its trials, and will be asked again."""
    if not is_the_answers_fault(error):
        raise error


def _judge(trials: list[Trial], wanted: list[Deed]) -> None:
    """Raise unless the trials show every deed, at about its size, and nothing else."""
    for trial in trials:
        if not trial.outcome.success:
            raise ToolError(f"It did not work in {trial.scene.name}: {trial.outcome.message}")
    unexplained = [effect for effect in appraisal.greatest(trials) if effect.what not in HARMLESS]
    for step, deed in enumerate(wanted, 1):
        for asked in deed.effects:
            seen = next((effect for effect in unexplained if _is(effect, *asked)), None)
            if seen is None or (deed.gap and deed.gap * _widening(trials[0]) <= 0):
                raise ToolError(f"It does not do step {step}.")
            unexplained.remove(seen)
    for effect in unexplained:
        raise ToolError(
            f"It does more than was asked: {effect.who} {effect.what} {effect.name}".strip() + "."
        )


def _is(effect: Effect, who: str, what: str, stat: str, timing: str, amount: float) -> bool:
    alike = (effect.who, effect.what, effect.timing) == (who, what, timing) and stat in ("", effect.name)
    return alike and (not amount or 1 / LEEWAY <= effect.amount / amount <= LEEWAY)


def _widening(trial: Trial) -> float:
    """By how much the target ends up farther from the user."""
    before, after = (
        math.dist(*((float(moment[role]["x"]), float(moment[role]["y"])) for role in ("user", "target")))
        for moment in (trial.moments["before"], trial.moments["after"])
    )
    return after - before


def _outline(source: str) -> list[str]:
    """What two tools share if they differ only in numbers, texts, the stats they name and their order."""
    module = tree_of(source)
    for node in ast.walk(module):
        if isinstance(node, ast.Constant):
            node.value = 0
    body = [step for each in module.body if isinstance(each, ast.FunctionDef) for step in each.body]
    return sorted(ast.dump(step) for step in body if not isinstance(step, ast.Return))


def _numbered(steps: list[str]) -> str:
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _fenced(source: str) -> str:
    return f"```python\n{source}\n```"
