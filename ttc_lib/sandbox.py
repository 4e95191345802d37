"""Running a tool's source in a worker process, with bounded time and memory and no way out."""

import json
import random
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Self

import pydantic_monty as monty

from ttc_lib.dialect import with_advice
from ttc_lib.errors import InputRefused, ToolError, ToolTimeout
from ttc_lib.host_api import HostApi
from ttc_lib.resident import RESIDENT
from ttc_lib.stateless import is_stateless
from ttc_lib.workers import COUNTS_CPU, open_pool, worker_clock

MAX_MESSAGE = 4 << 20
# An interpreter keeps all that it ever compiled, at many times the size of the source, and holds 65,535
# functions at most. So it is replaced, in about a millisecond, once it has compiled this much source.
SOURCE_PER_INTERPRETER = 256 << 10

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
Ask = Callable[[Any], Any]


class Sandbox:
    """Runs one call at a time; nothing carries over from one to the next.

    `seconds` bounds a whole call: the tool's work, and the work that its questions cause in `ask`.
    `encode` makes JSON of what goes in: a host that knows its values may have a faster way.
    """

    def __init__(
        self,
        api: HostApi | None = None,
        *,
        seconds: float = 2.0,
        memory: int = 64 << 20,
        max_crossings: int = 1000,
        encode: Callable[[Any], str] = _encode,
    ) -> None:
        self.api = api or HostApi()
        self.seconds = seconds
        self.memory = memory
        self.max_crossings = max_crossings
        self._encode = encode
        self._lock = threading.RLock()
        self._running = False
        self._crossings = self._compiled = 0
        self._pool: monty.Monty | None = None
        self._session: monty.MontySession | None = None
        self._waiting: monty.FunctionSnapshot | None = None
        self._checkout = ExitStack()
        self._clock: Callable[[], float] = time.perf_counter

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the worker. A later call starts another."""
        with self._lock:
            self._discard()
            if self._pool:
                self._pool.__exit__(None, None, None)
                self._pool = None

    @property
    def worker_pid(self) -> int | None:
        return self._session.worker_pid if self._session else None

    def run(
        self, name: str, source: str, payload: Any, *, seed: int | str | None = None, ask: Ask | None = None
    ) -> Any:
        """Run `source` as if in a fresh scope, and return `invoke(scope[name], payload, ask)`."""
        seed = random.getrandbits(63) if seed is None else seed
        try:
            request = self._encode((name, source, is_stateless(source), payload, seed))
        except (TypeError, ValueError, RecursionError) as error:
            raise ToolError(f"The arguments of {name} are not JSON: {error}") from None
        if len(request) > MAX_MESSAGE:
            raise ToolError(f"The arguments of {name} are over {MAX_MESSAGE >> 20} MB. Send less.")
        with self._lock:
            if self._running:
                raise ToolError("This sandbox is in the middle of a call. Use a second one for nested calls.")
            if self._compiled > min(SOURCE_PER_INTERPRETER, self.memory >> 8):
                self._discard()
            self._compiled += len(source) + 200  # until the worker tells, which a failing call does not
            self._running = True
            try:
                return self._run(name, source, request, seed, ask)
            finally:
                self._running = False

    def _run(self, name: str, source: str, request: str, seed: int | str, ask: Ask | None) -> Any:
        retries = 1
        while True:
            self._crossings = 0
            try:
                return self._converse(request, seed, ask)
            except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
                if isinstance(error.exception(), TimeoutError | MemoryError):
                    self._discard()  # its heap was left half-way through an operation
                if isinstance(error.exception(), TimeoutError):
                    raise self._timeout() from None
                kind = InputRefused if isinstance(error.exception(), ValueError) else ToolError
                raise kind(_describe(error, name, source)) from None
            except monty.MontyError as error:
                self._discard()
                if isinstance(error, monty.MontyCrashedError) and error.timed_out:
                    raise self._timeout() from None
                # The worker may have been killed while idle. Until a crossing, a rerun repeats nothing.
                if self._crossings or not retries:
                    raise ToolError(f"The sandbox stopped while running {name}: {error}") from None
                retries -= 1
            except BaseException:
                self._discard()  # the only way to end a call that the tool cannot catch
                raise

    def _converse(self, request: str, seed: int | str, ask: Ask | None) -> Any:
        paused: Any = self._waiting or self._start()
        self._waiting = None
        answer: monty.ExternalResult = {"return_value": request}
        spent = 0.0
        while True:
            started = self._clock()
            paused = paused.resume(answer)
            if not isinstance(paused, monty.FunctionSnapshot):
                raise ToolError("The tool waited for something that the sandbox does not have.")
            kind = paused.function_name
            if kind == "_ttc_done":
                self._waiting, self._compiled = paused, paused.args[1]
                return _decode(paused.args[0])
            spent += self._clock() - started
            self._crossings += 1
            if spent > self.seconds:
                raise self._timeout()
            if self._crossings > self.max_crossings:
                raise ToolError(
                    f"The tool called its host more than {self.max_crossings} times. Ask less often."
                )
            if kind == "_ttc_ask" and ask:
                started = time.thread_time()
                answer = {"return_value": self._encode(ask(_decode(paused.args[0])))}
                spent += time.thread_time() - started
            elif kind == "_ttc_call":
                answer = self._call_host(*_decode(paused.args[0]))
            elif kind == "os.urandom":  # an unseeded random.Random() must repeat too
                entropy = random.Random(f"{seed}/{self._crossings}").randbytes(min(paused.args[0], 4096))
                answer = {"return_value": entropy}
            elif paused.is_os_function:
                raise ToolError(f"A tool has no files, environment or clock, and this one called {kind}.")
            else:
                raise ToolError(f"The host does not answer {kind.removeprefix('_ttc_')}() here.")

    def _call_host(self, name: str, args: list[Any], kwargs: dict[str, Any]) -> monty.ExternalResult:
        try:
            return {"return_value": self._encode(self.api.functions[name](*args, **kwargs))}
        except Exception as error:  # the tool may catch this and carry on
            return {"exc_type": "RuntimeError", "message": f"{name} failed: {type(error).__name__}: {error}"}

    def _start(self) -> monty.FunctionSnapshot:
        """Enter the resident loop, in a new interpreter if there is none."""
        for last_try in (False, COUNTS_CPU, True):  # on a wall clock, a cold worker can miss its deadline
            try:
                session = self._session or self._new_interpreter()
                loop = f"_ttc_serve({list(self.api.functions)!r})"
                paused = session.feed_start(loop, print_callback=_ignore)
            except monty.MontyError as error:
                self._discard()
                if last_try:
                    raise ToolError(f"The sandbox could not run the host's prelude: {error}") from None
            else:
                break
        assert isinstance(paused, monty.FunctionSnapshot)
        return paused

    def _new_interpreter(self) -> monty.MontySession:
        self._pool = self._pool or open_pool(self.seconds, spare=1)
        checkout = self._pool.checkout(
            limits={
                "max_turn_duration_secs": self.seconds,
                "max_memory": self.memory,
                "max_suspensions": 10**15,
            },
            os_policy={
                "sleep": "zero",
                "datetime": "system" if self.api.clock else "call_host",
                "random_start": "call_host",
            },
        )
        session = self._session = self._checkout.enter_context(checkout)
        session.feed_run(f"{self.api.prelude}\n{RESIDENT}", print_callback=_ignore)
        self._clock = worker_clock(session)
        return session

    def _discard(self) -> None:
        self._session = self._waiting = None
        self._compiled = 0
        with suppress(monty.MontyError):
            self._checkout.close()

    def _timeout(self) -> ToolTimeout:
        return ToolTimeout(
            f"The tool ran out of time ({self.seconds:g} s). Look for an endless loop or a huge number."
        )


def _ignore(stream: str, text: str) -> None:
    """Where print() goes."""


def _decode(message: str) -> Any:
    if len(message) > MAX_MESSAGE:
        raise ToolError(f"The tool sent more than {MAX_MESSAGE >> 20} MB. Return less.")
    try:
        return json.loads(message)
    except (ValueError, RecursionError) as error:
        raise ToolError(f"The tool sent a value that cannot be read: {error}") from None


def _describe(error: monty.MontyRuntimeError | monty.MontySyntaxError, name: str, source: str) -> str:
    problem = with_advice(error.display("type-msg")[:500])
    numbers = [frame.line for frame in error.traceback() if frame.filename == "<string>"]
    lines = source.split("\n")
    if numbers and 0 < numbers[-1] <= len(lines):
        return f"{name}, line {numbers[-1]} ({lines[numbers[-1] - 1].strip()[:120]}): {problem}"
    return f"{name}: {problem}"
