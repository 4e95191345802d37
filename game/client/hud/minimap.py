"""A map of the land around the soul. Each kind of mark has a shape of its own, as well as a colour."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.client.art.colors import CREAM, GOLD, INK, NIGHT, SKY, WHITE, Rgb, css, darker
from game.client.art.ground import terrain_color
from game.client.art.shapes import stamp, star, svg
from game.client.canvas import Canvas
from game.client.hud.goals import goals_of
from game.client.motion import Point, Tile
from game.client.view import View
from game.client.visit import Visit
from game.protocol.friends import Friend

_SHOWN = 0.44  # how far out marks go, as a share of the map's side
_MOST_FRIENDS = 50
_DOT = "M5 .8A4.2 4.2 0 1 0 5.01 .8Z"
_DIAMOND = "M5 .7L9.3 5L5 9.3L.7 5Z"
_ARROW = "M9.3 5L1.5 1.4L3.2 5L1.5 8.6Z"


def friends_of(visit: Visit) -> list[Friend]:
    """The other players, wherever they are. One who is in view is known more freshly than the feed says."""
    view = visit.view
    friends = {each.id: each for each in (visit.latest("players", list[Friend]) or [])[:_MOST_FRIENDS]}
    for key, figure in view.figures.items():
        if figure.entity.player and view.place:
            friends[key] = Friend(key, figure.entity.name, view.place.id, figure.tile)
    return [friend for key, friend in friends.items() if key != view.soul_id]


class Map:
    def __init__(self, tiles: int, detailed: bool) -> None:
        """A `detailed` map names friends and pictures fixtures."""
        self._tiles, self._detailed = tiles, detailed
        self._land = Surface((1, 1))
        self._drawn_for: object = None
        self._middle, self._center, self._pitch = (0, 0), Vector2(), 1.0

    def tile_at(self, pixel: Point) -> Tile:
        x, y = (pixel - self._center) / self._pitch + self._middle
        return round(x), round(y)

    def draw(self, canvas: Canvas, rect: FRect, visit: Visit) -> None:
        view, inner = visit.view, canvas.pixels(rect)
        if (me := view.me) is None:
            return
        self._middle, self._center, self._pitch = me.tile, Vector2(inner.center), inner.width / self._tiles
        if self._drawn_for != (key := (me.tile, view.land_revision, inner.width)):
            self._land, self._drawn_for = _survey(view, me.tile, self._tiles, inner.width, canvas.scale), key
        canvas.screen.blit(self._land, inner)
        growth = 1.7 if self._detailed else 1.0
        self._draw_souls(canvas.screen, view, _mark(_DOT, canvas.px(5 * growth), WHITE))
        self._draw_fixtures(canvas, visit)
        for goal in goals_of(view):
            if goal.tile:
                x, y = self._spot(goal.tile)[0] / canvas.scale
                canvas.emoji(goal.icon, 15 * growth, (x, y))
        stamp(canvas.screen, _mark(_DOT, canvas.px(11 * growth), GOLD), *inner.center)
        with canvas.within(rect):
            self._draw_friends(canvas, rect, visit, growth)

    def _draw_souls(self, screen: Surface, view: View, dot: Surface) -> None:
        (x, y), pitch, reach = self._middle, self._pitch, self._tiles * _SHOWN
        left, top = self._center - Vector2(dot.size) / 2
        apart = {
            (each.tile[0] - x, each.tile[1] - y)
            for each in view.figures.values()
            if each.entity.kind == "soul"
        }
        near = [(across, down) for across, down in apart if abs(across) <= reach >= abs(down)]
        screen.fblits([(dot, (left + across * pitch, top + down * pitch)) for across, down in near])

    def _spot(self, tile: Tile) -> tuple[Vector2, bool]:
        """What lies beyond the map is shown on its edge."""
        apart = Vector2(
            *(min(1e9, max(-1e9, there - here)) for there, here in zip(tile, self._middle, strict=True))
        )
        excess = max(1.0, max(abs(apart.x), abs(apart.y)) / (self._tiles * _SHOWN))
        return self._center + apart / excess * self._pitch, excess > 1

    def _draw_fixtures(self, canvas: Canvas, visit: Visit) -> None:
        view = visit.view
        for action in [*visit.in_slot("bar") * self._detailed, *visit.in_slot("wish")]:
            figure, far = view.figures.get(action.artifact_id), action.far
            afar = far.at if far and view.place and far.place == view.place.id else None
            if tile := figure.tile if figure else afar:
                spot, _ = self._spot(tile)
                if self._detailed:
                    canvas.look(
                        action.look,
                        32 if action.slot == "wish" else 22,
                        (spot.x / canvas.scale, spot.y / canvas.scale),
                    )
                else:
                    stamp(canvas.screen, star(canvas.px(20), INK), *spot)
                    stamp(canvas.screen, star(canvas.px(14), WHITE), *spot)

    def _draw_friends(self, canvas: Canvas, rect: FRect, visit: Visit, growth: float) -> None:
        place = visit.view.place
        for friend in friends_of(visit):
            if place and friend.place == place.id:
                spot, beyond = self._spot(friend.at)
                turn = 15 * round((spot - self._center).as_polar()[1] / 15) * beyond
                stamp(
                    canvas.screen,
                    _mark(_ARROW if beyond else _DIAMOND, canvas.px(15 * growth), SKY, turn),
                    *spot,
                )
                if self._detailed:
                    name = canvas.words(friend.name[:40], canvas.type(13, CREAM, outline=True), 120)
                    label = name.get_rect(midtop=spot + Vector2(0, canvas.px(10)))
                    canvas.screen.blit(name, label.clamp(canvas.pixels(rect.inflate(-8, -8))))


def _survey(view: View, middle: Tile, side: int, size: int, scale: float) -> Surface:
    colors = [darker(terrain_color(terrain), 0.25 * terrain.solid) for terrain in view.terrains]
    tiles = view.tiles(middle[0] - side // 2, middle[1] - side // 2, side)
    land = pygame.surfarray.make_surface(np.array([*colors, NIGHT], np.uint8)[tiles]).convert_alpha()
    while land.width < size / 2:
        land = pygame.transform.scale2x(land)  # it rounds the corners of the tiles
    land = pygame.transform.smoothscale(land, (size, size))
    land.blit(_rounded(size, scale), special_flags=pygame.BLEND_RGBA_MULT)
    return land


@lru_cache(maxsize=2)
def _rounded(size: int, scale: float) -> Surface:
    return svg(f'<rect width="{size}" height="{size}" rx="{13 * scale}" fill="#fff"/>', (size, size))


@lru_cache(maxsize=64)
def _mark(path: str, size: int, color: Rgb, turn: int = 0) -> Surface:
    paint = f'fill="{css(color)}" stroke="{css(INK)}" stroke-width="1.2" transform="rotate({turn} 5 5)"'
    return svg(f'<path d="{path}" {paint}/>', (10, 10), size / 10)
