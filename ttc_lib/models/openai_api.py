"""Any endpoint that speaks OpenAI's chat protocol."""

import re
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from ttc_lib.errors import ModelError
from ttc_lib.models.base import TIMEOUT, Busy, Model, Piece, Request
from ttc_lib.models.endpoints import Endpoint, openai_client, openai_endpoint
from ttc_lib.models.fitting import PromptTooLong
from ttc_lib.models.waiting import ModelTimeout

if TYPE_CHECKING:
    import openai

# Each of these is refused by some endpoint or model, and a request works without it.
_OPTIONAL = ("response_format", "stream_options", "max_tokens", "temperature", "seed", "stop")
_TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long", re.IGNORECASE)
_NORMAL_ENDS = ("stop", "eos", "end_turn", "stop_sequence")


class OpenAIModel(Model):
    """A model at OpenAI, vLLM, OpenRouter, DeepSeek, Gemini, Claude and the like."""

    prefills = False
    obeys_schema = False  # some endpoints take `response_format` and ignore it

    def __init__(
        self,
        model: str,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        client: "openai.OpenAI | None" = None,
        context_tokens: int = 32_768,
        timeout: float = TIMEOUT,
        concurrency: int = 1,
        extra_body: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(
            f"openai:{model}", context_tokens=context_tokens, timeout=timeout, concurrency=concurrency
        )
        self.endpoint = (
            Endpoint(str(client.base_url), client.api_key) if client else openai_endpoint(base_url, api_key)
        )
        self._model = model
        self._extra_body = extra_body
        self._client = client
        self._owns_client = client is None
        self._refused: frozenset[str] = frozenset()

    def load(self) -> None:
        if self._client is None:
            if self.endpoint.key is None and str(self.endpoint) == "api.openai.com":
                raise ModelError("Set OPENAI_API_KEY, or name another endpoint in OPENAI_API_BASE.")
            self._client = openai_client(self.endpoint)

    def close(self) -> None:
        if self._client and self._owns_client:
            self._client.close()
            self._client = None

    def stream(self, request: Request) -> Generator[Piece]:
        try:
            with self._send(request) as chunks:
                for chunk in chunks:
                    yield _piece(chunk)
        except ModelError:
            raise
        except Exception as error:  # a broken stream raises the HTTP client's errors, and JSON's
            raise self._failure(error) from None

    def _send(self, request: Request) -> Any:
        """Open the stream, leaving out whatever option the endpoint objects to."""
        import openai

        self.load()
        client: Any = self._client
        refused = self._refused
        while True:
            options = _options(request, refused)
            try:
                chunks = client.chat.completions.create(
                    model=self._model,
                    messages=request.messages,
                    stream=True,
                    timeout=request.timeout,
                    extra_body={**(self._extra_body or {}), **(request.extra or {})},
                    **options,
                )
            except openai.APIStatusError as error:
                if (option := _objection(error, options)) is None:
                    raise
                refused |= {option}
            else:
                self._refused = refused  # only a success proves that the option was the trouble
                return chunks

    def _failure(self, error: Exception) -> ModelError:
        import openai

        detail = self.endpoint.hide_secrets(error)
        if isinstance(error, openai.APITimeoutError):
            return ModelTimeout(f"{self.endpoint} did not answer in time.")
        if isinstance(error, openai.APIConnectionError):
            return ModelError(
                f"Nothing answers at {self.endpoint}. Start it, or check its address (OPENAI_API_BASE)."
            )
        if not isinstance(error, openai.APIStatusError):
            return ModelError(f"{self.endpoint} broke off its answer: {detail}")
        if error.status_code == 429 or error.status_code >= 500:
            wait = re.fullmatch(r"\d+(\.\d+)?", error.response.headers.get("retry-after", ""))
            return Busy(f"{self.endpoint} is busy or failing. {detail}", float(wait[0]) if wait else None)
        if error.status_code in (401, 403):
            return ModelError(f"{self.endpoint} refused the key. Enter another, or check OPENAI_API_KEY.")
        if _TOO_LONG.search(detail):
            return PromptTooLong(f"The prompt is too long for {self.name}. Shorten it. {detail}")
        return ModelError(f"{self.endpoint} refused a request for {self._model}. {detail}")


def _options(request: Request, refused: frozenset[str]) -> dict[str, Any]:
    shape = {"type": "json_schema", "json_schema": {"name": "answer", "schema": request.schema}}
    options = {
        "response_format": None if request.schema is None else shape,
        "stream_options": {"include_usage": True},
        "max_completion_tokens" if "max_tokens" in refused else "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "seed": request.seed,
        "stop": list(request.stop) or None,
    }
    return {name: value for name, value in options.items() if value is not None and name not in refused}


def _objection(error: "openai.APIStatusError", options: dict[str, Any]) -> str | None:
    """The option that an error complains of. A bad request that names none is blamed on the schema."""
    text = str(error)
    if error.status_code in (401, 403, 429) or _TOO_LONG.search(text):
        return None
    named = [name for name in _OPTIONAL if name in options and re.search(rf"\b{name}\b", text)]
    blamed = error.status_code in (400, 422, 501) or re.search("schema|grammar", text)
    return next(iter(named), "response_format" if blamed and "response_format" in options else None)


def _piece(chunk: Any) -> Piece:
    choice = chunk.choices[0] if chunk.choices else None
    finish = choice.finish_reason if choice else None
    details = chunk.usage and chunk.usage.prompt_tokens_details
    chances = (choice and choice.logprobs and choice.logprobs.content) or ()
    return Piece(
        text=(choice and choice.delta and choice.delta.content) or "",
        finish="stop" if finish in _NORMAL_ENDS else finish,
        prompt_tokens=chunk.usage.prompt_tokens if chunk.usage else 0,
        reply_tokens=chunk.usage.completion_tokens if chunk.usage else 0,
        cached_tokens=(details and details.cached_tokens) or 0,
        likelihood=sum(token.logprob for token in chances),
    )
