"""Watching over one model: each request is recorded, metered and timed, and tells how the model is."""

import math
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from game.master.care.budget import Budget, OverBudget, is_metered
from game.master.care.exchanges import Exchanges, Record
from ttc_lib import BadReply, BuiltinModel, Cancelled, Model, ModelError, Watcher
from ttc_lib.models.base import Busy, Piece, Request
from ttc_lib.models.fitting import PromptTooLong, estimate_tokens
from ttc_lib.models.waiting import ModelTimeout, watched

SILENCE = 45.0  # seconds without a word that make a stall
READS_A_SECOND = 20  # tokens of a prompt, on a slow machine
LONGEST_READ = 195.0  # seconds
WRITES_A_SECOND = 1.0  # tokens: an answer that falls SILENCE behind this pace has stalled too
LETTERS_A_TOKEN = 8  # no answer that keeps to its max_tokens has more
QUOTE = 24  # letters that show an error to be quoting the prompt
RUBBISH = 3  # answers in a row that are not what was asked for


class Vigil(Watcher):
    def __init__(self, exchanges: Exchanges, budget: Budget | None) -> None:
        self.down = ""
        """Why the model cannot be used, until it has answered again."""
        self._exchanges, self._budget = exchanges, budget
        self._running: list[Record] = []
        self._rubbish = 0
        self._retired = False

    @property
    def working_for(self) -> str:
        """The caller of the request that is running, if one is."""
        return next((record.caller for record in self._running[:1]), "")

    @property
    def raving(self) -> bool:
        return self._rubbish >= RUBBISH

    def retire(self) -> None:
        """Refuse whoever still holds the model, or a chat of theirs would start it again."""
        self._retired = True

    def note(self, kind: str, text: str) -> None:
        self._exchanges.note(kind, text)

    @contextmanager
    def chat(self, model: Model) -> Iterator[None]:
        self._check_in_service()
        record = self._exchanges.begin(model.name)
        self._running.append(record)
        try:
            yield
        except BaseException as error:
            record.state = "cancelled" if isinstance(error, Cancelled) else "failed"
            record.verdict = str(error)
            self._judge(error)
            raise
        else:
            record.state, self.down, self._rubbish = "answered", "", 0
        finally:
            record.ended = time.monotonic()
            self._running.remove(record)

    def stream(
        self, model: Model, request: Request, cancel: threading.Event | None, deadline: float
    ) -> Generator[Piece]:
        record = self._exchanges.own
        assert record, "a request is sent within a chat"
        record.ask(request.messages)
        record.prompt_tokens = sum(estimate_tokens(message["content"]) for message in request.messages)
        budget = self._budget if is_metered(model) else None
        reserved = record.prompt_tokens + request.max_tokens
        if budget:
            budget.reserve(reserved)
        # Only the built-in runner shows its progress as it reads, and one that is down has had its time.
        built_in = isinstance(model, BuiltinModel)
        reading = 0 if self.down or built_in else record.prompt_tokens / READS_A_SECOND
        patience = SILENCE + min(reading, LONGEST_READ), SILENCE
        turned_away = False
        try:
            with closing(watched(model.stream(request), cancel, deadline, patience)) as pieces:
                for piece in _paced(_recorded(pieces, record), math.inf if built_in else patience[0]):
                    self._check_in_service()
                    yield piece
                    if len(record.reply) > LETTERS_A_TOKEN * request.max_tokens:  # it ignores the limit
                        yield Piece(finish="length")
                        return
        except ModelError as error:
            turned_away = not (record.reply or isinstance(error, ModelTimeout))
            error.args = (_without_quotes(str(error), record.prompt),)
            if isinstance(error, Busy) and (error.wait or 0) > SILENCE:
                raise ModelError(str(error)) from None  # or the chat would wait that long
            raise
        finally:
            if budget:  # what was cancelled, or left unanswered, may be charged for all the same
                budget.settle(reserved, 0 if turned_away else record.prompt_tokens + record.reply_tokens)

    def _check_in_service(self) -> None:
        if self._retired:
            raise ModelError("The Game Master was put to sleep, or given another model.")

    def _judge(self, error: BaseException) -> None:
        if isinstance(error, BadReply):
            self.down, self._rubbish = "", self._rubbish + 1
        elif isinstance(error, ModelError) and not isinstance(error, OverBudget | PromptTooLong):
            self.down = str(error)


def _paced(pieces: Iterator[Piece], patience: float) -> Iterator[Piece]:
    """Raises ModelTimeout if the line is kept open while nothing comes, or next to nothing."""
    due, begun = time.monotonic() + patience, False
    for piece in pieces:
        if piece.text and not begun:
            due, begun = time.monotonic() + SILENCE, True
        if piece.text:
            due = min(due + estimate_tokens(piece.text) / WRITES_A_SECOND, time.monotonic() + SILENCE)
        if time.monotonic() > due and not piece.finish:
            slow = "The model writes too slowly to be of use. Choose a smaller one."
            raise ModelTimeout(slow if begun else f"The model has said nothing for {patience:.0f} seconds.")
        yield piece


def _without_quotes(error: str, prompt: str) -> str:
    """Every player is told why a model fails, and an endpoint may quote the prompt that it refuses."""
    quoted = (at for at in range(len(error) - QUOTE + 1) if error[at : at + QUOTE] in prompt)
    return next((f"{error[:at]}…" for at in quoted), error)


def _recorded(pieces: Iterator[Piece], record: Record) -> Iterator[Piece]:
    """Tokens are estimated as they come, until the endpoint gives its own count at the end."""
    for piece in pieces:
        text = piece.text.encode(errors="replace").decode()
        record.reply += text
        record.prompt_tokens = piece.prompt_tokens or record.prompt_tokens
        record.reply_tokens = piece.reply_tokens or record.reply_tokens + estimate_tokens(text)
        yield piece
