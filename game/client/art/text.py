"""Any text, in any script, as a picture. Nothing in it is ever read as markup."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.client.art import scripts
from game.client.art.colors import CREAM, Rgb
from game.client.art.emoji import LONGEST, flat_emoji, leading_emoji
from game.client.art.shapes import outlined

Face = Literal["bold", "regular", "code"]
LONGEST_TEXT = 1200
LINE_HEIGHT = 1.36

_FILES = {
    "bold": scripts.SHIPPED / "NotoSans-Bold.ttf",
    "regular": scripts.SHIPPED / "NotoSans-Regular.ttf",
    "code": scripts.SHIPPED / "FiraCode-Regular.ttf",
}
_JOINERS = "\u200c\u200d"
_EDGES = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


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


def _runs(text: str, style: Type) -> Iterator[tuple[str, pygame.Font | None]]:
    """Stretches of text with the font for each. An emoji has none."""
    usual = scripts.font(_FILES[style.face], style.size)
    start = at = 0
    while at < len(text) and not text.isascii():
        run, font = "", None
        if text[at] >= scripts.FIRST_LETTER and not (run := leading_emoji(text[at : at + LONGEST])):
            run, font = scripts.run_at(text, at, style.size, style.face == "bold")
        if run:
            yield text[start:at], usual
            yield run, font
            start = at + len(run)
        at += len(run) or 1
    yield text[start:], usual


def _is_right_to_left(text: str) -> bool:
    ways = (unicodedata.bidirectional(letter) for letter in text)
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"


def _from_the_right(row: str, style: Type) -> Iterator[tuple[str, pygame.Font | None]]:
    """Words and numbers in other scripts keep their order within; the marks around them change sides."""
    for run, font in reversed(list(_runs(row, style))):
        if font and not _is_right_to_left(run) and (edges := _EDGES.fullmatch(run)):
            before, after = (edges[group][::-1].translate(_MIRRORED) for group in (1, 3))
            yield after + edges[2] + before, font
        else:
            yield run, font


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
    leftwards = _is_right_to_left(rows[0])
    for number, row in enumerate(rows):
        x = (widest - text_width(row, style)) // (2 if centered else 1) * (centered or leftwards)
        baseline = number * pitch + round(style.size * 1.05)
        for run, font in (_from_the_right if leftwards else _runs)(row, style):
            if font is None:
                image.blit(flat_emoji(run, round(style.size * 1.1)), (x, baseline - style.size * 0.92))
                x += round(style.size * 1.2)
            elif advance := font.size(run)[0]:
                image.blit(font.render(run, True, style.color), (x, baseline - font.get_ascent()))
                x += advance
    return outlined(image, style.outline) if style.outline else image
