"""Having the model write one talk, and reading what comes of it. All of this runs on a worker."""

import re
import threading
from collections import deque
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from string import Template

from game.engine import memories
from game.engine.records import Entity, Memory
from game.master.forge import naming
from game.master.lines import one_line
from game.master.prompting import Messages, Texts, conversation
from game.master.tables import read_table
from game.master.voices.recall import Recall
from ttc_lib import BadReply, Model

TURNS = range(4, 7)
LONGEST_LINE = 160  # characters: what a bubble holds
CALLS = 3  # a small model stops early, and is then handed the start of the next line
ALIKE = 0.8  # two lines this similar are one
KEPT_LINES = 300
WARMER, COLDER = 0.3, -0.35
ENDING = "Afterwards,"
_REFUSED = re.compile(r"\b(disagrees|refuses|declines|(never|no longer) agrees|agrees not)\b")
_COLDER = re.compile(rf"\b(less|dislikes|hates|angry|annoyed|quits)\b|{_REFUSED.pattern}")
_AGREED = re.compile(
    r"agrees to .*?(?:build|with) (?:the |an? )(?:new )?([a-z][a-z' -]{2,29}?)"
    r"(?:[.,!]|$| (?:with|for|in|and|to) )"
)


@dataclass(frozen=True)
class Brief:
    """All that the worker knows of the world. Records are immutable, so it may read them."""

    one: Entity
    other: Entity
    memories: tuple[Memory, ...]
    sky: str
    time: float
    starter: str
    aim: str
    work: str = ""


@dataclass
class Talk:
    brief: Brief
    memory: Memory | None = None
    question: str = ""
    lines: list[str] = field(default_factory=list)
    ending: str = ""
    warmth: float = 0.0
    plan: str = ""
    emoji: str = ""
    quits: bool = False
    intent: str = ""
    tokens: int = 0


class Playwright:
    def __init__(self, prompts: Path) -> None:
        self._texts = Texts(prompts)
        self._words = read_table(prompts / "voices.toml")
        self.starters: list[str] = self._words["starters"]
        self._examples = [(each["asked"], each["answer"]) for each in self._words["examples"]]
        self._shown = [line.partition(": ")[2] for _, answer in self._examples for line in answer.split("\n")]
        self._said: deque[str] = deque(maxlen=KEPT_LINES)

    def write(self, talk: Talk, model: Model, recall: Recall, cancel: threading.Event) -> None:
        """Fill in the talk, or raise ToolError. Either way it counts the tokens."""
        brief, used = talk.brief, model.tokens_used
        talk.memory = recall.best(brief.memories, f"{brief.starter}, {brief.other.name}", brief.time)
        talk.question = self._question(brief, talk.memory)
        try:
            self._speak(
                talk, model, conversation(self._words["system"], self._examples, talk.question), cancel
            )
            self._check_fresh(talk.lines)
            self._conclude(talk)
            if talk.plan and brief.aim == "invent":
                asked = naming.question(self._texts, f"build a {talk.plan}")
                answer = model.chat(asked, schema=naming.SCHEMA, max_tokens=60, cancel=cancel).data
                talk.emoji = naming.read(answer, talk.plan, {})[1]
        finally:
            talk.tokens = model.tokens_used - used

    def _question(self, brief: Brief, memory: Memory | None) -> str:
        one, other = brief.one, brief.other
        liking = min(memories.opinion(one, other.id), memories.opinion(other, one.id))
        bond = next(words for words, least in self._words["bonds"].items() if liking >= least)
        cast = (f"{soul.name} is {', '.join(soul.nature.traits)}." for soul in (one, other) if soul.nature)
        names = {"one": one.name, "other": other.name, "starter": brief.starter, "work": brief.work}
        rows = [
            " ".join([*cast, bond, self._words["skies"].get(brief.sky, "")]).strip(),
            f"{one.name} remembers: {memory.text}" if memory else f"About {one.name}: {one.description}",
            Template(self._words["aims"][brief.aim]).substitute(names),
        ]
        return "\n".join(rows)

    def _speak(self, talk: Talk, model: Model, messages: Messages, cancel: threading.Event) -> None:
        names = talk.brief.one.name, talk.brief.other.name
        for _ in range(CALLS):
            spoken = [f"{names[turn % 2]}: {line}" for turn, line in enumerate(talk.lines)]
            cue = f"{ENDING} {names[1]}" if len(spoken) in TURNS else f"{names[len(spoken) % 2]}:"
            start = "\n".join([*spoken, cue])
            reply = model.chat(
                messages, prefix=start, max_tokens=220, temperature=0.7, cancel=cancel, keep=len(messages) - 1
            )
            talk.lines, talk.ending = read_lines(reply.text, names)
            if len(talk.lines) in TURNS and talk.ending:
                return
        raise BadReply("The talk did not come to an end.", reply.text)

    def _check_fresh(self, lines: list[str]) -> None:
        """A stock phrase may come again; a sentence may not."""
        earlier = [*self._shown, *self._said]
        for line in lines:
            matcher = SequenceMatcher(b=line.lower())
            for old in earlier if len(line) > 24 else ():
                matcher.set_seq1(old.lower())
                if matcher.quick_ratio() > ALIKE and matcher.ratio() > ALIKE:
                    raise BadReply("The talk repeats what was said before.", line)
            earlier.append(line)
        self._said.extend(lines)

    def _conclude(self, talk: Talk) -> None:
        brief, ending = talk.brief, talk.ending.lower()
        colder = _COLDER.search(ending)
        talk.warmth = COLDER if colder else WARMER if re.search(r"\b(more|better|agrees)\b", ending) else 0.0
        talk.intent = next((tool for words, tool in self._words["intents"].items() if words in ending), "")
        talk.quits = brief.aim == "review" and bool(colder)
        if _REFUSED.search(ending):
            return
        if brief.aim == "propose" and "agrees" in ending:
            talk.plan = brief.work
        elif brief.aim == "invent":
            found = _AGREED.search(ending)
            # What they never spoke of was copied from an example.
            talk.plan = found[1] if found and found[1].split()[-1] in " ".join(talk.lines).lower() else ""


def read_lines(text: str, names: tuple[str, str]) -> tuple[list[str], str]:
    """The lines for as long as the two speak in turn, and the ending if it comes right after them."""
    lines: list[str] = []
    for row in filter(None, map(str.strip, text.split("\n"))):
        if row.startswith(ENDING):
            return lines, row
        speaker, _, words = row.partition(":")
        words = one_line(words).strip(' "')
        in_turn = bool(speaker) and speaker in names[len(lines) % 2]
        if not in_turn or not 0 < len(words) <= LONGEST_LINE or len(lines) == TURNS[-1]:
            break
        lines.append(words)
    return lines, ""
