"""The user's cache, and fetching files from Hugging Face with progress."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from tqdm import tqdm

from ttc_lib.errors import ModelError, ToolError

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
    """The path of one file, which is downloaded only if it is not in the hub's cache."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += int(n or 0)
            on_progress("downloading", int(self.n), int(self.total or self.n))

    if isinstance(kept := try_to_load_from_cache(repo, filename), str):
        return Path(kept)
    try:
        return Path(hf_hub_download(repo, filename, tqdm_class=Reporter))
    except Exception as error:
        if isinstance(error, ToolError):  # `on_progress` raises Cancelled to stop a download
            raise
        raise _refusal(repo, error) from None


def _refusal(repo: str, error: Exception) -> DownloadRefused:
    cause = str(error).partition("\n")[0][:200] or type(error).__name__
    return DownloadRefused(f"Could not download {repo} ({cause}). Check its name, the network and the disk.")
