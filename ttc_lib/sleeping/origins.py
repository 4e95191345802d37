"""Finding the trainable weights from which a GGUF file or an Ollama model was made."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ttc_lib.downloads import DownloadRefused, bytes_to_fetch, fetch, list_files
from ttc_lib.errors import CannotSleep, ModelError
from ttc_lib.models.convert import ARCHITECTURES, read_config
from ttc_lib.models.metadata import ORIGIN
from ttc_lib.models.weights import is_repository, trainable_files

# Ollama's names for the instruct models of these families. The width of a model tells its size.
_QWEN = {896: "0.5B", 1536: "1.5B", 2048: "3B", 3584: "7B"}
_SMOL = {576: "135M", 960: "360M", 2048: "1.7B"}
_FAMILIES = {
    "qwen25coder": ("Qwen/Qwen2.5-Coder-{}-Instruct", _QWEN),
    "qwen25": ("Qwen/Qwen2.5-{}-Instruct", _QWEN),
    "qwen2": ("Qwen/Qwen2-{}-Instruct", _QWEN),
    "smollm2": ("HuggingFaceTB/SmolLM2-{}-Instruct", _SMOL),
    "tinyllama": ("TinyLlama/TinyLlama-{}-Chat-v1.0", {2048: "1.1B"}),
}
_PACKAGING = re.compile(
    r"(?<![a-z0-9])(gguf|latest|i?q\d(_\w{1,3})*|b?fp?(16|32)|\d{5}-of-\d{5})(?![a-z0-9])"
)
_EDITION = re.compile(r"(?<![a-z0-9])([\d.]+[mb]|instruct|chat|v1(\.0)?)(?![a-z0-9])")
_SHAPE = {
    "block_count": "num_hidden_layers",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "attention.head_count": "num_attention_heads",
}


@dataclass(frozen=True)
class Weights:
    source: str
    """A repository, or the full path of a folder."""
    config: dict[str, Any]
    download: int


def find_weights(name: str, metadata: Mapping[str, Any], named: str | Path | None = None) -> Weights:
    """`name` is the model's file, folder, repository or name in Ollama. `named` overrides the search."""
    if (architecture := metadata.get("general.architecture", "llama")) not in ARCHITECTURES:
        raise CannotSleep(f"Only llama and qwen2 models can be trained, and {name} is a {architecture:.40}.")
    trouble = "Nothing says which weights it was made from."
    stated = named or metadata.get(ORIGIN)
    for source in [str(stated)] if stated else _candidates(name, metadata):
        try:
            if weights := weights_at(source):
                _check_shape(weights, metadata)
                return weights
            if stated:
                trouble = f"{source} holds no safetensors weights."
        except ModelError as error:
            trouble = str(error)
    raise CannotSleep(
        f"{name} cannot be trained. {trouble} Use the repository of its safetensors as the model, or name "
        "that as the weights."
    )


def weights_at(source: str) -> Weights | None:
    if (folder := Path(source).expanduser().absolute()).is_dir():
        return Weights(str(folder), read_config(folder), 0)
    if ":" in source or not is_repository(source) or not (files := trainable_files(list_files(source))):
        return None
    config = read_config(fetch(source, "config.json", lambda *_: None).parent)
    return Weights(source, config, bytes_to_fetch(source, files))


def _candidates(name: str, metadata: Mapping[str, Any]) -> Iterator[str]:
    """A fine-tune has the shape of its parent, and names that as its base: so the names must agree too."""
    place = name.removeprefix("hf.co/")
    repo = place.partition(":")[0]
    if place == repo or Path(place).is_dir():
        yield place
    names = {Path(repo).name, Path(place).name, str(metadata.get("general.name", ""))}
    plain = {_squashed(_PACKAGING.sub("", each.lower())) for each in names}
    for source in _claimed(repo, metadata):
        if _squashed(source.partition("/")[2]) in plain:
            yield source
    family = _squashed(_EDITION.sub("", _PACKAGING.sub("", Path(place).name.lower())))
    pattern, sizes = _FAMILIES.get(family, ("", {}))
    if size := sizes.get(metadata.get(f"{metadata.get('general.architecture')}.embedding_length", 0)):
        yield pattern.format(size)


def _claimed(repo: str, metadata: Mapping[str, Any]) -> Iterator[str]:
    """The repositories that the file, its repository's name and that one's card point to."""
    for key in ("general.source.repo_url", "general.source.url", "general.base_model.0.repo_url"):
        if (url := str(metadata.get(key, ""))).startswith("https://huggingface.co/"):
            yield url.removeprefix("https://huggingface.co/").strip("/")
    if is_repository(repo) and repo.lower().endswith("-gguf"):
        yield from _on_the_card(repo)
        yield repo[: -len("-gguf")]


def _on_the_card(repo: str) -> list[str]:
    try:
        card = fetch(repo, "README.md", lambda *_: None).read_text("utf-8", errors="replace")
    except DownloadRefused:
        return []
    return re.findall(r"(?m)^base_model:[\s\-\"']*([\w.-]+/[\w.-]+)", card)


def _check_shape(weights: Weights, metadata: Mapping[str, Any]) -> None:
    """With no metadata, the model has yet to be converted from these very weights."""
    kind = weights.config["model_type"]
    if metadata and any(
        metadata.get(f"{kind}.{ours}") != weights.config.get(theirs) for ours, theirs in _SHAPE.items()
    ):
        raise ModelError(f"{weights.source} is a model of another shape.")


def _squashed(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
