"""A list of any length, of which only the rows in view are drawn. Taps alone reach any part of it."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import FRect

from game.client.art.colors import CREAM, INK, LILAC
from game.client.art.shapes import BRIGHT, INSET, PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.scrolling import Scroll
from game.client.motion import Point

PITCH = 64
_THUMB = 34


class Roll:
    def __init__(self) -> None:
        self._scroll = Scroll(sideways=False)

    def rewind(self) -> None:
        self._scroll.offset = self._scroll.goal = 0

    def arrange(self, canvas: Canvas, room: FRect, count: int) -> Iterator[tuple[int, FRect]]:
        """Draw each row as it comes, since only then is it kept within the room."""
        limit = count * PITCH - room.height
        offset = self._scroll.advance(limit, 0, canvas.lively)
        if limit > 0:
            self._draw_rail(canvas, box(TARGET, room.height, topright=room.topright), limit)
            room = FRect(room.topleft, (room.width - TARGET - 6, room.height))
        with canvas.within(room):
            canvas.zone("roll", room, scroll=self._scroll if limit > 0 else None)
            for index in range(
                max(0, int(offset // PITCH)), min(count, int((offset + room.height) // PITCH) + 1)
            ):
                yield index, FRect(room.left, room.top + index * PITCH - offset, room.width, PITCH - 6)

    def _draw_rail(self, canvas: Canvas, rail: FRect, limit: float) -> None:
        scroll, page = self._scroll, max(1, rail.height // PITCH) * PITCH
        for name, mark, at, step in (("back", "up", "topleft", -page), ("on", "down", "bottomleft", page)):
            rect = box(TARGET, TARGET, **{at: getattr(rail, at)})
            canvas.button(f"roll/{name}", rect, partial(scroll.go_to, scroll.goal + step), mark=mark)
        track = rail.inflate(0, -2 * TARGET - 8)
        travel = max(1.0, track.height - _THUMB)

        def jump(point: Point) -> None:
            share = (point[1] / canvas.scale - track.top - _THUMB / 2) / travel
            scroll.offset = scroll.goal = min(1.0, max(0.0, share)) * limit

        canvas.panel(track, INSET, 14)
        canvas.zone("roll/track", track, press=jump, drag=jump)
        thumb = box(TARGET - 14, _THUMB, midtop=(track.centerx, track.top + travel * scroll.offset / limit))
        pygame.draw.rect(canvas.screen, LILAC, canvas.pixels(thumb.clamp(track)), border_radius=canvas.px(10))


def draw_row(
    canvas: Canvas,
    name: str,
    rect: FRect,
    tap: Callable[[], None],
    words: tuple[str, str, str, str],
    bright: bool = False,
) -> None:
    """`words` are an emoji, a title, a line beneath it, and a few letters for the far corner."""
    emoji, title, detail, corner = words
    face = canvas.plate(name, rect, tap, BRIGHT if bright else PLAIN)
    strong, faint = (INK, INK) if bright else (CREAM, LILAC)
    canvas.emoji(emoji, 30, (face.left + 26, face.centery))
    taken = canvas.text(corner, 12, faint, topright=(face.right - 10, face.top + 10)).width
    left, width = face.left + 50, face.width - 60
    canvas.text(title, 16, strong, width=width - taken - 6, topleft=(left, face.top + 7))
    canvas.text(detail, 13, faint, face="regular", width=width, topleft=(left, face.top + 31))
