"""The worker at the forge: one job at a time, off the world's thread, with its results brought back."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue

from game.master.forge.forge import Forge, Forged, Order
from game.master.proving import Setting
from game.protocol.waking import MasterState
from ttc_lib import BadReply, ModelError, ToolError
from ttc_lib.store import NotStored

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Unforged:
    """Why a wish was not forged."""

    reason: str
    model_failed: bool = False  # the wish is not at fault


@dataclass(frozen=True)
class Matches:
    found: list[Forged]


Work = Forged | Unforged | Matches | None
"""None is nothing for now: the disk is full, and the wish keeps its place."""


def absence(master: MasterState) -> str:
    """Why there is no model to forge a wish."""
    reasons = {
        "absent": "There is no Game Master yet.",
        "loading": "The Game Master is still being downloaded.",
        "asleep": f"The Game Master is {'asleep' if master.learning else 'resting'}.",
    }
    return reasons.get(master.state, f"The Game Master falters. {master.detail}")


class Smith:
    def __init__(self, forge: Forge) -> None:
        self._forge = forge
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self.cancel = threading.Event()
        """Stops the present job. Each has a new one."""

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def post(self, call: Callable[..., None], *args: object) -> None:
        """From any thread: have this called on the world's."""
        self._inbox.put(partial(call, *args))

    def deliver(self) -> None:
        while not self._inbox.empty():
            self._inbox.get()()

    def grant(self, order: Order, then: Callable[[Work], None]) -> None:
        self._start(partial(self._granted, order), order.cancel, then)

    def match(self, wish: str, setting: Setting, then: Callable[[Work], None]) -> None:
        self._start(lambda: Matches(self._forge.matches(wish, setting)), threading.Event(), then)

    def warm_up(self, setting: Setting) -> None:
        cancel = threading.Event()

        def warm() -> Work:
            with suppress(ToolError):  # the first wish will meet the same fault, and report it
                self._forge.warm_up(setting, cancel)
            return None

        self._start(warm, cancel, lambda _: None)

    def close(self) -> None:
        self.cancel.set()
        if self._thread:
            self._thread.join(timeout=3)
        self._forge.close()

    def _start(self, job: Callable[[], Work], cancel: threading.Event, then: Callable[[Work], None]) -> None:
        def run() -> None:
            try:
                work = job()
            except NotStored:
                work = None
            except ToolError as error:
                work = Unforged(str(error))
            except Exception:
                work = Unforged("The forge broke down.")
                if not cancel.is_set():
                    log.exception(work.reason)
            self.post(then, work)

        self.cancel, self._thread = cancel, threading.Thread(target=run, daemon=True)
        self._thread.start()

    def _granted(self, order: Order) -> Work:
        try:
            return self._forge.grant(order)
        except BadReply:
            return Unforged("The Game Master's answer made no sense.", model_failed=True)
        except ModelError as error:
            return Unforged(f"The Game Master falters. {error}", model_failed=True)
