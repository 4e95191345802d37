"""Which font draws which script. pygame does not fall back between fonts by itself."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.client.art.emoji import package_folder

SHIPPED = package_folder("pygame_gui") / "data"


class Script(NamedTuple):
    tag: str  # ISO 15924, by which its letters are joined and stacked
    letters: str
    file: str = ""  # of a font that comes with the game
    families: str = ""  # or else those that Linux, Windows and macOS may have


_SCRIPTS = (
    Script("Arab", "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc", "NotoSansArabic-{}.ttf"),
    Script("Hebr", "\u0590-\u05ff", "NotoSansHebrew-{}.ttf"),
    Script("Geor", "\u10a0-\u10ff", "NotoSansGeorgian-{}.ttf"),
    # One weight each, since a second would add 15 MB to the executable.
    Script("Hang", "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af", "NotoSansKR-Bold.ttf"),
    Script("Hani", "\u2190-\u2193\u2605\u2606\u2e80-\u312f\u3190-\u9fff\uff00-\uffef", "NotoSansSC-Bold.otf"),
    Script("Armn", "\u0531-\u058f", families="notosansarmenian,segoeui,mshtakan,dejavusans"),
    Script("Deva", "\u0900-\u097f", families="notosansdevanagari,nirmalaui,kohinoordevanagari"),
    Script("Beng", "\u0980-\u09ff", families="notosansbengali,nirmalaui,kohinoorbangla"),
    Script("Guru", "\u0a00-\u0a7f", families="notosansgurmukhi,nirmalaui,gurmukhimn"),
    Script("Gujr", "\u0a80-\u0aff", families="notosansgujarati,nirmalaui,kohinoorgujarati"),
    Script("Taml", "\u0b80-\u0bff", families="notosanstamil,nirmalaui,tamilsangammn"),
    Script("Telu", "\u0c00-\u0c7f", families="notosanstelugu,nirmalaui,kohinoortelugu"),
    Script("Knda", "\u0c80-\u0cff", families="notosanskannada,nirmalaui,kannadasangammn"),
    Script("Mlym", "\u0d00-\u0d7f", families="notosansmalayalam,nirmalaui,malayalamsangammn"),
    Script("Sinh", "\u0d80-\u0dff", families="notosanssinhala,nirmalaui,sinhalasangammn"),
    Script("Thai", "\u0e00-\u0e7f", families="notosansthai,leelawadeeui,thonburi,tahoma"),
    Script("Laoo", "\u0e80-\u0eff", families="notosanslao,leelawadeeui,laosangammn,dejavusans"),
    Script("Mymr", "\u1000-\u109f", families="notosansmyanmar,myanmartext,myanmarsangammn"),
    Script("Ethi", "\u1200-\u139f", families="notosansethiopic,ebrima,kefa"),
    Script("Khmr", "\u1780-\u17ff", families="notosanskhmer,leelawadeeui,khmersangammn"),
)
_RUN = re.compile("|".join(f"([{each.letters}]+(?:[ \u200c\u200d]+[{each.letters}]+)*)" for each in _SCRIPTS))
_RIGHT_TO_LEFT = ("Arab", "Hebr")
FIRST_LETTER = "\u0531"
"""All that comes before it is in the usual font."""


def run_at(text: str, at: int, size: int, bold: bool) -> tuple[str, pygame.Font | None]:
    """The stretch of one script that starts here, with its font; or nothing, if there is no such font."""
    if (match := _RUN.match(text, at)) and match.lastindex:
        script = _SCRIPTS[match.lastindex - 1]
        if file := _file(script, bold):
            return match[0], font(file, size, script.tag)
    return "", None


@lru_cache(maxsize=96)
def font(file: Path, size: int, tag: str = "") -> pygame.Font:
    loaded = pygame.Font(file, max(4, size))
    if tag:
        loaded.set_script(tag)
    if tag in _RIGHT_TO_LEFT:
        loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded


@cache
def _file(script: Script, bold: bool) -> Path | None:
    if script.file:
        return SHIPPED / script.file.format("Bold" if bold else "Regular")
    found = pygame.font.match_font(script.families, bold)
    return Path(found) if found else None
