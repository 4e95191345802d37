"""Any text, in any script, as a picture. Nothing in it is ever read as markup."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.client.art.colors import CREAM, Rgb
from game.client.art.emoji import LONGEST, flat_emoji, leading_emoji, package_folder
from game.client.art.shapes import outlined

Face = Literal["bold", "regular", "code"]
LONGEST_TEXT = 1200
LINE_HEIGHT = 1.36

_FONTS = package_folder("pygame_gui") / "data"
_JOINERS = "\u200c\u200d"
# pygame does not fall back between fonts, so each run of a script is given the font that has it.
_SCRIPTS = {
    "NotoSansArabic-{}.ttf": "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc",
    "NotoSansHebrew-{}.ttf": "\u0590-\u05ff",
    "NotoSansGeorgian-{}.ttf": "\u10a0-\u10ff",
    "NotoSansKR-{}.ttf": "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af",
    "NotoSansSC-{}.otf": "\u2190-\u2193\u2605\u2606\u2e80-\u312f\u3190-\u9fff\uff00-\uffef",
}
_RUNS = {file: re.compile(f"[{letters}]+(?:[ \u200c]+[{letters}]+)*") for file, letters in _SCRIPTS.items()}
_RIGHT_TO_LEFT = {"NotoSansArabic": "Arab", "NotoSansHebrew": "Hebr"}


class Type(NamedTuple):
    size: int
    color: Rgb = CREAM
    face: Face = "bold"
    outline: int = 0


def plain(text: str) -> str:
    """The part of a text that can be drawn. SDL raises on a NUL, a surrogate or a lone invisible mark."""
    spaced = re.sub(r"\s", " ", text[:LONGEST_TEXT])
    unseen = ("Cc", "Cf", "Cs", "Co")
    return "".join(
        letter
        for letter in spaced
        if letter in _JOINERS or (unicodedata.category(letter) not in unseen and letter != "\ufe0f")
    )


@lru_cache(maxsize=96)
def _font(file: str, size: int) -> pygame.Font:
    font = pygame.Font(_FONTS / file, max(4, size))
    if script := _RIGHT_TO_LEFT.get(file.partition("-")[0]):
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _runs(text: str, style: Type) -> Iterator[tuple[str, pygame.Font | None]]:
    """Stretches of text with the font for each. An emoji has none."""
    weight = "Bold" if style.face == "bold" else "Regular"
    usual = _font("FiraCode-Regular.ttf" if style.face == "code" else f"NotoSans-{weight}.ttf", style.size)
    start = at = 0
    while at < len(text) and not text.isascii():
        run, font = "", None
        if text[at] > "\u058f":
            run = leading_emoji(text[at : at + LONGEST])
            for file, pattern in _RUNS.items():
                if not run and (match := pattern.match(text, at)):
                    run, font = match[0], _font(file.format(weight), style.size)
        if run:
            yield text[start:at], usual
            yield run, font
            start = at + len(run)
        at += len(run) or 1
    yield text[start:], usual


@lru_cache(maxsize=4096)
def text_width(text: str, style: Type) -> int:
    return sum(font.size(run)[0] if font else round(style.size * 1.2) for run, font in _runs(text, style))


def _fitting(text: str, style: Type, width: int) -> int:
    """How many characters fit. At least one does, so that wrapping always moves on."""
    low, high = 1, min(len(text), width // 2 + 1)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if text_width(text[:middle], style) <= width else (low, middle - 1)
    return low


def wrap(text: str, style: Type, width: int, most: int) -> list[str]:
    """Break at spaces where there are any, and end in an ellipsis if the lines run out."""
    lines: list[str] = []
    while len(text) > 1 and (len(text) > width // 2 or text_width(text, style) > width):
        if len(lines) == most - 1:
            return [*lines, text[: _fitting(text, style, width - style.size)].rstrip() + "…"]
        end = _fitting(text, style, width)
        space = text.rfind(" ", 1, end + 1)
        end = space if space > 0 else end
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text] if text or not lines else lines


def _evened(text: str, style: Type, rows: list[str]) -> list[str]:
    """The same number of lines, of more equal length, so that no word is left alone on the last."""
    widths = [text_width(row, style) for row in rows]
    even = wrap(text, style, min(max(widths), sum(widths) // len(rows) + 2 * style.size), len(rows) + 1)
    return even if len(even) == len(rows) and " ".join(even) == " ".join(rows) else rows


@lru_cache(maxsize=768)
def lettering(text: str, style: Type, width: int = 4000, lines: int = 1, centered: bool = False) -> Surface:
    """A picture of a text, no wider than `width` and on `lines` lines at most."""
    rows = wrap(plain(text), style, width, lines)
    if centered and len(rows) > 1 and not rows[-1].endswith("…"):
        rows = _evened(plain(text), style, rows)
    pitch = round(style.size * LINE_HEIGHT)
    widest = max(text_width(row, style) for row in rows)
    image = Surface((max(1, widest), pitch * len(rows)), pygame.SRCALPHA)
    for number, row in enumerate(rows):
        x = (widest - text_width(row, style)) // 2 if centered else 0
        baseline = number * pitch + round(style.size * 1.05)
        for run, font in _runs(row, style):
            if font is None:
                image.blit(flat_emoji(run, round(style.size * 1.1)), (x, baseline - style.size * 0.92))
                x += round(style.size * 1.2)
            elif advance := font.size(run)[0]:
                image.blit(font.render(run, True, style.color), (x, baseline - font.get_ascent()))
                x += advance
    return outlined(image, style.outline) if style.outline else image
