"""The player's choices about the window, kept in a file."""

import logging
from pathlib import Path
from typing import Annotated

import msgspec

from game.client.files import write_whole
from game.protocol.visitors import Guise

log = logging.getLogger(__name__)


class Settings(msgspec.Struct):
    version: int = 1
    full_screen: bool = False
    reduced_motion: bool = False
    show_names: bool = True
    show_stick: bool = True
    show_minimap: bool = True
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.6
    ambience: bool = True
    show_hints: bool = True
    lessons: list[str] = []  # the hints that have been learned
    guise: Guise | None = None
    kiosk: bool = False
    kiosk_address: str = ""  # of the world that the kiosk joins; with none, it hosts
    kiosk_patience: Annotated[int, msgspec.Meta(ge=5, le=3600)] = 60  # seconds with no touch


def load_settings(file: Path) -> Settings:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        log.warning("%s cannot be read (%s), so the usual settings apply.", file, error)
        return Settings()


def save_settings(settings: Settings, file: Path) -> None:
    try:
        write_whole(file, msgspec.json.format(msgspec.json.encode(settings)))
    except OSError as error:
        log.warning("%s cannot be written (%s), so these settings last until the game closes.", file, error)
