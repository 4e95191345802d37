"""llama.cpp's server in a child process."""

import os
import secrets
import tempfile
import threading
from pathlib import Path
from typing import Any

from ttc_lib.children import Child, send_output_to
from ttc_lib.errors import ModelError
from ttc_lib.models.waiting import answers

START_SECONDS = 600
CALL_SECONDS = 60
PROMPT_CACHE_MIB = 1536  # the states of other prompts, so that callers who take turns each keep their prefix


class Runner(Child):
    """Serves one GGUF file on a loopback port, to whoever has `key`."""

    def __init__(self, weights: Path, context_tokens: int, threads: int, readings: Path) -> None:
        self.key = secrets.token_urlsafe()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            log = Path(folder, "runner.log")
            arguments = (str(weights), self.key, context_tokens, threads, str(readings))
            super().__init__(_serve, *arguments, log=log, niceness=5)
            try:
                if not answers(self.pid, self.pipe.poll, START_SECONDS):
                    raise EOFError
                self.url = self.pipe.recv()
            except (EOFError, OSError):
                self.stop()
                last_words = " ".join(log.read_text("utf-8", errors="replace").splitlines()[:3])[:400]
                raise ModelError(
                    f"The built-in runner could not load {weights}. Check that it is a whole GGUF file. "
                    f"{last_words}"
                ) from None

    def parameters(self) -> int:
        return int(self.call("GET", "/v1/models")["data"][0]["meta"]["n_params"])

    def call(self, method: str, path: str, body: object = None) -> Any:
        import httpx

        try:
            answer = httpx.request(
                method,
                self.url + path,
                json=body,
                headers={"Authorization": f"Bearer {self.key}"},
                timeout=CALL_SECONDS,
                trust_env=False,
            )
            return answer.raise_for_status().json()
        except httpx.HTTPError as error:
            raise ModelError(f"The built-in runner failed: {error}") from None


def _serve(pipe: Any, weights: str, key: str, context_tokens: int, threads: int, readings: str) -> None:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = weights
    params.api_keys, params.hostnames, params.port = [key], ["127.0.0.1"], 0
    params.ui = params.endpoint_slots = False
    params.verbosity = 1
    params.n_ctx, params.cache_ram_mib = context_tokens, PROMPT_CACHE_MIB
    params.n_parallel, params.slot_save_path = 1, readings + os.sep
    params.n_batch = params.n_ubatch = 128  # a cancel is heard only between batches
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    server = xllamacpp.Server(params)
    send_output_to(os.devnull)
    pipe.send(server.listening_address)
    threading.Event().wait()
