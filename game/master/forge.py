"""From the words of a wish to a tool that has passed its trials. It runs off the world's thread."""

import itertools
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from game.engine.records import Proof
from game.master import appraisal, naming, words, writing
from game.master.claims import Deeds
from game.master.examples import Example, Examples
from game.master.judge import Candidate, Judge, Mended
from game.master.prompting import Messages, Texts
from game.master.proving import SCENES, ProvingGround, Setting, Trial
from game.master.shortening import is_copy
from game.master.triggers import When
from ttc_lib import BadReply, Cancelled, Failure, ModelError, Prompt, Tool, ToolError, ToolManager

TAGS = ["wished"]
MATCHES = 3
ANSWER_TOKENS = 100
PRIORITY = 10  # a player's wish comes before all other work of the model


@dataclass(frozen=True)
class Order:
    wish: str
    setting: Setting
    cancel: threading.Event
    on_event: Callable[[str, str], None] = lambda kind, text: None
    base: Tool | None = None  # to be reforged
    base_wish: str = ""  # the wish that made it
    again: int = 0  # how often what was made for this wish has been turned down
    priority: int = PRIORITY
    wisher: str = ""  # a name for the codex

    def report_prompt(self, messages: Sequence[Mapping[str, str]]) -> None:
        self.on_event("prompt", "\n\n".join(message["content"] for message in messages))


@dataclass(frozen=True)
class Forged:
    tool: Tool
    name: str
    emoji: str
    proof: Proof
    power: float
    trial: Trial
    when: When | None = None  # if given, the artifact is a law that its player holds


class Forge:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        self._tools, self._texts = tools, Texts(assets / "prompts")
        self._pictures = words.pictures(assets / "words.toml")
        self._ground = ProvingGround(tools)
        self._examples = Examples(tools, self._ground, self._texts)

    def close(self) -> None:
        self._ground.close()

    def warm_up(self, setting: Setting, cancel: threading.Event) -> None:
        """Open the search index, and have a local model read the long prompt that never changes."""
        order = Order("a wand", setting, cancel)
        self._examples.nearest(order.wish, setting)
        if self._tools.model and self._tools.model.name.startswith(("builtin", "ollama")):
            self._claimed(order, Deeds(self._texts, setting), [])

    def grant(self, order: Order) -> Forged:
        """Raises ToolError, with a reason for the player, if the wish cannot be granted."""
        deeds = Deeds(self._texts, order.setting)
        judge = Judge(self._tools, self._ground, order.setting, deeds, partial(self._claimed, order, deeds))
        nearest = self._examples.nearest(order.wish, order.setting)
        chosen = self._written(order, judge, writing.most_alike(nearest, deeds, judge.claimed))
        tool = self._labelled(chosen.tool, order.setting)
        name, emoji = self._named(order)
        effects = appraisal.greatest(chosen.trials)
        proof = appraisal.proof(tool.how, effects, order.setting)
        power = appraisal.power(effects, order.setting)
        return Forged(tool, name, emoji, proof, power, chosen.trials[0])

    def matches(self, wish: str, setting: Setting) -> list[Forged]:
        """The powers that come nearest to a wish, with no model. There are none if nothing is near."""
        near = {match.name for match in self._tools.search(wish, MATCHES, ["powers"]) if match.score > 0.3}
        found = {}
        for example in self._examples.nearest(wish, setting):
            if example.tool.name in near and example.tool.name not in found:
                tool = self._tools.get_tool(example.tool.name)
                trials = [self._ground.run(tool, setting, scene) for scene in SCENES]
                effects = appraisal.greatest(trials)
                name, emoji = naming.read({"name": tool.name.replace("_", " ").title()}, wish, self._pictures)
                proof, power = appraisal.proof("reused", effects, setting), appraisal.power(effects, setting)
                found[tool.name] = Forged(tool, name, emoji, proof, power, trials[0])
        return list(found.values())

    def _claimed(self, order: Order, deeds: Deeds, besides: list[str]) -> list[str]:
        question = deeds.question(order.wish, self._examples.all(order.setting))
        return deeds.read(self._ask(order, question, deeds.schema(besides)))

    def _written(self, order: Order, judge: Judge, examples: list[Example]) -> Candidate:
        tools = self._tools

        def prompt(failures: Sequence[Failure]) -> Prompt:
            asked = writing.prompt(self._texts, order.wish, judge.claimed, examples, order.setting, failures)
            order.report_prompt(asked.messages)
            return asked

        try:
            tool = tools.create_tool(
                None,
                order.wish,
                trial=judge.try_out,
                prompt=prompt,
                reuse=False,
                attempts=writing.ATTEMPTS,
                tags=TAGS,
                on_event=order.on_event,
                cancel=order.cancel,
                priority=order.priority,
            )
        except (Cancelled, ModelError):
            raise
        except (ToolError, Mended):
            best = judge.best()
            numbered = (f"{best.tool.name[:50]}_{number}" for number in itertools.count(2))
            name = next(name for name in itertools.chain([best.tool.name], numbered) if name not in tools)
            return replace(
                best, tool=tools.add_tool(best.tool.source, order.wish, name=name, tags=TAGS, how="written")
            )
        return replace(judge.best(), tool=tool)

    def _labelled(self, tool: Tool, setting: Setting) -> Tool:
        """A model that only copied an example has reused it, and is not credited with writing it."""
        if any(is_copy(tool, example.tool) for example in self._examples.all(setting)):
            return self._tools.add_tool(
                tool.source, tool.description, name=tool.name, tags=TAGS, how="reused"
            )
        return tool

    def _named(self, order: Order) -> tuple[str, str]:
        answer = {}
        with suppress(BadReply):  # a working tool is not thrown away for want of a name
            answer = self._ask(order, naming.question(self._texts, order.wish), naming.SCHEMA)
        return naming.read(answer, order.wish, self._pictures)

    def _ask(self, order: Order, question: Messages, schema: dict[str, Any]) -> Any:
        if (model := self._tools.model) is None:
            raise ToolError("There is no Game Master yet.")
        order.report_prompt(question)
        return model.chat(
            question, schema=schema, max_tokens=ANSWER_TOKENS, cancel=order.cancel, priority=order.priority
        ).data
