"""Watching over one model: each request is recorded, metered and timed, and tells how the model is."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from game.master.budget import Budget, OverBudget, is_metered
from game.master.exchanges import Exchanges, Record
from ttc_lib import BadReply, BuiltinModel, Cancelled, Model, ModelError, Watcher
from ttc_lib.models.base import Piece, Request
from ttc_lib.models.fitting import PromptTooLong, estimate_tokens
from ttc_lib.models.waiting import ModelTimeout, watched

SILENCE = 45.0  # seconds without a word that make a stall
READS_A_SECOND = 20  # tokens of a prompt, on a slow machine
LONGEST_READ = 195.0  # seconds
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
        turned_away, spoke = False, time.monotonic()
        try:
            with closing(watched(model.stream(request), cancel, deadline, patience)) as pieces:
                for piece in _recorded(pieces, record):
                    self._check_in_service()
                    if built_in or piece != Piece():
                        spoke = time.monotonic()
                    elif time.monotonic() - spoke > patience[0]:  # the line is kept open, and nothing comes
                        raise ModelTimeout(f"The model has said nothing for {patience[0]:.0f} seconds.")
                    yield piece
        except ModelError as error:
            turned_away = not (record.reply or isinstance(error, ModelTimeout))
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


def _recorded(pieces: Iterator[Piece], record: Record) -> Iterator[Piece]:
    """Tokens are estimated as they come, until the endpoint gives its own count at the end."""
    for piece in pieces:
        text = piece.text.encode(errors="replace").decode()
        record.reply += text
        record.prompt_tokens = piece.prompt_tokens or record.prompt_tokens
        record.reply_tokens = piece.reply_tokens or record.reply_tokens + estimate_tokens(text)
        yield piece
