"""Having the model choose an act: in one short call, or by the agent loop. All of this runs on a worker."""

import json
import random
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from string import Template
from typing import Any

from game.master.director import sites
from game.master.director.briefing import Brief
from game.master.director.forms import LONGEST_TEXT, PICTURED, Form
from game.master.director.repertoire import FORGED, Example, Repertoire
from game.master.likeness import Likeness
from game.master.lines import one_line
from game.master.names import bare
from game.master.prompting import Messages, conversation, object_schema
from ttc_lib import TOOL_CREATION, Agent, BadReply, Model, Reply, Tool, ToolCall, ToolError, ToolManager

PRIORITY = 5  # below a wish, and above talk
ANSWER_TOKENS = 220
TEMPERATURE = 0.7
COPIED = 0.8  # text this like an example's is not the model's own
SAME_POWER = 0.85  # "heals the target" and "slows the target" fall short of it
REMEMBERED = 20  # powers, and sentences
LONGEST_EMOJI = 8  # characters
STEPS = 6  # of the agent loop
INVENTS = "work_wonder"  # the act that `tool_creation` stands for
WORDS = {"type": "string", "maxLength": LONGEST_TEXT}


@dataclass(frozen=True)
class Choice:
    form: Form
    args: dict[str, Any]
    because: str = ""
    words: str = ""


class Asker:
    def __init__(self, tools: ToolManager, repertoire: Repertoire) -> None:
        self._tools, self._repertoire, self._texts = tools, repertoire, repertoire.texts
        self._likeness = Likeness(tools)
        self._powers: deque[str] = deque(maxlen=REMEMBERED)
        self._said: deque[str] = deque(maxlen=REMEMBERED)

    def remember(self, choice: Choice) -> None:
        """What was done and said is not to come again soon."""
        self._powers.extend(_deeds(choice.args))
        self._said.append(choice.words)

    def ask(self, model: Model, brief: Brief, forms: list[Form], cancel: threading.Event) -> Reply:
        """One call, held to a schema. The example of the nearest act stands nearest to the question."""
        shapes = [
            object_schema(**_because(brief), act={"const": form.act.name}, **_words(brief), **form.fields)
            for form in forms
        ]
        return model.chat(
            self._messages(brief, forms, listed=model.large),
            schema={"type": "object", "anyOf": shapes},
            max_tokens=ANSWER_TOKENS,
            temperature=0.0 if brief.instruction else TEMPERATURE,
            cancel=cancel,
            priority=PRIORITY,
        )

    def read(self, brief: Brief, form: Form, answer: dict[str, Any]) -> Choice:
        """Raises BadReply if the act is only an example's, or has the name or the power of an earlier one."""
        args, words = form.read(answer), one_line(answer.get("words"))
        shown = [
            each for terms in map(self._repertoire.terms, self._texts["acts"]) for each in terms.examples
        ]
        stale = [act.name for act in brief.acts] + [each.answer.get("name", "") for each in shown]
        name = str(args.get("name", ""))
        if name and not brief.instruction and _is_among(name, stale):
            raise BadReply(f"The name {name} has been used. Think of another.")
        if not brief.instruction and any(
            args[key] == each.answer.get(key) for key in args.keys() & FORGED for each in shown
        ):
            raise BadReply("That power is an example's. Think of another.")
        if not brief.instruction and any(_is_among(deed, self._powers, SAME_POWER) for deed in _deeds(args)):
            raise BadReply("That power has been seen lately. Think of another.")
        if len(words) >= LONGEST_TEXT or _is_among(words, [*self._said, *(each.words for each in shown)]):
            words = ""
        if name and self._repertoire.terms(form.act.name).names_artifact:
            args["name"] = bare(name)
        for key in args.keys() & PICTURED:
            if key == "color" or not _is_emoji(args[key]):
                pictures = self._repertoire.pictures[PICTURED[key]]
                args[key] = pictures[self._likeness.nearest(args[key], pictures)]
        because = answer.get("because")
        return Choice(form, args, because if because in brief.digest.facts else "", words)

    def converse(
        self,
        brief: Brief,
        offer: Callable[[str], list[Form]],
        carry_out: Callable[[Choice], str],
        cancel: threading.Event,
    ) -> str:
        """The agent loop, in which the model sees what came of each act. Returns its last word."""
        forms: dict[str, Form] = {}

        def tools_for(latest: str) -> list[Tool]:
            forms.clear()
            forms.update({form.act.name: form for form in offer(latest)})
            return [_as_tool(form, brief) for form in forms.values() if form.act.name != INVENTS]

        def serve(call: ToolCall) -> str:
            name, answer = call.name, call.arguments
            if name == TOOL_CREATION.name:
                title = one_line(answer.get("new_tool_name")).replace("_", " ").title()
                name, answer = INVENTS, {"name": title, "power": answer.get("new_tool_description")}
            if name not in forms:
                raise ToolError(f"{call.name} cannot be used now. Use a listed tool, or answer.")
            try:
                choice = self.read(brief, forms[name], answer)
            except BadReply as error:  # the loop would take it for a fault of the model's, and end
                raise ToolError(str(error)) from None
            return carry_out(choice)

        agent = Agent(self._tools, max_steps=STEPS, system=self._texts["agent"], offer=tools_for, serve=serve)
        return agent.run(self._question(brief), cancel=cancel, priority=PRIORITY).answer or ""

    def _messages(self, brief: Brief, forms: list[Form], *, listed: bool) -> Messages:
        """A small model learns an act from its example alone, so it is spared the descriptions."""
        described = (f.act for f in forms if listed or not self._repertoire.terms(f.act.name).examples)
        role = self._texts["obeys" if brief.instruction else "directs"].strip()
        system = "\n".join([role, *(f"{act.name}: {act.description}" for act in described)])
        exchanges = []
        for form in reversed(forms):
            examples = self._repertoire.terms(form.act.name).examples
            if brief.instruction:
                exchanges += [_obeyed(form, each) for each in examples if each.asked]
            elif fitting := [each for each in examples if each.because]:
                exchanges.append(self._directed(form, random.choice(fitting)))
        return conversation(system, exchanges, self._question(brief))

    def _question(self, brief: Brief) -> str:
        return brief.instruction or self._scene(brief.digest.facts, brief.digest.mood)

    def _scene(self, facts: tuple[str, ...], mood: str) -> str:
        scene = Template(self._texts["scene"])
        return scene.substitute(facts="\n".join(facts), mood=self._texts["moods"][mood]).strip()

    def _directed(self, form: Form, example: Example) -> tuple[str, str]:
        answer = {"because": example.because, "act": form.act.name, "words": example.words}
        return self._scene((example.because,), example.mood), json.dumps(answer | _filled(form, example))


def _obeyed(form: Form, example: Example) -> tuple[str, str]:
    return example.asked, json.dumps({"act": form.act.name} | _filled(form, example))


def _filled(form: Form, example: Example) -> dict[str, str]:
    return {name: example.answer.get(name, sites.HERE) for name in form.fields}


def _because(brief: Brief) -> dict[str, Any]:
    """Having said what it answers, a small model keeps to it."""
    return {} if brief.instruction else {"because": {"type": "string", "enum": list(brief.digest.facts)}}


def _words(brief: Brief) -> dict[str, Any]:
    return {} if brief.instruction else {"words": WORDS}


def _as_tool(form: Form, brief: Brief) -> Tool:
    return replace(form.act, parameters=object_schema(**_because(brief), words=WORDS, **form.fields))


def _deeds(args: dict[str, Any]) -> list[str]:
    """What each power does: a bell that heals is no news after a wand that heals."""
    return [args[key].split(" that ", 1)[-1] for key in FORGED & args.keys()]


def _is_emoji(text: str) -> bool:
    return len(text) <= LONGEST_EMOJI and not any(letter.isascii() or letter.isalpha() for letter in text)


def _is_among(text: str, others: Iterable[str], alike: float = COPIED) -> bool:
    return any(SequenceMatcher(a=text.lower(), b=other.lower()).ratio() > alike for other in others if other)
