"""The player's choices about the window, kept in a file."""

import logging
from pathlib import Path

import msgspec

log = logging.getLogger(__name__)


class Settings(msgspec.Struct):
    version: int = 1
    full_screen: bool = False
    reduced_motion: bool = False
    show_names: bool = True
    show_stick: bool = True
    show_minimap: bool = True


def load_settings(file: Path) -> Settings:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        log.warning("%s cannot be read (%s), so the usual settings apply.", file, error)
        return Settings()


def save_settings(settings: Settings, file: Path) -> None:
    draft = file.with_suffix(".draft")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)))
        draft.replace(file)
    except OSError as error:
        log.warning("%s cannot be written (%s), so these settings last until the game closes.", file, error)
