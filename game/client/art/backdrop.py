"""The game's emblem."""

import math
from functools import lru_cache

from pygame import Surface

from game.client.art.colors import CREAM, GOLD, INK, css
from game.client.art.shapes import svg


@lru_cache(maxsize=2)
def emblem(size: int) -> Surface:
    """A star on an anvil."""
    corners = [
        (50 + reach * math.sin(turn), 31 - reach * math.cos(turn))
        for step in range(10)
        for reach, turn in [(13.5 if step % 2 else 27, step * math.tau / 10 + 0.12)]
    ]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    line = f'stroke="{css(INK)}" stroke-width="3.4"'
    return svg(
        f'<path d="M5 58H92V68C80 69 70 72 68 79C68 84 74 86 80 88V96H28V88C35 86 41 84 41 79C40 75 34 73 '
        f'28 73C17 72 8 66 5 58Z" fill="#8b7fd0" {line}/><path d="M12 61.5H88V65H15Z" fill="#cfc6ff"/>'
        '<path d="M31 90H77V93.5H31Z" fill="#6a5cb0"/>'
        f'<polygon points="{points}" fill="{css(GOLD)}" {line}/>'
        f'<path d="M52 15L47.5 24L36 25" fill="none" stroke="{css(CREAM)}" stroke-width="3"/>'
        '<path d="M16 30L18 37L25 39L18 41L16 48L14 41L7 39L14 37ZM87 33L88.5 39L94 40.5L88.5 42L87 48'
        f'L85.5 42L80 40.5L85.5 39Z" fill="{css(CREAM)}"/>',
        (100, 100),
        size / 100,
    )
