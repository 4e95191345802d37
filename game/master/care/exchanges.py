"""The latest requests to the model, whoever made them, for the debug panel."""

import inspect
import itertools
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from game.protocol.waking import Exchange

KEPT = 100
LONGEST = 40_000  # characters of a prompt or a reply
NOTES = 12
_HEADINGS = {
    "trial": "Tried:\n",
    "proved": "Its trials showed: ",
    "rejected": "Rejected: ",
    "stored": "Stored: ",
}


@dataclass(eq=False)
class Record:
    """One thread writes it, and any may read it."""

    number: int
    caller: str
    model: str
    retrieved: str
    state: Literal["running", "answered", "failed", "cancelled"] = "running"
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None
    gist: str = ""
    prompt: str = ""
    reply: str = ""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    verdict: str = ""
    trial: tuple[str, ...] = ()

    def ask(self, messages: list[dict[str, str]]) -> None:
        question = next((m["content"] for m in reversed(messages) if m["role"] == "user"), "")
        self.gist = " ".join(question[:400].split())[:120]
        self.prompt = "\n\n".join(f"[{m['role']}]\n{m['content']}" for m in messages)[-LONGEST:]

    def view(self, *, whole: bool) -> Exchange:
        seconds = round((self.ended or time.monotonic()) - self.started, 1)
        head = self.number, self.caller, self.model, self.gist, self.state, seconds
        texts = (self.prompt, self.retrieved, self.reply[:LONGEST], "\n\n".join(self.trial)) if whole else ()
        return Exchange(*head, self.prompt_tokens, self.reply_tokens, self.verdict[:400], *texts)


class _Errand(threading.local):
    """A worker retrieves, asks and tries in turn, so its thread is what ties the three together."""

    retrieved = ""
    record: Record | None = None


class Exchanges:
    def __init__(self) -> None:
        self._records: deque[Record] = deque(maxlen=KEPT)
        self._numbers = itertools.count(1)
        self._errand = _Errand()

    @property
    def own(self) -> Record | None:
        """The latest request of the calling thread."""
        return self._errand.record

    def since(self, number: int) -> list[Record]:
        return [record for record in list(self._records) if record.number > number]

    def begin(self, model: str) -> Record:
        record = self._errand.record = Record(next(self._numbers), _caller(), model, self._errand.retrieved)
        self._records.append(record)
        return record

    def note(self, kind: str, text: str) -> None:
        if kind == "retrieved":
            self._errand.retrieved = text[:LONGEST]
        elif (record := self.own) and kind in _HEADINGS:
            line = (_HEADINGS[kind] + text)[: LONGEST // NOTES]
            if line not in record.trial:
                record.trial = (*record.trial, line)[-NOTES:]
            if kind in ("rejected", "stored"):
                record.verdict = line


def _caller() -> str:
    """The outermost module of the Game Master on the stack, as a log names the module that wrote a line."""
    name, frame = "game", inspect.currentframe()
    while frame:
        if (module := frame.f_globals.get("__name__", "")).startswith("game.master."):
            name = module.split(".")[2]
        frame = frame.f_back
    return name
