"""Where a trained model is served: in the built-in runner or in Ollama, whichever served the old one."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from ttc_lib.errors import CannotSleep, ModelError
from ttc_lib.models.base import TIMEOUT, Model
from ttc_lib.models.builtin import BuiltinModel
from ttc_lib.models.endpoints import ollama_endpoint
from ttc_lib.models.metadata import TEMPLATE, read_metadata
from ttc_lib.models.ollama_api import OllamaModel, connected
from ttc_lib.models.specs import read_spec
from ttc_lib.models.waiting import waited_for
from ttc_lib.models.weights import downloaded_file

_ON_TRIAL = "on_trial.txt"  # names a model that was put into Ollama, and is not yet adopted


class Home(Protocol):
    def describe(self) -> tuple[str, Mapping[str, Any]]:
        """The old model's own name and its metadata, without loading it."""

    def rest(self, model: Model) -> None:
        """Free a model's memory."""

    def receive(self, file: Path, cancel: threading.Event) -> Model:
        """The new model, on trial."""

    def adopt(self, file: Path, shelf: Path) -> str:
        """Keep the new model, and return its spec."""


def home_of(model: Model | None) -> Home:
    if isinstance(model, BuiltinModel):
        return _Builtin(model)
    if isinstance(model, OllamaModel) and not model.name.endswith("cloud"):
        return _Ollama(model)
    if model is None:
        raise CannotSleep("There is no model to train. Choose a built-in one, or one in Ollama.")
    raise CannotSleep(
        f"{model.name} is a hosted model, whose weights cannot be trained here. Export the lessons for its "
        "own trainer, or choose a built-in model or one in Ollama."
    )


class _Builtin:
    def __init__(self, old: BuiltinModel) -> None:
        self._old = old

    def describe(self) -> tuple[str, Mapping[str, Any]]:
        source, file = downloaded_file(self._old.source)
        if not file and source.lower().endswith("gguf"):
            raise CannotSleep(f"{source} is not on this machine yet. Use it once, and then have it sleep.")
        return source, read_metadata(file) if file else {}

    def rest(self, model: Model) -> None:
        model.close()

    def receive(self, file: Path, cancel: threading.Event) -> Model:
        old = self._old
        return BuiltinModel(
            str(file), context_tokens=old.context_tokens, threads=old.threads, timeout=old.timeout
        )

    def adopt(self, file: Path, shelf: Path) -> str:
        return f"builtin:{file.replace(shelf / file.name)}"


class _Ollama:
    def __init__(self, old: OllamaModel) -> None:
        self._old = old

    def describe(self) -> tuple[str, Mapping[str, Any]]:
        self._old.load()
        name = read_spec(self._old.name).name
        return name if ":" in name else f"{name}:latest", self._old.metadata

    def rest(self, model: Model) -> None:
        name = read_spec(model.name).name
        with suppress(ModelError), connected(self._old.endpoint, name, 2) as client:
            client.generate(name, keep_alive=0)

    def receive(self, file: Path, cancel: threading.Event) -> Model:
        old, name = self._old, _name_in_ollama(file)

        def upload() -> str:
            with connected(old.endpoint, name, TIMEOUT) as client:
                return str(client.create_blob(file))

        digest = waited_for(upload, cancel)
        file.with_name(_ON_TRIAL).write_text(f"ollama:{name}@{old.endpoint.url}", encoding="utf-8")
        with connected(old.endpoint, name, TIMEOUT) as client:
            client.create(name, files={file.name: digest}, template=read_metadata(file)[TEMPLATE])
        return OllamaModel(
            name,
            host=old.endpoint.url,
            api_key=old.endpoint.key,
            context_tokens=old.context_tokens,
            timeout=old.timeout,
        )

    def adopt(self, file: Path, shelf: Path) -> str:
        file.with_name(_ON_TRIAL).unlink()
        return self._old.spec_of(_name_in_ollama(file))


def dismiss(folder: Path, old: Model) -> None:
    """Take out of Ollama the model that a sleep in this folder left on trial, if any and if Ollama runs."""
    with suppress(OSError, ModelError):
        _, name, url = read_spec((folder / _ON_TRIAL).read_text(encoding="utf-8"))
        same = isinstance(old, OllamaModel) and old.endpoint.url == url and old.endpoint
        with connected(same or ollama_endpoint(url), name, 5) as client:
            client.delete(name)


def _name_in_ollama(file: Path) -> str:
    return ":slept".join(file.stem.rsplit("-slept", 1))
