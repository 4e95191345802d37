"""Where each service is, and which key belongs to it."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ttc_lib.errors import ModelError

if TYPE_CHECKING:
    import ollama
    import openai


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)  # it may hold a password
    key: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def hide_secrets(self, text: object) -> str:
        """An error's text, short and without the key, which some endpoints quote back."""
        text = str(text)
        for secret in filter(None, (self.key, urlsplit(self.url).password)):
            text = text.replace(secret, "***")
        return text[:400]


def openai_endpoint(url: str | None = None, key: str | None = None) -> Endpoint:
    """The environment's key goes to the environment's endpoint, and to no other."""
    usual = (
        os.environ.get("OPENAI_API_BASE") or os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1"
    )
    url = (url or usual).rstrip("/")
    if not url.startswith(("http://", "https://")):
        raise ModelError("An endpoint is a URL such as http://localhost:8000/v1. Check OPENAI_API_BASE.")
    key = key or (os.environ.get("OPENAI_API_KEY") if url == usual.rstrip("/") else None)
    return Endpoint(url, key.strip() if key else None)


def openai_client(endpoint: Endpoint) -> "openai.OpenAI":
    import openai

    # With no key at all, the client would take the one in the environment.
    return openai.OpenAI(base_url=endpoint.url, api_key=endpoint.key or "none", max_retries=0)


def ollama_endpoint(host: str | None = None, key: str | None = None) -> Endpoint:
    """Read a host as Ollama does: `box`, `:1234`, `http://box` (port 80), or `0.0.0.0` for this machine."""
    named = os.environ.get("OLLAMA_BASE_URL") or os.environ.get("OLLAMA_HOST")
    if named and host in (None, named):
        key = key or os.environ.get("OLLAMA_API_KEY")
    text = (host or named or "").strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, 11434)
    except ValueError as error:
        raise ModelError(f"Ollama's address is not valid ({error}). Check OLLAMA_HOST.") from None
    name = "127.0.0.1" if parts.hostname in (None, "0.0.0.0", "::") else str(parts.hostname)
    name = f"[{name}]" if ":" in name else name
    path = parts.path.rstrip("/").removesuffix("/v1").removesuffix("/api")
    return Endpoint(f"{parts.scheme or 'http'}://{name}:{port}{path}", key)


def ollama_client(endpoint: Endpoint, timeout: float | None) -> "ollama.Client":
    import ollama

    def only_its_own_key(request: Any) -> Any:  # left alone, the client sends OLLAMA_API_KEY to any host
        request.headers.pop("authorization", None)
        if endpoint.key:
            request.headers["authorization"] = f"Bearer {endpoint.key}"
        return request

    return ollama.Client(endpoint.url, timeout=timeout, auth=only_its_own_key)
