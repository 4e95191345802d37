"""The one place from which to see, meter or stop all that a model is asked."""

import threading
from collections.abc import Generator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from ttc_lib.models.waiting import watched

if TYPE_CHECKING:
    from ttc_lib.models.base import Model, Piece, Request


class Watcher:
    """This one sees nothing. Set `model.watcher` to a subclass; it is called on the caller's thread."""

    def chat(self, model: "Model") -> AbstractContextManager[None]:
        """Surrounds one chat, from when its turn comes until its answer has been checked."""
        return nullcontext()

    def stream(
        self, model: "Model", request: "Request", cancel: threading.Event | None, deadline: float
    ) -> Generator["Piece"]:
        """Sends one request. A chat sends another if the endpoint was busy."""
        return watched(model.stream(request), cancel, deadline)

    def note(self, kind: str, text: str) -> None:
        """Hears what led to a chat, such as "retrieved", and what came of it, such as "rejected"."""
