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

    @property
    def is_remote(self) -> bool:
        """Only a remote endpoint is reached through the proxy that the environment names."""
        return urlsplit(self.url).hostname not in ("localhost", "127.0.0.1", "::1")

    def hide_secrets(self, text: object) -> str:
        """An error's text, short and without the key, which some endpoints quote back."""
        text = str(text)
        for secret in filter(None, (self.key, urlsplit(self.url).password)):
            text = text.replace(secret, "***")
        return text[:400]


def _usual_openai_url() -> str:
    named = os.environ.get("OPENAI_API_BASE") or os.environ.get("OPENAI_BASE_URL")
    return (named or "https://api.openai.com/v1").rstrip("/")


def openai_endpoint(url: str | None = None, key: str | None = None) -> Endpoint:
    """The environment's key goes to the environment's endpoint, and to no other."""
    url = (url or _usual_openai_url()).rstrip("/")
    if not url.startswith(("http://", "https://")):
        raise ModelError("An endpoint is a URL such as http://localhost:8000/v1. Check OPENAI_API_BASE.")
    key = key or (os.environ.get("OPENAI_API_KEY") if url == _usual_openai_url() else None)
    return Endpoint(url, key.strip() if key else None)


def openai_client(endpoint: Endpoint) -> "openai.OpenAI":
    """Left alone, the client sends the environment's key, account and custom headers to any endpoint."""
    import openai

    key, headers = endpoint.key or "none", dict[str, Any]()
    if endpoint.url != _usual_openai_url():
        custom = [
            line.partition(":")[0].strip()
            for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        ]
        names = [name for name in custom if name and name.lower() != "authorization"]
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *names], openai.Omit())
        headers["Authorization"] = f"Bearer {key}"
    http = openai.DefaultHttpxClient(trust_env=endpoint.is_remote)
    return openai.OpenAI(
        base_url=endpoint.url, api_key=key, default_headers=headers, http_client=http, max_retries=0
    )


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

    return ollama.Client(endpoint.url, timeout=timeout, auth=only_its_own_key, trust_env=endpoint.is_remote)
