"""From the name of a model to a GGUF file on this machine."""

import hashlib
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

from filelock import FileLock

from ttc_lib.downloads import DownloadRefused, OnProgress, cache_folder, fetch, list_files
from ttc_lib.errors import ModelError

# Tried in order, in case the hub refuses one. Both are under the Apache licence.
DEFAULT_MODELS = ("Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF", "HuggingFaceTB/SmolLM2-1.7B-Instruct")
_BEST_FIRST = ("q4_k_m", "q8_0", "q5_k_m", "q4_0")
_SIDE_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model.safetensors.index.json",
)
_SHARD = re.compile(r"-\d{5}-of-\d{5}")


def gguf_file(source: str, on_progress: OnProgress) -> Path:
    """`source` is a file, a folder, `owner/repo`, `owner/repo:file.gguf`, or empty for the default."""
    if not source:
        return _default(on_progress)
    path = Path(source).expanduser()
    if path.is_file():
        return path.absolute()
    if path.is_dir():
        return _converted(path, on_progress)
    if not is_repository(source):
        raise ModelError(f"{source} is not a file, a folder or a repository (owner/name). Check the path.")
    if kept := downloaded_models().get(source):
        return kept
    weights = _download(source, on_progress)
    # This note is what lets the next start skip the network.
    note = cache_folder("models") / f"{quote(source, safe='')}.path"
    note.parent.mkdir(parents=True, exist_ok=True)
    note.write_text(str(weights), encoding="utf-8")
    return weights


def downloaded_file(source: str) -> tuple[str, Path | None]:
    """The source that `gguf_file` would take, and its file if that is at hand."""
    source = source or next(iter(downloaded_models()), DEFAULT_MODELS[0])
    path = Path(source).expanduser()
    return source, path if path.is_file() else downloaded_models().get(source)


def is_repository(source: str) -> bool:
    return bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+(?<!\.gguf)(:.+\.gguf)?", source))


def downloaded_models() -> dict[str, Path]:
    """The repositories that are ready to run offline, with their files, largest first."""
    notes = cache_folder("models").glob("*.path")
    files = {unquote(note.stem): Path(note.read_text(encoding="utf-8")) for note in notes}
    ready = [source for source, file in files.items() if file.is_file()]
    return {
        source: files[source] for source in sorted(ready, key=lambda source: -files[source].stat().st_size)
    }


def _default(on_progress: OnProgress) -> Path:
    *first_choices, last_choice = [*downloaded_models(), *DEFAULT_MODELS]
    for source in first_choices:
        try:
            return gguf_file(source, on_progress)
        except DownloadRefused:
            continue
    return gguf_file(last_choice, on_progress)


def _download(source: str, on_progress: OnProgress) -> Path:
    repo, _, wanted = source.partition(":")
    files = list_files(repo)
    if parts := gguf_parts([wanted] if wanted and wanted not in files else files, wanted):
        return min(fetch(repo, name, on_progress) for name in parts)
    if not trainable_files(files):
        raise ModelError(f"{repo} holds neither a GGUF file nor safetensors weights. Choose another model.")
    return _converted(fetch_trainable(repo, files, on_progress), on_progress)


def trainable_files(files: Collection[str]) -> list[str]:
    """Those of a repository's files that training or converting needs; none, unless all are there."""
    tensors = [name for name in files if re.fullmatch(r"model(-\d+-of-\d+)?\.safetensors", name)]
    sides = [name for name in _SIDE_FILES if name in files]
    return sides + tensors if tensors and "config.json" in sides else []


def fetch_trainable(repo: str, files: Collection[str], on_progress: OnProgress) -> Path:
    from ttc_lib.models.convert import read_config

    folder = fetch(repo, "config.json", on_progress).parent
    read_config(folder)  # refuse another architecture before fetching gigabytes of it
    for name in trainable_files(files):
        fetch(repo, name, on_progress)
    return folder


def gguf_parts(files: list[str], wanted: str = "") -> list[str]:
    """The file to run, or all of its shards: the one wanted, or else the best balance of size and quality."""
    models = sorted((name for name in files if name.endswith(".gguf") and "mmproj" not in name), key=len)
    ranked = [name for kind in _BEST_FIRST for name in models if kind in name.lower()] + models
    if not (chosen := wanted or next(iter(ranked), "")):
        return []
    if not _SHARD.search(chosen):
        return [chosen]
    return sorted(
        name for name in models if _SHARD.search(name) and _SHARD.split(name) == _SHARD.split(chosen)
    )


def _converted(folder: Path, on_progress: OnProgress) -> Path:
    """The folder's model as GGUF, converted once for each state of its files."""
    from ttc_lib.models.convert import convert

    folder = folder.resolve()
    state = [
        (str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in folder.glob("*.safetensors")
    ]
    target = cache_folder("models") / f"{hashlib.sha256(repr(sorted(state)).encode()).hexdigest()[:16]}.gguf"
    partial = target.with_suffix(".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            try:
                if not target.exists():
                    convert(folder, partial, on_progress)
                    partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(f"Could not convert {folder}: {error}. Check its files, and the disk.") from None
    return target
