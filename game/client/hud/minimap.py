"""A small map of the land around the soul, with players, souls and fixtures on it."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.client.art.colors import GOLD, INK, NIGHT, WHITE, Rgb, darker
from game.client.art.ground import terrain_color
from game.client.art.shapes import FRAME, stamp, star, svg
from game.client.canvas import Canvas
from game.client.view import View
from game.client.visit import Visit

_SIDE = 49  # tiles
_FRIEND: Rgb = (120, 220, 255)
_MOST_DOTS = 80


class Minimap:
    def __init__(self) -> None:
        self._land = Surface((1, 1))
        self._drawn_for: object = None

    def draw(self, canvas: Canvas, rect: FRect, visit: Visit) -> None:
        view = visit.view
        if (me := view.me) is None:
            return
        canvas.panel(rect, FRAME, 18, solid=True)
        inner = canvas.pixels(rect.inflate(-10, -10))
        if self._drawn_for != (key := (me.tile, view.land_revision, inner.width)):
            self._land, self._drawn_for = _survey(view, me.tile, inner.width), key
        canvas.screen.blit(self._land, inner)

        def spot(tile: tuple[int, int]) -> Vector2:
            reach = _SIDE / 2 - 2.5  # what lies beyond the map is shown on its edge
            apart = Vector2(tile) - me.tile
            return (
                inner.center
                + apart / max(1, abs(apart.x) / reach, abs(apart.y) / reach) * inner.width / _SIDE
            )

        souls = [
            figure for figure in view.figures.values() if figure.entity.kind == "soul" and figure is not me
        ]
        for figure in reversed(sorted(souls, key=lambda figure: not figure.entity.player)[:_MOST_DOTS]):
            radius, color = (4, _FRIEND) if figure.entity.player else (1.8, WHITE)
            stamp(canvas.screen, _dot(canvas.px(2 * radius + 2), color), *spot(figure.tile))
        for action in visit.in_slot("wish"):
            well, far = view.figures.get(action.artifact_id), action.far
            afar = far.at if far and view.place and far.place == view.place.id else None
            if tile := well.tile if well else afar:
                stamp(canvas.screen, star(canvas.px(20), INK), *spot(tile))
                stamp(canvas.screen, star(canvas.px(14), WHITE), *spot(tile))
        stamp(canvas.screen, _dot(canvas.px(11), GOLD), *inner.center)


def _survey(view: View, middle: tuple[int, int], size: int) -> Surface:
    colors = [darker(terrain_color(terrain), 0.25 * terrain.solid) for terrain in view.terrains]
    tiles = view.tiles(middle[0] - _SIDE // 2, middle[1] - _SIDE // 2, _SIDE)
    land = pygame.surfarray.make_surface(np.array([*colors, NIGHT], np.uint8)[tiles]).convert_alpha()
    land = pygame.transform.smoothscale(pygame.transform.scale_by(land, 2), (size, size))
    land.blit(_rounded(size), special_flags=pygame.BLEND_RGBA_MULT)
    return land


@lru_cache(maxsize=2)
def _rounded(size: int) -> Surface:
    return svg('<rect width="114" height="114" rx="13" fill="#fff"/>', (114, 114), size / 114)


@lru_cache(maxsize=8)
def _dot(size: int, color: Rgb) -> Surface:
    paint = f'fill="rgb{color}" stroke="rgb{INK}" stroke-width="1.6"'
    return svg(f'<circle cx="5" cy="5" r="4.2" {paint}/>', (10, 10), size / 10)
