"""A model that runs on this machine with nothing else installed."""

import threading
from collections.abc import Generator
from dataclasses import replace
from typing import Any

from ttc_lib.children import usable_cores
from ttc_lib.downloads import OnProgress, ProgressBar, cache_folder
from ttc_lib.errors import ModelError
from ttc_lib.models.base import TIMEOUT, Busy, Model, Piece, Reply, Request
from ttc_lib.models.fitting import PromptTooLong
from ttc_lib.models.metadata import read_metadata
from ttc_lib.models.openai_api import OpenAIModel
from ttc_lib.models.processor import lacks_avx2
from ttc_lib.models.readings import Readings
from ttc_lib.models.runner import Runner
from ttc_lib.models.waiting import ModelTimeout
from ttc_lib.models.weights import gguf_file

_LLAMA_OPTIONS = {
    "chat_template_kwargs": {"enable_thinking": False},
    "return_progress": True,  # chunks while it reads the prompt, so that a cancel can close the stream
}


class BuiltinModel(Model):
    """`source` is a GGUF file, a folder or a repository; with none, a suitable model is chosen."""

    takes_dictation = True

    def __init__(
        self,
        source: str = "",
        *,
        on_progress: OnProgress | None = None,
        context_tokens: int = 8192,
        threads: int | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        name = f"builtin:{source}" if source else "builtin"
        super().__init__(name, context_tokens=context_tokens, timeout=timeout)
        self.source = source
        self._on_progress = on_progress or ProgressBar()
        self.threads = threads or usable_cores()
        self._loading_lock = threading.Lock()
        self._closings = 0
        self._running: tuple[Runner, OpenAIModel, Readings] | None = None

    @property
    def pid(self) -> int | None:
        """The runner's process id, while it runs."""
        running = self._running
        return running[0].pid if running and running[0].alive else None

    def load(self) -> None:
        self._started()

    def close(self) -> None:
        """End the runner. This does not wait for a download, which stops at its next report."""
        self._closings += 1
        self._stop()

    def chat(self, *args: Any, **options: Any) -> Reply:
        try:
            return super().chat(*args, **options)
        except ModelTimeout:
            self._stop()  # it may be stuck, and a new one starts in seconds
            raise

    def stream(self, request: Request) -> Generator[Piece]:
        closings = self._closings
        runner, client, readings = self._started()
        try:
            if request.dictated:
                request = replace(request, extra=_dictation(runner, request.dictated))
            with readings.starting_with(request.messages[: request.keep]):
                yield from client.stream(request)
        except (PromptTooLong, ModelTimeout, Busy):
            raise
        except ModelError as error:
            if closings != self._closings:
                raise ModelError(f"{self.name} was closed while it answered.") from None
            if runner.ends_within(1):  # the next try starts a new runner
                raise Busy("The built-in runner stopped. It starts again at the next request.") from None
            raise ModelError(f"The built-in runner failed. {error}") from None

    def _started(self) -> tuple[Runner, OpenAIModel, Readings]:
        closings = self._closings

        def report(stage: str, done: int, total: int) -> None:
            if closings != self._closings:
                self._stop()
                raise ModelError(f"{self.name} was closed while it loaded.")
            self._on_progress(stage, done, total)

        with self._loading_lock:
            if (running := self._running) and running[0].alive:
                return running
            self._stop()
            if lacks_avx2():
                raise ModelError(
                    "This processor has no AVX2, which the built-in runner needs. Install Ollama "
                    "(ollama.com) and choose one of its models."
                )
            weights = gguf_file(self.source, report)
            report("loading", 0, 1)
            (folder := cache_folder("readings")).mkdir(parents=True, exist_ok=True)
            runner = Runner(weights, self.context_tokens, self.threads, folder)
            client = OpenAIModel(
                self.name, base_url=f"{runner.url}/v1", api_key=runner.key, extra_body=_LLAMA_OPTIONS
            )
            self._running = running = runner, client, Readings(runner, weights, folder)
            self.parameters, self.metadata = runner.parameters(), read_metadata(weights)
            report("loading", 1, 1)
            return running

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].stop()
            running[1].close()


def _dictation(runner: Runner, text: str) -> dict[str, Any]:
    """A grammar of the text's tokens: held to its letters, the model would spell it in likelier bits."""
    tokens = runner.call("POST", "/tokenize", {"content": text})["tokens"]
    grammar = "root ::= " + " ".join(f"<[{token}]>" for token in tokens)
    return {"grammar": grammar, "logprobs": True, "top_logprobs": 1}
