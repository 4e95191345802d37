"""The user's cache, and fetching files from Hugging Face with progress and from where it left off."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from tqdm import tqdm

from ttc_lib.errors import ModelError, ToolError

SILENCE = 60  # seconds after which a connection is given up for another
OnProgress = Callable[[str, int, int], None]
"""Takes a stage ("downloading", "converting" or "loading"), how much is done, and the total."""


class DownloadRefused(ModelError):
    """The hub could not be reached, or does not give this repository."""


def cache_folder(part: str) -> Path:
    """Where to keep what can be fetched or built again."""
    return Path(os.environ.get("TTC_CACHE_DIR") or user_cache_path("ttc_lib", appauthor=False)) / part


class ProgressBar:
    """Shows each stage on stderr, if that is a terminal."""

    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._bar is None:
            in_bytes = stage == "downloading"
            unit = "B" if in_bytes else "step"
            self._bar = tqdm(
                desc=stage, total=total, unit=unit, unit_scale=in_bytes, disable=None, leave=False
            )
        self._bar.update(done - self._bar.n)
        if done >= total:
            self._bar.close()
            self._bar = None


def list_files(repo: str) -> list[str]:
    """The files of a repository; offline, those of it that are in the hub's cache."""
    from huggingface_hub import list_repo_files, scan_cache_dir
    from huggingface_hub.errors import CacheNotFound

    try:
        return list_repo_files(repo)
    except Exception as error:  # the hub raises its own, its HTTP client's and the system's
        try:
            kept = [entry for entry in scan_cache_dir().repos if entry.repo_id == repo]
        except CacheNotFound:
            kept = []
        if not kept:
            raise _refusal(repo, error) from None
        return [file.file_name for revision in kept[0].revisions for file in revision.files]


def fetch(repo: str, filename: str, on_progress: OnProgress) -> Path:
    """The path of one file. Only what the hub's cache lacks of it is downloaded."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(kept := try_to_load_from_cache(repo, filename), str):
        return Path(kept)
    try:
        blob = _fetch_blob(repo, filename, on_progress)
        file = Path(hf_hub_download(repo, filename))  # it finds the bytes there, and gives them their name
        if blob and not file.is_symlink():  # where there are no links it makes a copy, and one is enough
            blob.unlink(missing_ok=True)
        return file
    except Exception as error:
        if isinstance(error, ToolError):  # `on_progress` raises Cancelled to stop a download
            raise
        raise _refusal(repo, error) from None


def bytes_to_fetch(repo: str, filenames: list[str]) -> int:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    lacking = [name for name in filenames if not isinstance(try_to_load_from_cache(repo, name), str)]
    try:
        return sum(get_hf_file_metadata(hf_hub_url(repo, name)).size or 0 for name in lacking)
    except Exception as error:
        raise _refusal(repo, error) from None


def _fetch_blob(repo: str, filename: str, on_progress: OnProgress) -> Path | None:
    """The hub's own client throws an unfinished file away, so the bytes are put into its cache from here."""
    from filelock import FileLock
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(repo, filename)
    about = get_hf_file_metadata(url)
    if not (about.size and about.etag and re.fullmatch(r"[0-9a-f]+", about.etag)):
        return None
    blob = Path(constants.HF_HUB_CACHE, f"models--{repo.replace('/', '--')}", "blobs", about.etag)
    part = blob.with_suffix(".part")
    blob.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(blob.with_suffix(".lock")):
        if blob.exists():
            return None
        part.touch()
        if (needed := about.size - part.stat().st_size) > shutil.disk_usage(blob.parent).free:
            raise DownloadRefused(f"{repo} needs {needed / 1e9:.1f} GB more in {blob.parents[2]}. Make room.")
        while (had := part.stat().st_size) < about.size:
            _carry_on(url, part, about.size, on_progress)
            if part.stat().st_size <= had:
                raise ModelError(f"The download of {repo} broke off. It goes on from there at the next try.")
        with part.open("rb") as file:  # a large file's tag is its SHA-256
            sound = len(about.etag) != 64 or hashlib.file_digest(file, "sha256").hexdigest() == about.etag
        if not sound or part.stat().st_size != about.size:
            part.unlink()
            raise ModelError(f"{filename} of {repo} arrived damaged. It is fetched afresh at the next try.")
        return part.replace(blob)


def _carry_on(url: str, part: Path, size: int, on_progress: OnProgress) -> None:
    """Add to the file for as long as one connection lasts."""
    from huggingface_hub import get_session
    from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

    rest = {"Range": f"bytes={part.stat().st_size}-", "Accept-Encoding": "identity"}
    headers = build_hf_headers(headers=rest)
    with get_session().stream("GET", url, headers=headers, timeout=SILENCE, follow_redirects=True) as answer:
        hf_raise_for_status(answer)
        chunks = answer.iter_bytes()
        with part.open("ab" if answer.status_code == 206 else "wb") as file:
            while chunk := _next_chunk(chunks):
                file.write(chunk)
                on_progress("downloading", file.tell(), size)


def _next_chunk(chunks: Iterator[bytes]) -> bytes:
    try:
        return next(chunks, b"")
    except Exception:  # a broken connection: which HTTP client raises it depends on the hub's version
        return b""


def _refusal(repo: str, error: Exception) -> DownloadRefused:
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return DownloadRefused(
            f"Could not download {repo}: Hugging Face answered {status}. Check its name, or choose another."
        )
    cause = str(error).partition("\n")[0][:200] or type(error).__name__
    return DownloadRefused(f"Could not download {repo} ({cause}). Check its name, the network and the disk.")
