"""A tool's source, in a monospace font with a little colour."""

import keyword
import re
from functools import lru_cache
from itertools import accumulate

import pygame
from pygame import FRect, Surface

from game.client.art.colors import CREAM, GOLD, MINT, Rgb
from game.client.art.shapes import INSET
from game.client.art.text import Type, lettering, plain, text_width
from game.client.canvas import Canvas

_SIZE, _PITCH, _PAD = 12.5, 18, 10
_LONGEST_SOURCE = 20_000
_TOKENS = re.compile(
    r"""(?P<comment>#.*)|(?P<string>"{3}.*|"[^"]*"?|'[^']*'?)|(?P<number>\b\d[\d.]*)"""
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)|(?P<call>\b\w+(?=\())"
)
_COLORS: dict[str, Rgb] = {
    "comment": (150, 140, 190),
    "string": MINT,
    "number": GOLD,
    "keyword": (255, 146, 206),
    "call": (140, 206, 255),
}


def listing_pages(canvas: Canvas, rect: FRect, source: str) -> int:
    return max(1, -(-len(_rows(source, _columns(canvas, rect))) // _height(rect)))


def draw_listing(
    canvas: Canvas, rect: FRect, source: str, page: int | None = None, cursor: bool = False
) -> None:
    """Without a `page`, the end of the source is shown."""
    canvas.panel(rect, INSET, 10)
    rows, height = _rows(source, _columns(canvas, rect)), _height(rect)
    shown = rows[-height:] if page is None else rows[page * height : (page + 1) * height]
    end = FRect(rect.left + _PAD, rect.top + _PAD, 0, _PITCH)
    for index, row in enumerate(shown):
        image = _coloured(row, canvas.type(_SIZE, face="code"))
        end = canvas.put(image, topleft=(rect.left + _PAD, rect.top + _PAD + index * _PITCH))
    if cursor and canvas.time % 0.8 < 0.5:
        canvas.screen.fill(GOLD, canvas.pixels(FRect(end.right + 1, end.top + 2, 6, 14)))


def _height(rect: FRect) -> int:
    return max(1, int((rect.height - 2 * _PAD + 4) // _PITCH))


def _columns(canvas: Canvas, rect: FRect) -> int:
    return max(
        12, 10 * canvas.px(rect.width - 2 * _PAD - 6) // text_width("m" * 10, canvas.type(_SIZE, face="code"))
    )


@lru_cache(maxsize=4)
def _rows(source: str, columns: int) -> list[tuple[tuple[str, Rgb], ...]]:
    """Each row's letters with their colours. A long line goes on, indented, in the next row."""
    rows = []
    for line in source[-_LONGEST_SOURCE:].expandtabs(4).splitlines():
        letters = _painted(plain(line).rstrip())
        indent = ((" ", CREAM),) * min(len(line) - len(line.lstrip()) + 2, columns // 3)
        while len(letters) > columns:
            spaces = [at for at in range(columns // 2, columns) if letters[at][0] == " "]
            end = spaces[-1] + 1 if spaces else columns
            rows.append(letters[:end])
            letters = indent + letters[end:]
        rows.append(letters)
    return rows


@lru_cache(maxsize=256)
def _painted(line: str) -> tuple[tuple[str, Rgb], ...]:
    colors = [CREAM] * len(line)
    for token in _TOKENS.finditer(line):
        colors[token.start() : token.end()] = [_COLORS[token.lastgroup or ""]] * len(token[0])
    return tuple(zip(line, colors, strict=True))


@lru_cache(maxsize=96)
def _coloured(row: tuple[tuple[str, Rgb], ...], style: Type) -> Surface:
    """Letter by letter, so that the font's ligatures cannot disguise `!=` or `->`."""
    advance = text_width("m" * 10, style) / 10
    letters = [lettering(letter, style._replace(color=color)) for letter, color in row]
    # An emoji is wider than a column, and would hide the quote that follows it.
    widths = [each.width if each.width > 1.5 * advance else advance for each in letters]
    image = Surface((max(1, round(sum(widths))), round(style.size * 1.4)), pygame.SRCALPHA)
    image.fblits(
        [(each, (round(x), 0)) for each, x in zip(letters, accumulate(widths, initial=0.0), strict=False)]
    )
    return image
