"""Where the parts of the title screen go, in layout units."""

from dataclasses import dataclass

from pygame import FRect

from game.client.canvas import box
from game.client.motion import Point


@dataclass(frozen=True)
class TitleLayout:
    name: Point  # the top middle of the game's name
    well: Point  # where the well stands
    zoom: float  # of the two
    buttons: FRect


def lay_out(width: float, height: float) -> TitleLayout:
    if width < 999:
        zoom = min(1.2, (width - 30) / 560, (height - 420) / 600)
        buttons = box(min(width - 60, 520), 330, midbottom=(width / 2, height - max(36, height * 0.04)))
        well = width / 2 - 50 * zoom, buttons.top - 96 * zoom
        return TitleLayout((width / 2, max(14, (well[1] - 480 * zoom) * 0.42)), well, zoom, buttons)
    middle, spread = width / 2, min(width, 1380)
    zoom = min(1.15, height / 720)
    x = middle - spread * 0.2
    buttons = box(390, 330, center=(middle + spread * 0.27, height * 0.53))
    return TitleLayout((x, height * 0.045), (x - 50 * zoom, height - 104 * zoom), zoom, buttons)
