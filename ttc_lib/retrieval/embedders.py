"""Turning text into vectors: MiniLM on this machine, Ollama, or an OpenAI-compatible endpoint."""

import atexit
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from ttc_lib.errors import ModelError, ToolError
from ttc_lib.models.base import Model
from ttc_lib.models.endpoints import ollama_endpoint, openai_client, openai_endpoint
from ttc_lib.models.ollama_api import OllamaModel, connected, installed_models

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MINILM = "Xenova/all-MiniLM-L6-v2"
NOMIC = "nomic-embed-text"
TIMEOUT = 120.0

# A daemon thread that comes back from onnxruntime after Python has ended aborts the process.
_in_onnxruntime = threading.RLock()
atexit.register(_in_onnxruntime.acquire, timeout=5)


class Embedder(Protocol):
    name: str
    """An index is rebuilt when this changes."""

    def embed(self, texts: Sequence[str], *, query: bool = False) -> "ArrayLike":
        """One vector for each text. `query` is for models that read questions and documents differently."""


class MiniLM:
    """all-MiniLM-L6-v2 on onnxruntime. It is downloaded (90 MB) when it is first used."""

    name = "minilm"

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._parts: tuple[Any, Any] | None = None

    def embed(self, texts: Sequence[str], *, query: bool = False) -> "ArrayLike":
        import numpy as np

        with self._lock:
            tokenizer, session = self._parts = self._parts or self._load()
        vectors = []
        for text in texts:  # one at a time: padding a batch costs more than batching saves
            ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
            with _in_onnxruntime:
                vectors.append(session.run(None, inputs)[0][0].mean(axis=0))
        return np.array(vectors)

    @staticmethod
    def _load() -> tuple[Any, Any]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(_minilm_file("tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(256)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # its other threads would spin on cores that the host needs
        weights = _minilm_file("onnx/model.onnx")
        with _in_onnxruntime:
            return tokenizer, onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])


def bundled_minilm() -> Path | None:
    """A frozen program may carry the model's two files, so that it needs no download."""
    bundle = getattr(sys, "_MEIPASS", None)
    return folder if bundle and (folder := Path(bundle, "embedder")).is_dir() else None


def _minilm_file(name: str) -> str:
    from ttc_lib.downloads import ProgressBar, fetch

    folder = bundled_minilm()
    return str(folder / Path(name).name if folder else fetch(MINILM, name, ProgressBar()))


class OllamaEmbedder:
    def __init__(self, model: str = NOMIC, *, host: str | None = None) -> None:
        self.name = f"ollama:{model}"
        self._model = model
        self._endpoint = ollama_endpoint(host)
        self._checked = False

    def embed(self, texts: Sequence[str], *, query: bool = False) -> "ArrayLike":
        task = ("search_query: " if query else "search_document: ") if NOMIC in self._model else ""
        with connected(self._endpoint, self._model, TIMEOUT) as client:
            # A chat model answers too, with vectors that mean little.
            if not self._checked and "embedding" not in (client.show(self._model).capabilities or ()):
                raise ModelError(f'"{self._model}" is not an embedding model. Run: ollama pull {NOMIC}')
            self._checked = True
            return list(client.embed(self._model, [task + text for text in texts]).embeddings)


class OpenAIEmbedder:
    def __init__(self, model: str, *, base_url: str | None = None, api_key: str | None = None) -> None:
        self.name = f"openai:{model}"
        self._model = model
        self._endpoint = openai_endpoint(base_url, api_key)
        self._client = openai_client(self._endpoint).with_options(max_retries=2, timeout=TIMEOUT)

    def embed(self, texts: Sequence[str], *, query: bool = False) -> "ArrayLike":
        import openai

        try:
            rows = self._client.embeddings.create(
                model=self._model, input=list(texts), encoding_format="float"
            )
        except openai.OpenAIError as error:
            raise ModelError(
                f"{self._endpoint} did not embed: {self._endpoint.hide_secrets(error)}"
            ) from None
        return [row.embedding for row in rows.data]


def open_embedder(spec: str, model: Model | None = None) -> Embedder | None:
    """The embedder that a spec names. "auto" may use the Ollama that serves `model`."""
    kind, _, name = spec.partition(":")
    if spec == "auto":
        if named := os.environ.get("OLLAMA_EMBEDDING_MODEL"):
            return OllamaEmbedder(named)
        return _beside(model) or MiniLM()
    if spec in ("none", "minilm"):
        return MiniLM() if spec == "minilm" else None
    if kind == "ollama":
        return OllamaEmbedder(name or NOMIC)
    if kind == "openai" and name:
        return OpenAIEmbedder(name)
    raise ToolError(f"{spec!r:.80} is not an embedder. Use auto, none, minilm, ollama:NAME or openai:NAME.")


def _beside(model: Model | None) -> Embedder | None:
    if not isinstance(model, OllamaModel):
        return None
    try:
        names = installed_models("embedding", model.endpoint.url)
    except ModelError:
        return None
    return next((OllamaEmbedder(name, host=model.endpoint.url) for name in names if NOMIC in name), None)
