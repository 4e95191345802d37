"""The effects that tools can show, and the numbers that float up when a stat changes."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.client.art.colors import GOLD, WHITE, Rgb, css, lighter, mix, parse_color
from game.client.art.emoji import leading_emoji
from game.client.art.shapes import faded, glow, stamp, star, svg
from game.client.art.sprites import icon
from game.client.art.text import Type, lettering
from game.client.motion import Point
from game.client.stage.camera import Camera
from game.client.stats import amount_text
from game.client.view import Change, Figure
from game.protocol import Event, Look

Anchor = Figure | Point
_NUMBER_SECONDS = 1.3
_GOLDEN_TURN = 137.5  # degrees; successive specks never line up


@dataclass(frozen=True)
class Brush:
    """Draws one effect in one frame. Sizes are in tiles."""

    screen: Surface
    tile: int
    color: Rgb
    emoji: str
    glare: float

    def light(self, at: Vector2, radius: float, strength: float = 0.6) -> None:
        color = mix((0, 0, 0), self.color, round(strength * self.glare * 6) / 8)
        stamp(
            self.screen, glow(2 * round(radius * self.tile / 2) + 2, color), at.x, at.y, pygame.BLEND_RGB_ADD
        )

    def spark(self, at: Vector2, size: float) -> None:
        if (pixels := 2 * round(size * self.tile / 2)) > 2:
            stamp(self.screen, star(pixels, self.color), *at)
            stamp(self.screen, star(round(pixels * 0.6), WHITE), *at)

    def token(self, at: Vector2, size: float) -> None:
        """The effect's emoji, or a spark if it has none."""
        if not self.emoji:
            self.spark(at, size)
        elif size > 0.08:
            image = icon(Look(self.emoji), round(self.tile * 0.8))
            stamp(self.screen, pygame.transform.smoothscale_by(image, size / 0.8), *at)

    def ribbon(self, points: list[Vector2], widths: list[float]) -> None:
        """A band of colour with a white core, as wide at each point as `widths` says."""
        for color, share in ((self.color, 0.5), (mix(self.color, WHITE, 0.85), 0.22)):
            upper, lower = [], []
            for index, (point, width) in enumerate(zip(points, widths, strict=True)):
                along = points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]
                side = along.rotate(90) * (width * share * self.tile / (along.length() or 1))
                upper.append(point + side)
                lower.append(point - side)
            pygame.draw.polygon(self.screen, color, upper + lower[::-1])
            pygame.draw.aalines(self.screen, color, True, upper + lower[::-1])


def _swell(age: float) -> float:
    return math.sin(math.pi * min(1.0, max(0.0, age)))


def _arc(start: Vector2, end: Vector2, share: float) -> Vector2:
    return start.lerp(end, min(1.0, max(0.0, share))) - (0, _swell(share) * start.distance_to(end) * 0.16)


def _beam(brush: Brush, start: Vector2, end: Vector2, age: float) -> None:
    start = start.move_towards(end, brush.tile * 0.6)
    reach, power = min(1.0, age * 4), min(1.0, (1 - age) * 3)
    points = [_arc(start, end, reach * step / 20) for step in range(21)]
    for point in points[::2]:
        brush.light(point, 0.5, 0.35 * power)
    brush.ribbon(
        points, [power * (0.1 + step * 0.008 + 0.03 * math.sin(step - age * 30)) for step in range(21)]
    )
    for index, point in enumerate(points[2::3]):
        away = Vector2(0, brush.tile * (0.15 + age * 0.4)).rotate(index * _GOLDEN_TURN)
        brush.spark(point + away, 0.3 * _swell(age))
    if age > 0.25:
        _burst(brush, end, end, (age - 0.25) / 0.75)


def _bolt(brush: Brush, start: Vector2, end: Vector2, age: float) -> None:
    if age > 0.45:
        _burst(brush, end, end, (age - 0.45) / 0.55)
        return
    start = start.move_towards(end, brush.tile * 0.6)
    tail = [_arc(start, end, age / 0.45 - 0.04 * step) for step in range(9)]
    brush.ribbon(tail, [0.3 - 0.035 * step for step in range(9)])
    brush.light(tail[0], 0.9)
    brush.token(tail[0], 0.65)


def _slash(brush: Brush, start: Vector2, end: Vector2, age: float) -> None:
    facing = math.degrees(math.atan2(end.y - start.y, end.x - start.x))
    blade = Vector2(brush.tile * 0.9, 0)
    pivot = end - blade.rotate(facing) * 0.7
    head, tail = min(1.0, age * 2.4), max(0.0, age * 1.7 - 0.7)
    turns = [facing - 75 + 150 * (tail + (head - tail) * step / 12) for step in range(13)]
    brush.light(end, 0.8, 0.5 * _swell(age))
    brush.ribbon(
        [pivot + blade.rotate(turn) for turn in turns], [0.3 * _swell(step / 12) for step in range(13)]
    )
    brush.token(end, 0.55 * _swell(age))


def _burst(brush: Brush, _: Vector2, end: Vector2, age: float) -> None:
    out = 1 - (1 - age) ** 3
    brush.light(end, 1.3, 0.8 * (1 - age))
    for index in range(12):
        ray = Vector2(brush.tile * (1.15 if index % 2 else 0.8), 0).rotate(index * 30 + 8)
        brush.spark(end + ray * out, 0.42 * (1 - age))
    brush.token(end, 0.9 * _swell(age**0.5))


def _ring(brush: Brush, _: Vector2, end: Vector2, age: float) -> None:
    radius = brush.tile * 2.4 * (1 - (1 - age) ** 2)
    turns = [step * math.tau / 36 for step in range(37)]
    points = [end + Vector2(math.cos(turn) * radius, math.sin(turn) * radius * 0.6 + 12) for turn in turns]
    brush.ribbon(points, [0.2 * (1 - age)] * len(points))
    for point in points[:-1:4]:
        brush.light(point, 0.6, 0.4 * (1 - age))
        brush.token(point, 0.45 * _swell(age))


def _sparkle(brush: Brush, _: Vector2, end: Vector2, age: float) -> None:
    brush.light(end, 1.0, 0.5 * _swell(age))
    for index in range(10):
        away = Vector2(brush.tile * (0.3 + index * 0.05), 0).rotate(index * _GOLDEN_TURN)
        draw = brush.spark if index % 3 else brush.token
        draw(end + away - (0, age * brush.tile * 0.4), 0.44 * _swell(age * 2 - index * 0.1))


def _rise(brush: Brush, _: Vector2, end: Vector2, age: float) -> None:
    brush.light(end, 0.9, 0.35 * _swell(age))
    for index, lane in enumerate((0.0, -0.42, 0.42, -0.2, 0.24)):
        own = age * 1.6 - index * 0.15
        away = Vector2(lane + 0.08 * math.sin(own * 7), 0.1 - own * 1.5) * brush.tile
        brush.token(end + away, (0.42 if index else 0.6) * _swell(own) ** 0.5)


def _warn(brush: Brush, _: Vector2, end: Vector2, age: float) -> None:
    """A tile that is about to be struck fills up until it is."""
    stamp(brush.screen, _square(brush.tile - 2, brush.color, 0.16), *end)
    stamp(brush.screen, _square(2 * round(age * (brush.tile / 2 - 1)) + 2, brush.color, 0.42), *end)
    stamp(brush.screen, lettering("!", Type(brush.tile // 2, WHITE, outline=max(1, brush.tile // 24))), *end)


@lru_cache(maxsize=160)
def _square(side: int, color: Rgb, opacity: float) -> Surface:
    paint = f'fill="{css(color)}" fill-opacity="{opacity}" stroke="{css(color)}" stroke-width="2.4"'
    return svg(f'<rect x="2" y="2" width="44" height="44" rx="8" {paint}/>', (48, 48), side / 48)


_EFFECTS: dict[str, tuple[Callable[[Brush, Vector2, Vector2, float], None], float]] = {
    "beam": (_beam, 0.9),
    "bolt": (_bolt, 0.85),
    "slash": (_slash, 0.4),
    "burst": (_burst, 0.65),
    "ring": (_ring, 0.85),
    "sparkle": (_sparkle, 1.1),
    "rise": (_rise, 1.4),
    "warn": (_warn, 1.0),
}
_LONGEST_SECONDS = max(seconds for _, seconds in _EFFECTS.values())


class Effects:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._shows: deque[tuple[Event, Anchor, Anchor, float]] = deque(maxlen=160)
        self._numbers: deque[tuple[Change, float]] = deque(maxlen=40)

    def forget(self) -> None:
        self._shows.clear()
        self._numbers.clear()

    def show(self, event: Event, source: Anchor, target: Anchor, now: float) -> None:
        self._shows.append((event, source, target, now))

    def count(self, change: Change, now: float) -> None:
        """Numbers for one figure take turns, so that each can be read."""
        latest = max((at for other, at in self._numbers if other.figure is change.figure), default=0.0)
        if latest < now + 1:
            self._numbers.append((change, max(now, latest + 0.35)))

    def draw(self, screen: Surface, now: float, lively: bool) -> None:
        while self._shows and now - self._shows[0][3] > _LONGEST_SECONDS:
            self._shows.popleft()
        tile, lit = self._camera.tile, list[Vector2]()
        around = screen.get_rect().inflate(5 * tile, 5 * tile)
        for event, source, target, since in self._shows:
            draw, seconds = _EFFECTS.get(event.effect, _EFFECTS["sparkle"])
            start, end, age = self._middle(source), self._middle(target), (now - since) / seconds
            if age < 1 and around.clipline(start, end):
                # Light is added, so several effects on one spot would burn it white.
                glare = 1 / (1 + 2 * sum(end.distance_to(other) < 1.3 * tile for other in lit[-12:]))
                lit.append(end)
                brush = Brush(screen, tile, parse_color(event.color, GOLD), leading_emoji(event.emoji), glare)
                draw(brush, start, end, age if lively or draw is _warn else 0.4)

    def draw_numbers(self, screen: Surface, now: float, lively: bool) -> None:
        scale, tile = self._camera.scale, self._camera.tile
        for change, start in self._numbers:
            if 0 <= (age := (now - start) / _NUMBER_SECONDS) < 1:
                color = lighter(parse_color(change.stat.color, WHITE), 0.45) if change.amount > 0 else WHITE
                text = f"{'+' if change.amount > 0 else '−'}{amount_text(abs(change.amount))}"
                style = Type(round(21 * scale), color, outline=max(1, round(2.4 * scale)))
                image = lettering(text + leading_emoji(change.stat.icon), style)
                x, y = self._middle(change.figure)
                rise = tile * (0.7 + (1.2 * age**0.7 if lively else 0.5))
                stamp(screen, faded(image, (1 - age) * 4), x, y - rise)

    def _middle(self, anchor: Anchor) -> Vector2:
        x, y = (anchor.x, anchor.y - 0.3) if isinstance(anchor, Figure) else anchor
        # Clamped, since a polygon that reaches far off the screen takes very long to fill.
        left, top, right, bottom = self._camera.bounds(12)
        return Vector2(self._camera.to_screen(min(max(x, left), right), min(max(y, top), bottom)))
