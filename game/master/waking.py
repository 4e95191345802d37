"""Getting a model ready in the background, and saying how it is."""

import logging
import threading
from dataclasses import dataclass

from game.protocol.waking import MasterState
from ttc_lib import BadReply, Model, ModelError, ToolError, ToolManager, open_model

SMALL_FILE = 20 << 20  # a model's settings come before its weights, and would each fill the bar at once

log = logging.getLogger(__name__)


@dataclass
class _Call:
    """One attempt to wake one model. Only the latest is heeded."""

    spec: str
    model: Model | None = None
    loading: bool = True
    stage: str = "starting"
    progress: float | None = None
    problem: str = ""

    def on_progress(self, stage: str, done: int, total: int) -> None:
        measurable = total > (SMALL_FILE if stage == "downloading" else 1)
        self.stage, self.progress = stage, round(done / total, 3) if measurable else None


class Waking:
    def __init__(self, tools: ToolManager) -> None:
        self._tools = tools
        self._call = _Call("none", loading=False)

    @property
    def loading(self) -> bool:
        return self._call.loading

    def wake(self, spec: str) -> None:
        """Change to another model without waiting for it. Raises ModelError if `spec` names none."""
        call = _Call(spec)
        call.model = open_model(spec, on_progress=call.on_progress)
        call.loading = call.model is not None
        earlier, self._call, self._tools.model = self._call, call, call.model
        threading.Thread(target=self._load, args=(earlier.model, call), daemon=True).start()

    def note(self, error: ToolError | None) -> None:
        """Keep what the last piece of work showed of the model's health."""
        sick = isinstance(error, ModelError) and not isinstance(error, BadReply)
        self._call.problem = str(error) if sick else ""

    def state(self, *, busy: bool) -> MasterState:
        call = self._call
        if call.model is None:
            return MasterState("absent")
        if call.loading:
            return MasterState("loading", call.spec, call.stage, call.progress)
        if busy:
            return MasterState("thinking", call.spec)
        return MasterState("failing" if call.problem else "ready", call.spec, call.problem)

    def close(self) -> None:
        if self._call.model:
            self._call.model.close()

    def _load(self, earlier: Model | None, call: _Call) -> None:
        try:
            if earlier:
                earlier.close()
            if call.model:
                call.model.load()
        except ToolError as error:
            call.problem = str(error)
            log.warning("%s", error)
        finally:
            call.loading = False
