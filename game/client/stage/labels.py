"""The names and the bars under figures."""

import math
from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from game.client.art.colors import GOLD, INK, ROSE, SKY, WHITE, parse_color
from game.client.art.sprites import is_person
from game.client.art.text import Type, lettering
from game.client.stage.cast import Placed
from game.client.view import View

_NAMED_WITHIN = 9  # tiles; farther off, only players are named
_MOST_NAMES = 12  # in a crowd, more would hide it
_BEASTS_NAMED_WITHIN = 4


def draw_labels(
    screen: Surface, view: View, placed: Iterable[Placed], scale: float, names: bool, also_named: set[str]
) -> None:
    """Where two names would meet, a player's is shown, or else the nearer one."""
    me, bar, outline = view.me, view.main_bar, max(1, round(2 * scale))
    taken, here = list[Rect](), me.tile if me else (0, 0)
    for each in sorted(
        placed,
        key=lambda each: (
            not each.figure.entity.player,
            math.dist(here, each.figure.tile),
            each.figure is not me,
        ),
    ):
        figure, entity = each.figure, each.figure.entity
        if figure is me:
            taken.append(each.rect.inflate(0, -16 * scale))  # no name may hide the player's face
        x, y = each.foot[0], each.foot[1] + round(4 * scale)
        fullness = figure.fullness(bar) if entity.kind == "soul" and bar and bar.name in entity.stats else 1.0
        hurt = fullness < 1
        if bar and hurt:
            trough = Rect(x - 22 * scale, y, 44 * scale, 9 * scale)
            filled = trough.inflate(-4 * scale, -4 * scale)
            filled.width = math.ceil(filled.width * fullness)
            pygame.draw.rect(screen, INK, trough, border_radius=trough.height)
            pygame.draw.rect(screen, parse_color(bar.color, ROSE), filled, border_radius=trough.height)
            y = trough.bottom - 2
        within = _NAMED_WITHIN if hurt or is_person(entity.look) else _BEASTS_NAMED_WITHIN
        close = me is not None and math.dist(me.tile, figure.tile) < within
        wanted = names and entity.kind == "soul" and (entity.player or (close and len(taken) < _MOST_NAMES))
        if wanted or entity.id in also_named:
            color = GOLD if figure is me else SKY if entity.player else WHITE
            mark = "🔹" if entity.player and figure is not me else ""
            style = Type(round(13 * scale + 0.4), color, outline=outline)
            name = lettering(mark + entity.name[:80], style, round(150 * scale))
            rows = (name.get_rect(midtop=(x, y + 16 * scale * row)) for row in range(2))
            if rect := next((row for row in rows if row.collidelist(taken) < 0), None):
                taken.append(rect.inflate(4 * scale, -14 * scale))
                screen.blit(name, rect)
