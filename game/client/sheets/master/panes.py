"""The parts of a sheet that has a list beside what is chosen from it."""

import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from pygame import FRect

from game.client.art.colors import CREAM, GOLD
from game.client.art.shapes import BRIGHT, PLAIN
from game.client.art.text import text_width
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.pages import Row
from game.client.sheets.sheet import HEAD

_SIZE, _PITCH = 12.5, 18


def split(canvas: Canvas) -> tuple[FRect, FRect, FRect]:
    """The plate, the room for the list, and the room for what is chosen."""
    area = canvas.area
    plate = box(min(area.width - 20, 1240), min(area.height - 20, 1240), center=area.center)
    room = FRect(plate.left + 18, plate.top + HEAD - 4, plate.width - 36, plate.height - HEAD - 12)
    if canvas.upright:
        listed = FRect(room.topleft, (room.width, room.height * 0.42))
        return (
            plate,
            listed,
            FRect(room.left, listed.bottom + 14, room.width, room.bottom - listed.bottom - 14),
        )
    listed = FRect(room.topleft, (room.width * 0.42, room.height))
    return plate, listed, FRect(listed.right + 18, room.top, room.right - listed.right - 18, room.height)


def draw_tabs(
    canvas: Canvas, room: FRect, labels: Sequence[str], chosen: str, choose: Callable[[str], None]
) -> FRect:
    """Along the top of the room. Returns the rest of it."""
    pitch = (room.width + 6) / len(labels)
    for index, label in enumerate(labels):
        rect = FRect(room.left + index * pitch, room.top, pitch - 6, TARGET)
        finish = BRIGHT if label == chosen else PLAIN
        canvas.button(f"tab/{label}", rect, partial(choose, label), label=label, finish=finish, size=15)
    return below(room, TARGET + 8)


def below(room: FRect, height: float) -> FRect:
    return FRect(room.left, room.top + height, room.width, room.height - height)


def typescript(canvas: Canvas, width: float, text: str) -> list[Row]:
    """Text of any length, just as it was written, in a monospace font."""
    columns = 10 * canvas.px(width) // text_width("m" * 10, canvas.type(_SIZE, face="code"))
    return _typed(text, max(12, columns))


@lru_cache(maxsize=4)
def _typed(text: str, columns: int) -> list[Row]:
    lines = (part for line in text.splitlines() for part in textwrap.wrap(line, columns) or [""])
    return [Row(_PITCH, partial(_draw_line, line)) for line in lines]


def _draw_line(line: str, canvas: Canvas, rect: FRect) -> None:
    words = line.lstrip()
    indent = (len(line) - len(words)) * text_width("m", canvas.type(_SIZE, face="code")) / canvas.scale
    color = GOLD if line in ("[system]", "[user]", "[assistant]") else CREAM
    canvas.text(words, _SIZE, color, face="code", topleft=(rect.left + indent, rect.top))
