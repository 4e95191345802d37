"""Getting a model ready in the background, bringing it back when it fails, and saying how it is."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from game.master.care.budget import Budget, is_metered
from game.master.care.exchanges import Exchanges
from game.master.care.vigil import Vigil
from game.protocol.waking import MasterState, public_name
from ttc_lib import (
    BuiltinModel,
    Cancelled,
    Model,
    ModelError,
    OllamaModel,
    OpenAIModel,
    ToolError,
    ToolManager,
    open_model,
)
from ttc_lib.downloads import DownloadRefused
from ttc_lib.models.services import check_listed, pull
from ttc_lib.models.specs import read_spec

SMALL_FILE = 20 << 20  # a model's settings come before its weights, and would each fill the bar at once
PAUSES = (2.0, 5.0, 10.0, 20.0, 40.0, 60.0)  # seconds between tries to bring a model back
LOOK_EVERY = 0.25
RAVING = "Its answers make no sense. If that goes on, choose another model."
_GREETING = [{"role": "user", "content": 'Are you awake? Answer {"awake": true}.'}]
_AWAKE = {"type": "object", "properties": {"awake": {"type": "boolean"}}, "required": ["awake"]}

log = logging.getLogger(__name__)


def greet(model: Model, cancel: threading.Event | None = None) -> None:
    """The smallest question that shows whether a model works. Raises ModelError if it does not."""
    model.chat(_GREETING, schema=_AWAKE, max_tokens=40, cancel=cancel, priority=-1)


def _is_there(model: Model, spec: str) -> bool:
    """Whether that can be seen at no cost. Any other kind of model has shown it by loading."""
    try:
        if isinstance(model, OpenAIModel):
            check_listed(model.endpoint, read_spec(spec).name)
    except ModelError:  # it may work all the same: some endpoints and keys list nothing
        return False
    return True


@dataclass
class _Call:
    """One waking of one model. Only the latest is heeded."""

    spec: str
    vigil: Vigil
    pulls: bool = False
    greets: bool = False
    model: Model | None = None
    loading: bool = False
    stage: str = "starting"
    progress: float | None = None
    size: int = 0
    refused: bool = False
    asleep: str = ""
    learning: bool = False
    over: threading.Event = field(default_factory=threading.Event)

    def on_progress(self, stage: str, done: int, total: int) -> None:
        if self.over.is_set():
            raise Cancelled("Another model was chosen.")
        measurable = total > (SMALL_FILE if stage == "downloading" else 1)
        self.stage, self.progress = stage, round(done / total, 3) if measurable else None
        self.size = total if measurable and stage == "downloading" else 0
        self.loading = self.loading or measurable  # a download that had broken off is going again


class Waking:
    def __init__(self, tools: ToolManager) -> None:
        self.exchanges = Exchanges()
        self.budget: Budget | None = None
        """Set it before waking a model."""
        self._tools = tools
        self._call = _Call("none", Vigil(self.exchanges, None))
        self._lock = threading.Lock()

    @property
    def spec(self) -> str:
        return self._call.spec

    @property
    def loading(self) -> bool:
        return self._call.loading

    @property
    def learning(self) -> bool:
        """Whether it is asleep to train. Any waking or resting ends that."""
        return self._call.learning

    @property
    def soon(self) -> bool:
        """Whether it is loading, and has no download before it."""
        return self._call.loading and self._call.stage != "downloading"

    @property
    def model(self) -> Model | None:
        """The model, if it can work now."""
        call = self._call
        return None if call.loading or call.vigil.down or self._sleeps(call) else call.model

    @property
    def refused(self) -> bool:
        """Whether the model's download was refused."""
        return self._call.refused

    @property
    def metered(self) -> bool:
        return self._call.model is not None and is_metered(self._call.model)

    def wake(self, spec: str, *, key: str | None = None, pulls: bool = False, greets: bool = False) -> None:
        """Change to another model without waiting for it. Raises ModelError if `spec` names none.

        With `pulls`, Ollama downloads it if need be. With `greets`, it is not ready until it has answered.
        """
        call = _Call(spec, Vigil(self.exchanges, self.budget), pulls, greets)
        call.model = open_model(spec, on_progress=call.on_progress, api_key=key)
        if call.model:
            call.model.watcher, call.loading = call.vigil, True
        self._heed(call)

    def rest(self, why: str, *, learning: bool = False) -> None:
        """Stop the model and free its memory, until one is woken."""
        was = self._call
        self._heed(_Call(was.spec, was.vigil, model=was.model, asleep=why, learning=learning))

    def dream(self, doing: str, progress: float) -> None:
        """Say how the learning is getting on."""
        if self.learning:
            self._call.asleep, self._call.progress = doing, round(progress, 3)

    def state(self, *, busy: bool = False) -> MasterState:
        """`busy` says that work is in hand, even between two requests."""
        call = self._call
        if call.model is None:
            return MasterState("absent")
        name, vigil = public_name(call.model.name), call.vigil
        if why := self._sleeps(call):
            return MasterState(
                "asleep", name, why, call.progress if call.learning else None, 0, call.learning
            )
        if call.loading:
            return MasterState("loading", name, call.stage, call.progress, call.size)
        if vigil.down or vigil.raving:
            source = call.model.name.removeprefix("builtin:")
            return MasterState(
                "failing", name, (vigil.down or RAVING).replace(source, name.removeprefix("builtin:"))
            )
        caller = vigil.working_for
        return MasterState("thinking" if caller or busy else "ready", name, caller)

    def close(self) -> None:
        self._call.over.set()
        self._call.vigil.retire()
        if self._call.model:
            self._call.model.close()

    def _sleeps(self, call: _Call) -> str:
        if self.budget and self.budget.exhausted and call.model and is_metered(call.model):
            return call.asleep or self.budget.complaint
        return call.asleep

    def _heed(self, call: _Call) -> None:
        with self._lock:
            earlier, self._call = self._call, call
            earlier.over.set()
            earlier.vigil.retire()
        self._lend(call)
        threading.Thread(target=self._tend, args=(earlier, call), name="waking", daemon=True).start()

    def _lend(self, call: _Call) -> None:
        """The library has the model unless it sleeps, so that nobody can ask a sleeping one."""
        with self._lock:
            if not call.over.is_set():
                self._tools.model = None if self._sleeps(call) else call.model

    # On a thread that lasts as long as its call is the latest

    def _tend(self, earlier: _Call, call: _Call) -> None:
        if earlier.model:
            earlier.model.close()
        if (model := call.model) is None or call.asleep:
            return
        self._ready(call, model, greets=call.greets)
        tries, well_at = 0, time.monotonic()
        while not call.over.wait(LOOK_EVERY):
            if self.budget and is_metered(model):
                self.budget.look()
                self._lend(call)
            if not (call.vigil.down or call.vigil.raving):
                tries, well_at = 0, time.monotonic()
                if isinstance(model, BuiltinModel) and model.pid is None and not call.vigil.working_for:
                    call.loading, call.stage = True, "restarting"
                    self._ready(call, model, greets=False)
            elif time.monotonic() - well_at >= PAUSES[min(tries, len(PAUSES) - 1)] and not self._sleeps(call):
                self._ready(call, model, greets=True)
                tries, well_at = tries + 1, time.monotonic()

    def _ready(self, call: _Call, model: Model, *, greets: bool) -> None:
        try:
            self._load(call, model)
            call.refused = False
            if greets or not _is_there(model, call.spec):
                with suppress(ToolError):  # its vigil has seen how that went
                    greet(model, call.over)
        except Exception as error:
            if not call.over.is_set() and str(error) != call.vigil.down:
                log.warning("%s", error, exc_info=not isinstance(error, ToolError))
            call.vigil.down, call.refused = str(error) or repr(error), isinstance(error, DownloadRefused)
        finally:
            call.loading = False

    def _load(self, call: _Call, model: Model) -> None:
        try:
            model.load()
        except ModelError:
            if not (call.pulls and isinstance(model, OllamaModel)):
                raise
            pull(model.endpoint, read_spec(call.spec).name, call.on_progress)
            model.load()
