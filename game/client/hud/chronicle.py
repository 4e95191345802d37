"""The latest lines of the chronicle, and the sheet on which they can be read whole."""

from collections.abc import Callable

from pygame import FRect

from game.client.art.colors import CREAM, LILAC
from game.client.art.emoji import leading_emoji
from game.client.art.shapes import VEIL
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.pages import paragraph
from game.client.sheets.reading import Reading
from game.client.view import View
from game.protocol import Event


def draw_chronicle(canvas: Canvas, room: FRect, view: View, tap: Callable[[], None]) -> None:
    """It gives way to whatever has been drawn in its room."""
    rows = [
        canvas.words(
            _line(event),
            canvas.type(13, CREAM if newest else LILAC, "bold" if newest else "regular"),
            room.width - 24,
            2 if newest else 1,
        )
        for event in list(view.chronicle)[-2 if canvas.area.height < 700 else -3 :]
        for newest in [event is view.chronicle[-1]]
    ]
    written = sum(row.height / canvas.scale + 3 for row in rows)
    plate = box(room.width, max(TARGET, written + 13), bottomright=room.bottomright)
    if rows and canvas.pixels(plate).collidelist(canvas.covered) < 0:
        face = canvas.plate("chronicle", plate, tap, VEIL)
        top = face.centery - written / 2 + 1.5
        for row in rows:
            top = canvas.put(row, topleft=(face.left + 12, top)).bottom + 3


def lately(view: View) -> Reading:
    lines = [_line(event) for event in reversed(view.chronicle)]
    return Reading(
        "📜 The chronicle",
        "The newest comes first.",
        lambda canvas, width: [paragraph(canvas, width, line, 16) for line in lines],
    )


def _line(event: Event) -> str:
    return f"{leading_emoji(event.emoji) or '•'} {event.text[:300]}"
