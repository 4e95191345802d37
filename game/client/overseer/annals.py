"""The chronicle as a sheet, and how long ago things happened."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import GOLD
from game.client.art.shapes import INSET
from game.client.canvas import TARGET, Canvas
from game.client.sheets.menu import Option
from game.client.sheets.pages import Row, paragraph
from game.client.sheets.reading import Reading
from game.protocol.souls import Entry


def ago(seconds: float) -> str:
    if not 60 <= seconds < 1e12:
        return "just now"
    minutes = int(seconds // 60)
    return f"{minutes} min ago" if minutes < 120 else f"{minutes // 60} h ago"


def annals(
    entries: list[Entry], now: float, follow: Callable[[str], None], export: Callable[[], None]
) -> Reading:
    def draw(index: int, entry: Entry, canvas: Canvas, rect: FRect) -> None:
        face = FRect(rect.left - 6, rect.top, rect.width + 12, rect.height - 5)
        if entry.soul:
            face = canvas.plate(f"entry/{index}", face, sheet.closing(partial(follow, entry.soul)), INSET, 12)
        canvas.text(ago(now - entry.time), 12, GOLD, width=84, midleft=(face.left + 12, face.centery))
        at = face.left + 100, face.centery
        canvas.text(entry.text, 15, face="regular", width=face.width - 110, lines=2, midleft=at)

    rows = [Row(TARGET + 3, partial(draw, index, entry)) for index, entry in enumerate(reversed(entries))]
    sheet = Reading(
        "📜 The chronicle",
        "The newest comes first. Tap a line to follow its soul.",
        lambda canvas, width: rows or [paragraph(canvas, width, "Nothing has happened yet.")],
        Option("Save as JSON", export),
    )
    return sheet
