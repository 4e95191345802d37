"""What every model does alike: take turns, fit the prompt, stream, back off, and check the reply."""

import json
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, Self

from ttc_lib.errors import BadReply, ModelError, OffSchema
from ttc_lib.models import fitting
from ttc_lib.models.fitting import Message, PromptTooLong
from ttc_lib.models.metadata import TAUGHT
from ttc_lib.models.text import continuation, joined, read_json, without_thinking
from ttc_lib.models.waiting import Turns, raise_if_cancelled, waited_for
from ttc_lib.models.watching import Watcher
from ttc_lib.tool import Schema

TIMEOUT = 600.0  # a 7B model on a laptop's CPU needs minutes for a long prompt
LARGE = 3_000_000_000  # parameters
BACK_OFF = (0.5, 1.0, 2.0, 4.0)
OnText = Callable[[str], None]


@dataclass(frozen=True)
class Reply:
    """An answer that stopped by itself. Token counts are estimates if the endpoint gives none."""

    text: str
    data: Any = None
    prompt_tokens: int = 0
    reply_tokens: int = 0
    seconds: float = 0.0
    cached_tokens: int = 0  # of the prompt, which the runner did not have to read again
    likelihood: float = 0.0  # the logarithm of the chance of a dictated answer


@dataclass(frozen=True)
class Request:
    messages: list[Message]
    schema: Schema | None
    max_tokens: int
    temperature: float
    stop: Sequence[str]
    seed: int | None
    timeout: float
    keep: int = 0
    dictated: str = ""
    extra: Mapping[str, Any] | None = None  # for the endpoint, as it stands


@dataclass(frozen=True)
class Piece:
    """A part of a streamed answer. `finish` is "stop" if the answer ended by itself."""

    text: str = ""
    finish: str | None = None
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cached_tokens: int = 0
    likelihood: float = 0.0


class Busy(ModelError):
    """The endpoint answered 429 or 5xx, and may do better in `wait` seconds."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class Model(ABC):
    """A chat model. It is thread-safe, and a subclass need only stream one request."""

    prefills = True
    """Whether the runner continues an assistant message that it is given."""
    obeys_schema = True
    """Whether the runner surely enforces a schema. If not, the prompt states it too."""
    takes_dictation = False
    """Whether the runner can be held to a given answer, and say how likely it finds that."""

    def __init__(self, name: str, *, context_tokens: int, timeout: float, concurrency: int = 1) -> None:
        self.name = self.spec = name  # a spec also says where, if the model is not in the usual place
        self.context_tokens = context_tokens
        self.timeout = timeout
        self.parameters: int | None = None  # known once it is loaded, if the runner says
        self.metadata: Mapping[str, Any] = {}  # of its GGUF file, likewise
        self.calls = 0
        self.tokens_used = 0
        self.watcher = Watcher()
        self._turns = Turns(concurrency)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def waiting(self) -> int:
        """How many requests wait for their turn."""
        return len(self._turns)

    @property
    def large(self) -> bool:
        """Whether it can use long instructions and mend its mistakes. One of unknown size is taken to."""
        return self.parameters is None or self.parameters >= LARGE

    @property
    def taught(self) -> str:
        """The system prompt that it was trained on in its sleep, if it has slept. Known once it is loaded."""
        return str(self.metadata.get(TAUGHT, ""))

    @abstractmethod
    def load(self) -> None:
        """Get ready now rather than at the first chat, or raise ModelError saying what is amiss."""

    @abstractmethod
    def close(self) -> None:
        """Free connections and processes. A later chat opens them again."""

    @abstractmethod
    def stream(self, request: Request) -> Generator[Piece]:
        """Send one request, and raise only ModelError."""

    def chat(
        self,
        messages: Sequence[Mapping[str, str]],
        *,
        schema: Schema | None = None,
        prefix: str = "",
        max_tokens: int = 512,
        temperature: float = 0.0,
        stop: Sequence[str] = (),
        seed: int | None = None,
        on_text: OnText | None = None,
        cancel: threading.Event | None = None,
        priority: int = 0,
        timeout: float | None = None,
        keep: int = 0,
        dictated: str = "",
    ) -> Reply:
        """Ask for an answer that meets `schema`, or that starts with `prefix`.

        `keep` says that so many of the first messages will be sent again, even after a restart. With
        `dictated` the answer is that text, and the reply has its `likelihood`.
        """
        if not messages or (schema is not None and prefix):
            raise ModelError("chat takes at least one message, and a schema or a prefix but not both.")
        if dictated and not self.takes_dictation:
            raise ModelError(f"{self.name} cannot say how likely an answer is. A built-in model can.")
        stop = [stop] if isinstance(stop, str) else list(stop)
        with self._turns.turn(priority, cancel), self.watcher.chat(self):
            self.calls += 1
            waited_for(self.load, cancel)
            started = time.monotonic()
            request = Request(
                messages=self._prompt(messages, schema, prefix, max_tokens),
                schema=None if schema is None else fitting.for_grammar(schema),
                max_tokens=max_tokens,
                temperature=temperature,
                # A model that must repeat the prefix would meet a stop string inside it.
                stop=stop if self.prefills or not prefix else (),
                seed=seed,
                timeout=timeout or self.timeout,
                keep=keep,
                dictated=fitting.as_plain_text(dictated),
            )
            answer = self._answer(request, _Echo(prefix, on_text), cancel)
            text, stopped = joined(prefix, without_thinking(answer.text), stop, self.prefills)
            if answer.finish is None:
                raise ModelError(f"{self.name} broke off in the middle of its answer. Try again.")
            if answer.finish != "stop" and not stopped:
                raise BadReply(
                    f"The answer was cut off ({answer.finish}) at {answer.reply_tokens} tokens.", text
                )
            data = None if schema is None else _validated(text, schema)
            seconds = time.monotonic() - started
            counts = answer.prompt_tokens, answer.reply_tokens
            return Reply(text, data, *counts, seconds, answer.cached_tokens, answer.likelihood)

    def _prompt(
        self, given: Sequence[Mapping[str, str]], schema: Schema | None, prefix: str, max_tokens: int
    ) -> list[Message]:
        messages = [{"role": m["role"], "content": fitting.as_plain_text(m["content"])} for m in given]
        if schema is not None and not self.obeys_schema:
            messages[-1]["content"] += f"\n\nAnswer with JSON alone, to this schema: {json.dumps(schema)}"
        if prefix and self.prefills:
            # White space belongs to the token that follows it, so the model must write that part itself.
            messages.append({"role": "assistant", "content": fitting.as_plain_text(prefix.rstrip())})
        elif prefix:
            messages[-1]["content"] += (
                f"\n\nStart your answer with exactly this:\n{fitting.as_plain_text(prefix)}"
            )
        return fitting.fitted(messages, self.context_tokens - max_tokens)

    def _answer(self, request: Request, echo: "_Echo", cancel: threading.Event | None) -> Piece:
        """The whole answer as one piece, after as many tries as a busy endpoint or a long prompt needs."""
        deadline = time.monotonic() + request.timeout
        pauses = iter(BACK_OFF)
        while True:
            try:
                return self._collect(request, echo, cancel, deadline)
            except PromptTooLong:
                if echo.written or (shorter := fitting.without_oldest(request.messages)) is None:
                    raise
                request = replace(request, messages=shorter)
            except Busy as busy:
                pause = next(pauses, None)
                if echo.written or pause is None or time.monotonic() + (busy.wait or pause) > deadline:
                    raise
                (cancel or threading.Event()).wait(busy.wait or pause)
                raise_if_cancelled(cancel)

    def _collect(self, request: Request, echo: "_Echo", cancel: threading.Event | None, end: float) -> Piece:
        finish, prompt_tokens, reply_tokens, cached_tokens, likelihood = None, 0, 0, 0, 0.0
        with closing(self.watcher.stream(self, request, cancel, end)) as pieces:
            for piece in pieces:
                echo.add(piece.text)
                finish = piece.finish or finish
                prompt_tokens = piece.prompt_tokens or prompt_tokens
                reply_tokens = piece.reply_tokens or reply_tokens
                cached_tokens = piece.cached_tokens or cached_tokens
                likelihood += piece.likelihood
        prompt_tokens = prompt_tokens or sum(fitting.estimate_tokens(m["content"]) for m in request.messages)
        reply_tokens = reply_tokens or fitting.estimate_tokens(echo.written)
        self.tokens_used += prompt_tokens + reply_tokens
        return Piece(echo.written, finish, prompt_tokens, reply_tokens, cached_tokens, likelihood)


class _Echo:
    """Passes on the prefix and then the model's text, but not the model's repeat of the prefix."""

    def __init__(self, prefix: str, on_text: OnText | None) -> None:
        self.written = ""
        self._prefix, self._on_text, self._shown = prefix, on_text, 0
        if prefix and on_text:
            on_text(prefix)

    def add(self, text: str) -> None:
        self.written += text.encode(errors="replace").decode()
        if self._on_text and not self._prefix.strip().startswith(self.written.lstrip()):
            fresh = continuation(self._prefix, self.written)[self._shown :]
            self._shown += len(fresh)
            if fresh:
                self._on_text(fresh)


def _validated(text: str, schema: Schema) -> Any:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match
    from referencing import Registry

    data = read_json(text)
    # With a registry of its own, the validator fetches no remote reference.
    if problem := best_match(Draft202012Validator(schema, registry=Registry()).iter_errors(data)):
        raise OffSchema(f"The answer does not meet its schema: {problem.message:.200}.", text)
    return data
