"""Where things are: what is shipped with the game, and what belongs to its user."""

import hashlib
import os
import sys
import tempfile
from pathlib import Path

from platformdirs import PlatformDirs

_USER = PlatformDirs("wishforge", appauthor=False)
_PACKAGE = Path(__file__).resolve().parent.parent
_IN_A_WHEEL = _PACKAGE / "shipped"

SHIPPED = Path(getattr(sys, "_MEIPASS", _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _PACKAGE.parent))
ASSETS = SHIPPED / "assets"
FIRST_WORLD = SHIPPED / "initial_prompt.txt"


def worlds() -> Path:
    return _USER.user_data_path / "worlds"


def settings(name: str) -> Path:
    return _USER.user_config_path / name


def state(name: str) -> Path:
    """For tokens and logs: this machine's own."""
    return _USER.user_state_path / name


def search_index(world: Path) -> Path:
    return _USER.user_cache_path / "indexes" / hashlib.sha256(bytes(world.resolve())).hexdigest()[:16]


def write_private(path: Path, text: str) -> None:
    """Write a file, whole or not at all, that only its owner can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)  # or a power cut may leave it empty
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
