"""Asking a visitor who has stopped touching the screen whether anyone is still there."""

import math
import time

import pygame

from game.client.art.colors import GOLD, LILAC, NIGHT, css
from game.client.art.shapes import BRIGHT, FRAME, svg
from game.client.canvas import Canvas, box
from game.client.sheets.sheet import Sheet

SECONDS = 10


class Countdown(Sheet):
    calm = True

    def __init__(self) -> None:
        super().__init__()
        self.ends = time.monotonic() + SECONDS

    def handle(self, event: pygame.Event) -> bool:
        if pressed := event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN):
            self.close()
        return pressed

    def draw(self, canvas: Canvas) -> None:
        left = max(0.0, self.ends - time.monotonic())
        plate = box(500, 420, center=canvas.area.center)
        canvas.panel(plate, FRAME, 28)
        canvas.zone("anywhere", canvas.area, press=lambda _: self.close())
        canvas.text("Are you still there?", 32, GOLD, midtop=(plate.centerx, plate.top + 24))
        middle = plate.centerx, plate.top + 170
        share = (left if canvas.lively else math.ceil(left)) / SECONDS
        canvas.put(_dial(share, canvas.px(160)), center=middle)
        canvas.text(str(math.ceil(left)), 62, center=(middle[0], middle[1] - 3))
        after = "If not, the next visitor gets a turn."
        canvas.text(after, 17, LILAC, face="regular", midtop=(plate.centerx, plate.top + 270))
        stay = box(plate.width - 48, 76, midbottom=(plate.centerx, plate.bottom - 26))
        canvas.button("stay", stay, self.close, label="Yes, play on!", finish=BRIGHT, size=26)


def _dial(share: float, size: int) -> pygame.Surface:
    turn = min(share, 0.999) * math.tau
    end = f"{50 + 44 * math.sin(turn):.2f} {50 - 44 * math.cos(turn):.2f}"
    return svg(
        f'<g fill="none" stroke-width="9"><circle cx="50" cy="50" r="44" stroke="{css(NIGHT)}"/>'
        f'<path d="M50 6A44 44 0 {int(turn > math.pi)} 1 {end}" stroke="{css(GOLD)}"/></g>',
        (100, 100),
        size / 100,
    )
