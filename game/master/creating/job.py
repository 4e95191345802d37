"""One step's turn with the model."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from game.master.proving import Setting
from ttc_lib import Model

PRIORITY = 5  # after players' wishes


@dataclass(frozen=True)
class Job:
    model: Model | None
    """With none, all is ready-made."""
    setting: Setting
    taken: frozenset[str]
    """The world's names, now or later, as slugs. Things are found by name, so no two may share one."""
    cancel: threading.Event
    on_event: Callable[[str, str], None]
