"""Draws controls in layout units, which are pixels at 720p, and declares their zones as it goes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import pygame
from pygame import FRect, Rect, Surface

from game.client.art.colors import CREAM, NIGHT, Rgb, darker, lighter
from game.client.art.shapes import PLAIN, Finish, panel, sign, stamp
from game.client.art.sprites import icon
from game.client.art.text import Face, Type, lettering
from game.client.controls.fingers import Fingers, Zone
from game.client.motion import Point
from game.protocol import Look

TARGET = 52
"""The side of the smallest thing that can be tapped."""


def scale_for(size: tuple[int, int]) -> float:
    """Pixels to a layout unit. A layout always has 1000 by 600 units at least, one way or the other."""
    short, long = sorted(size)
    return max(0.1, min(max(0.8, min(long / 1280, short / 720)), long / 1000, short / 600))


def box(width: float, height: float, **anchor: Any) -> FRect:
    rect = FRect(0, 0, width, height)
    return rect.move_to(**anchor) if anchor else rect


class Canvas:
    def __init__(self, screen: Surface, fingers: Fingers, lively: bool) -> None:
        self.screen, self.fingers, self.lively = screen, fingers, lively
        self.scale = fingers.scale = scale_for(screen.size)
        self.area = FRect(0, 0, screen.width / self.scale, screen.height / self.scale)
        self.upright = self.area.width < 999
        self.time = time.monotonic() if lively else 0.0
        """What decorations move by. It stands still when motion is reduced."""
        self.covered: list[Rect] = []
        """Every panel drawn so far."""
        self.on_top: list[Callable[[], None]] = []
        """What is drawn last, over any sheet."""

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def pixels(self, rect: FRect) -> Rect:
        scale = self.scale
        return Rect(
            round(rect.x * scale), round(rect.y * scale), round(rect.w * scale), round(rect.h * scale)
        )

    def put(self, image: Surface, **anchor: Point) -> FRect:
        rect = box(image.width / self.scale, image.height / self.scale, **anchor)
        self.screen.blit(image, self.pixels(rect))
        return rect

    def panel(self, rect: FRect, finish: Finish, radius: float = 16, solid: bool = False) -> None:
        """A `solid` panel keeps taps from the world behind it."""
        pixels = self.pixels(rect)
        self.screen.blit(panel(*pixels.size, radius * self.scale, finish, 2 * self.scale), pixels)
        self.covered.append(pixels)
        if solid:
            self.zone("panel", rect)

    def type(self, size: float, color: Rgb = CREAM, face: Face = "bold", outline: bool = False) -> Type:
        return Type(self.px(size + 0.2), color, face, max(1, self.px(min(2, size / 8))) * outline)

    def words(
        self, text: str, style: Type, width: float = 2000, lines: int = 1, centered: bool = False
    ) -> Surface:
        return lettering(text, style, max(8, self.px(width)), lines, centered)

    def text(
        self,
        text: str,
        size: float,
        color: Rgb = CREAM,
        *,
        face: Face = "bold",
        width: float = 2000,
        lines: int = 1,
        outline: bool = False,
        **anchor: Point,
    ) -> FRect:
        """Lines are centred if the anchor is."""
        centered = bool(anchor.keys() & {"center", "midtop", "midbottom"})
        return self.put(
            self.words(text, self.type(size, color, face, outline), width, lines, centered), **anchor
        )

    def look(self, look: Look, size: float, center: Point) -> None:
        self.put(icon(look, max(4, self.px(size))), center=center)

    def emoji(self, emoji: str, size: float, center: Point) -> None:
        self.look(Look(emoji), size, center)

    def meter(self, rect: FRect, share: float, color: Rgb) -> None:
        trough = self.pixels(rect)
        pygame.draw.rect(self.screen, NIGHT, trough, border_radius=trough.height)
        filled = trough.inflate(-self.px(4), -self.px(4))
        if share > 0:
            filled.width = max(filled.height, round(filled.width * min(1.0, share)))
            pygame.draw.rect(self.screen, darker(color, 0.15), filled, border_radius=trough.height)
            gleam = Rect(
                filled.left + self.px(4), filled.top + self.px(1), filled.width - self.px(8), self.px(2)
            )
            pygame.draw.rect(self.screen, lighter(color, 0.4), gleam, border_radius=trough.height)

    def zone(self, name: str, rect: FRect, **behaviour: Any) -> None:
        if seen := self.pixels(rect).clip(self.screen.get_clip()):
            self.fingers.zones.append(Zone(name, seen, **behaviour))

    @contextmanager
    def within(self, rect: FRect) -> Iterator[None]:
        """Nothing outside the rectangle is drawn meanwhile, or can be tapped."""
        before = self.screen.get_clip()
        self.screen.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.screen.set_clip(before)

    def plate(
        self,
        name: str,
        rect: FRect,
        tap: Callable[[], None] | None,
        finish: Finish,
        radius: float = 14,
        **more: Any,
    ) -> FRect:
        """A button with nothing on it yet. Returns where its face is, which sinks under a finger."""
        if tap is None:
            finish = replace(PLAIN, edge=PLAIN.top, opacity=0.3)
        else:
            self.zone(name, rect, tap=lambda _: tap(), button=True, **more)
            pointer = self.fingers.pointer
            if pointer and self.pixels(rect).collidepoint(pointer):
                finish = replace(finish, edge=lighter(finish.edge, 0.7))
            if self.fingers.is_pressed(name):
                rect = rect.move(0, 3)
        self.panel(rect, finish, radius)
        return rect

    def button(
        self,
        name: str,
        rect: FRect,
        tap: Callable[[], None] | None,
        *,
        label: str = "",
        mark: str = "",
        finish: Finish = PLAIN,
        size: float = 17,
    ) -> None:
        """`mark` names a line drawing to stand in place of a label. With no `tap` the button is greyed."""
        face = self.plate(name, rect, tap, finish)
        color = finish.words if tap else darker(CREAM, 0.55)
        if mark:
            stamp(self.screen, sign(mark, self.px(26), color), *self.pixels(face).center)
        else:
            self.text(label, size, color, width=face.width - 10, center=face.center)
