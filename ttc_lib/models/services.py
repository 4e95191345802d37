"""Asking a service which models it has, and having Ollama fetch one. None of this costs tokens."""

from contextlib import closing
from urllib.parse import urlsplit

from ttc_lib.downloads import DownloadRefused, OnProgress
from ttc_lib.errors import ModelError, ToolError
from ttc_lib.models.endpoints import Endpoint, ollama_endpoint, openai_client, openai_endpoint
from ttc_lib.models.ollama_api import connected, installed_models
from ttc_lib.models.specs import best_first

ANSWER_SECONDS = 8
PULL_SILENCE = 300  # seconds: Ollama says nothing while it verifies gigabytes
_NO_CHAT = ("embed", "whisper", "tts", "dall-e", "moderation", "rerank")


class KeyRefused(ModelError):
    """The service is there, and wants another key."""


def survey(address: str, key: str | None = None) -> tuple[str, Endpoint, list[str]]:
    """What answers at an address, "ollama" or "openai"; where exactly; and its chat models."""
    url = _checked(address.strip(), key)
    try:
        endpoint = ollama_endpoint(url, key)
        return "ollama", endpoint, best_first(installed_models("completion", url, endpoint.key))
    except ModelError:
        endpoint = openai_endpoint(_with_version(url), key)
    return "openai", endpoint, openai_models(endpoint)


def openai_models(endpoint: Endpoint) -> list[str]:
    import openai

    try:
        with openai_client(endpoint) as client:
            names = [str(entry.id) for entry in client.models.list(timeout=ANSWER_SECONDS).data]
    except (openai.AuthenticationError, openai.PermissionDeniedError):
        raise KeyRefused(f"{endpoint} {'refused the key' if endpoint.key else 'needs a key'}.") from None
    except openai.APIConnectionError:
        raise ModelError(f"Nothing answers at {endpoint}. Check the address, and that it runs.") from None
    except (openai.OpenAIError, AttributeError, TypeError, ValueError):
        raise ModelError(
            f"{endpoint} answers, but lists no models as Ollama or OpenAI would. Check the address."
        ) from None
    return sorted(name for name in names if not any(word in name for word in _NO_CHAT))


def check_listed(endpoint: Endpoint, name: str) -> None:
    """Raises ModelError unless the endpoint lists the model. That is free, and takes the key of a chat."""
    if not any(each.rpartition("/")[2] == name.rpartition("/")[2] for each in openai_models(endpoint)):
        raise ModelError(f"{endpoint} answers, but does not list {name}. Check the model's name.")


def pull(endpoint: Endpoint, name: str, on_progress: OnProgress) -> None:
    """Have Ollama download a model. It keeps what it has of one that was interrupted."""
    import ollama

    layers: dict[str, tuple[int, int]] = {}
    with connected(endpoint, name, PULL_SILENCE) as client, closing(client.pull(name, stream=True)) as steps:
        try:
            for step in steps:
                if step.status == "success":
                    return
                if step.digest and step.total:  # each layer is counted apart, and may not say how far it is
                    layers[step.digest] = step.completed or layers.get(step.digest, (0, 0))[0], step.total
                done, total = (sum(layer[part] for layer in layers.values()) for part in (0, 1))
                on_progress("downloading", done, total)
        except ollama.ResponseError as error:
            failure: type[ToolError] = ModelError if layers else DownloadRefused
            raise failure(f"Ollama could not download {name}: {endpoint.hide_secrets(error.error)}") from None
    raise ModelError(f"The download of {name} broke off. It goes on from there at the next try.")


def _checked(address: str, key: str | None) -> str:
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        sound = parts.hostname and parts.port != 0 and parts.scheme in ("", "http", "https")
    except ValueError:
        sound = False
    if not sound or " " in address or not address.isprintable():
        raise ModelError("That is not an address. Give one such as box:11434 or https://example.com/v1.")
    if parts.username or parts.query or parts.fragment:  # an address is shown and saved in the open
        raise ModelError("Give the address alone, and any key or password as the key.")
    if key and not (key.isascii() and key.isprintable()):
        raise ModelError("That key holds letters that no key has. Enter it again.")
    if key and not parts.scheme and Endpoint(f"//{address}").is_remote:
        raise ModelError("With a key, begin the address with https:// (or http://, to send it in the clear).")
    return address


def _with_version(address: str) -> str:
    url = (address if "://" in address else f"http://{address}").rstrip("/")
    return url if urlsplit(url).path else f"{url}/v1"
