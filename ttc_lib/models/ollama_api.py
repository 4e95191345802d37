"""Ollama, through its native API: only that lets a caller set the size of the context."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

from ttc_lib.errors import ModelError, ToolError
from ttc_lib.models.base import TIMEOUT, Busy, Model, Piece, Request
from ttc_lib.models.endpoints import Endpoint, ollama_client, ollama_endpoint
from ttc_lib.models.fitting import PromptTooLong
from ttc_lib.models.waiting import ModelTimeout


class OllamaModel(Model):
    def __init__(
        self,
        model: str,
        *,
        host: str | None = None,
        api_key: str | None = None,
        context_tokens: int = 8192,
        timeout: float = TIMEOUT,
    ) -> None:
        super().__init__(f"ollama:{model}", context_tokens=context_tokens, timeout=timeout)
        self.endpoint = ollama_endpoint(host, api_key)
        self._placed = bool(host)
        self.spec = self.spec_of(model)
        self._model = model
        self._capabilities: list[str] | None = None

    def spec_of(self, model: str) -> str:
        """The spec of a model in the same Ollama as this one."""
        return f"ollama:{model}@{self.endpoint.url}" if self._placed else f"ollama:{model}"

    def load(self) -> None:
        if self._capabilities is not None:
            return
        with connected(self.endpoint, self._model, min(self.timeout, 30)) as client:
            shown = client.show(self._model)
        capabilities = shown.capabilities or ["completion"]
        if "completion" not in capabilities:
            raise ModelError(f'"{self._model}" is not a chat model. Choose another from: ollama list')
        self.metadata = shown.modelinfo or {}
        trained = [size for key, size in self.metadata.items() if key.endswith(".context_length")]
        self.context_tokens = min([self.context_tokens, *trained])
        self.parameters = self.metadata.get("general.parameter_count")
        # Before 0.31.2, turning thinking off made Ollama ignore the schema.
        self.obeys_schema = "thinking" not in capabilities
        self._capabilities = capabilities

    def close(self) -> None:
        self._capabilities = None

    def stream(self, request: Request) -> Generator[Piece]:
        options = {
            "num_ctx": self.context_tokens,  # the same every time, because a change reloads the model
            "num_predict": request.max_tokens,
            "temperature": request.temperature,
            "repeat_penalty": 1.0,  # the default corrupts names that code must repeat
            "seed": request.seed,
            "stop": list(request.stop) or None,
        }
        with connected(self.endpoint, self._model, request.timeout) as client:
            parts = client.chat(
                self._model,
                request.messages,
                stream=True,
                format=request.schema,
                think=False if "thinking" in (self._capabilities or ()) else None,
                options={name: value for name, value in options.items() if value is not None},
            )
            with closing(parts):
                for part in parts:
                    read = part.prompt_eval_count or 0
                    if read >= self.context_tokens - 1:  # Ollama cuts a long prompt and says nothing
                        raise PromptTooLong(f"The prompt fills all {self.context_tokens} tokens. Shorten it.")
                    finish = (part.done_reason or "stop") if part.done else None
                    yield Piece(part.message.content or "", finish, read, part.eval_count or 0)


def installed_models(capability: str, host: str | None = None, key: str | None = None) -> list[str]:
    """The models of a running Ollama that have this capability: "completion" or "embedding"."""
    with connected(ollama_endpoint(host, key), "", timeout=2) as client:
        # A cloud model would send prompts off this machine, so it is used only when named.
        names = [entry.model for entry in client.list().models if not entry.model.endswith("cloud")]
        return [name for name in names if capability in (client.show(name).capabilities or ())]


@contextmanager
def connected(endpoint: Endpoint, model: str, timeout: float) -> Iterator[Any]:
    """A client whose failures become errors that say what to do."""
    import httpx
    import ollama

    try:
        with ollama_client(endpoint, timeout) as client:
            yield client
    except ollama.ResponseError as error:
        if error.status_code == 404:
            raise ModelError(
                f'Ollama answered at {endpoint} but has no model "{model}". Run: ollama pull {model}'
            ) from None
        busy = error.status_code == 429 or error.status_code >= 500
        raise (Busy if busy else ModelError)(f"Ollama failed: {endpoint.hide_secrets(error)}") from None
    except (ConnectionError, httpx.ConnectError, httpx.ConnectTimeout):
        raise ModelError(f"Ollama is not running at {endpoint}. Run: ollama serve") from None
    except httpx.TimeoutException:
        raise ModelTimeout(f"Ollama at {endpoint} did not answer in time.") from None
    except ToolError:
        raise
    except (httpx.HTTPError, ValueError, TypeError, AttributeError) as error:
        raise ModelError(
            f"{endpoint} did not answer as Ollama does: {endpoint.hide_secrets(error)}"
        ) from None
