"""From a spec such as "ollama:qwen2.5-coder:7b" to a model, and finding one when none is named."""

import os
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ttc_lib.errors import ModelError
from ttc_lib.models.base import Model

PREFERRED_OLLAMA = ("qwen2.5-coder:7b-instruct-q8_0", "qwen2.5-coder", "coder")


class Spec(NamedTuple):
    kind: str
    name: str
    url: str | None  # of `ollama:NAME@URL` and `openai:NAME@URL`


def read_spec(spec: str) -> Spec:
    kind, _, name = spec.strip().partition(":")
    placed = re.fullmatch(r"(.*?)@(https?://.+)", name) if kind in ("ollama", "openai") else None
    return Spec(kind, placed[1], placed[2]) if placed else Spec(kind, name, None)


def open_model(
    spec: str, *, on_progress: Callable[[str, int, int], None] | None = None, api_key: str | None = None
) -> Model | None:
    """The model that a spec names. Nothing is contacted, downloaded or started until it is used."""
    kind, name, url = read_spec(spec)
    if kind == "none" and not name:
        return None
    if kind == "builtin":
        from ttc_lib.models.builtin import BuiltinModel

        return BuiltinModel(name, on_progress=on_progress)
    if kind == "ollama" and name:
        from ttc_lib.models.ollama_api import OllamaModel

        return OllamaModel(name, host=url, api_key=api_key)
    if kind == "openai" and name:
        from ttc_lib.models.openai_api import OpenAIModel

        return OpenAIModel(name, base_url=url, api_key=api_key)
    raise ModelError(
        f"{spec!r:.80} is not a model. Use none, builtin, builtin:REPO, builtin:FILE.gguf, ollama:NAME or "
        "openai:NAME."
    )


def find_model(saved: str | None = None) -> str:
    """The spec of the model to use: from the environment, `saved`, a running Ollama, or the cache."""
    setting = os.environ.get
    if spec := setting("WISHFORGE_MODEL"):
        return spec
    if name := setting("OLLAMA_MODEL"):
        return f"ollama:{name}"
    # A key alone is no wish to spend money: a model must be named too.
    if (name := setting("MODEL_NAME")) and (setting("OPENAI_API_BASE") or setting("OPENAI_API_KEY")):
        return f"openai:{name}"
    return saved or _in_ollama() or _downloaded() or "none"


def _in_ollama() -> str | None:
    from ttc_lib.models.ollama_api import installed_models

    try:
        names = installed_models("completion")
    except ModelError:
        return None
    return next((f"ollama:{name}" for name in best_first(names)), None)


def best_first(names: Iterable[str]) -> list[str]:
    """Ollama's models, those that write code best at the front."""
    return sorted(names, key=lambda name: [liked not in name for liked in PREFERRED_OLLAMA])


def _downloaded() -> str | None:
    from ttc_lib.models.weights import downloaded_models

    return next((f"builtin:{source}" for source in downloaded_models()), None)
