"""llama.cpp's server in a child process that ends with its parent."""

import multiprocessing
import os
import secrets
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from ttc_lib.errors import ModelError
from ttc_lib.models.waiting import answers

START_SECONDS = 600
CALL_SECONDS = 60
PROMPT_CACHE_MIB = 1536  # the states of other prompts, so that callers who take turns each keep their prefix
_starting = threading.Lock()


class Runner:
    """Serves one GGUF file on a loopback port, to whoever has `key`."""

    def __init__(self, weights: Path, context_tokens: int, threads: int, readings: Path) -> None:
        self.key = secrets.token_urlsafe()
        spawn = multiprocessing.get_context("spawn")
        self._pipe, far_end = spawn.Pipe()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            log = Path(folder, "runner.log")
            log.touch()
            arguments = (far_end, str(weights), self.key, context_tokens, threads, str(readings), str(log))
            self._process = spawn.Process(target=_serve, args=arguments, name="ttc model", daemon=True)
            _start_without_main(self._process)
            far_end.close()
            try:
                if not answers(self._process.pid, self._pipe.poll, START_SECONDS):
                    raise EOFError
                self.url = self._pipe.recv()
            except (EOFError, OSError):
                self.stop()
                last_words = " ".join(log.read_text(errors="replace").splitlines()[:3])[:400]
                raise ModelError(
                    f"The built-in runner could not load {weights}. Check that it is a whole GGUF file, and "
                    f"that the processor has AVX2 or is an ARM. {last_words}"
                ) from None

    @property
    def pid(self) -> int | None:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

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

    def ends_within(self, seconds: float) -> bool:
        """A dying process drops its connections a moment before it is gone."""
        self._process.join(seconds)
        return not self.alive

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _start_without_main(process: multiprocessing.process.BaseProcess) -> None:
    """A spawned child first runs its parent's main script, which may have no guard: so hide that."""
    with _starting:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            process.start()
        finally:
            sys.modules["__main__"] = main


def _serve(
    pipe: Any, weights: str, key: str, context_tokens: int, threads: int, readings: str, log: str
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    _lower_priority()
    # Threads that spin for each other write ten times slower as soon as another program takes a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    _send_output_to(log)
    watcher = threading.Thread(target=_end_with_parent, args=(pipe,))
    watcher.start()
    try:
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
        _send_output_to(os.devnull)
        pipe.send(server.listening_address)
        watcher.join()
    except Exception as error:
        os.write(2, f"{error!r}\n".encode())
    finally:
        os._exit(1)


def _end_with_parent(pipe: Any) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    os._exit(0)


def _send_output_to(path: str) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        below_normal, this_process = 0x4000, ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(5)
