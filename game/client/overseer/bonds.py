"""A picture of who likes whom. A liking is a plain line with a heart, a dislike a broken one with a bolt."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from pygame import FRect, Surface, Vector2

from game.client.art.colors import CREAM, GOLD, LILAC, MINT, ROSE, Rgb, css
from game.client.art.shapes import BRIGHT, hoop, svg
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.status import draw_cameo
from game.client.motion import Point
from game.client.sheets.sheet import HEAD, Sheet
from game.protocol.souls import Neighbour

FELT, STRONG = 0.15, 0.6
_SPACING = 78
_FEW = 14  # souls, whose heads can then be larger
_MOST_PAIRS = 16  # in the whole picture; more is a tangle


class Bond(NamedTuple):
    start: Point
    end: Point
    liking: float
    mutual: bool


def feeling(liking: float) -> tuple[str, str, Rgb]:
    if abs(liking) < FELT:
        return "😐", "Knows", LILAC
    if liking > 0:
        return "❤️", "Loves" if liking >= STRONG else "Likes", MINT
    return "⚡", "Hates" if liking <= -STRONG else "Dislikes", ROSE


class Bonds(Sheet):
    calm = True

    def __init__(self, folk: list[Neighbour], follow: Callable[[str], None], chosen: str = "") -> None:
        super().__init__()
        self._follow, self.chosen = follow, chosen
        felt = {
            key
            for soul in folk
            for other, liking in soul.likes.items()
            if abs(liking) >= FELT
            for key in (soul.id, other)
        }
        folk = [soul for soul in folk if soul.id in felt or soul.id == chosen or not felt]
        self._folk = sorted(folk, key=lambda soul: (soul.id != chosen, -sum(map(abs, soul.likes.values()))))
        self._seated: list[Neighbour] = []

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        plate = box(min(area.width - 24, 1180), min(area.height - 24, 1000), center=area.center)
        size = 68 if len(self._folk) <= _FEW else 48
        ring = FRect(plate.left + 56, plate.top + HEAD + 18, plate.width - 112, plate.height - HEAD - 56)
        ring.inflate_ip(0, -size)
        ring.height -= (TARGET + 20) * canvas.upright
        seats = _seats(tuple(ring), len(self._folk))
        if len(self._seated) != len(seats):
            self._seated = _friends_together(self._folk[: len(seats)])
        spots = {soul.id: seat for soul, seat in zip(self._seated, seats, strict=True)}
        chosen = next((soul for soul in self._seated if soul.id == self.chosen), None)
        bonds = self._bonds(spots, chosen)
        self.draw_plate(canvas, plate, "💞 Who likes whom", self._hint(chosen, bonds))
        canvas.zone("bonds", ring, tap=lambda _: self._choose(""))
        canvas.screen.blit(_lines(bonds, (ring.centerx, ring.centery), size, area.size, canvas.scale))
        for bond in bonds:
            x, y = _along(bond, ring.center, 0.5)
            canvas.emoji(feeling(bond.liking)[0], 13 + 9 * min(1, abs(bond.liking)), (x, y))
        for soul in self._seated:
            self._draw_head(canvas, soul, box(size, size, center=spots[soul.id]), ring)
        _draw_key(canvas, plate)
        if chosen:
            rect = box(170, TARGET, bottomright=(plate.right - 16, plate.bottom - 16))
            follow = self.closing(partial(self._follow, chosen.id))
            canvas.button("bonds/follow", rect, follow, label=f"Follow {chosen.name}", finish=BRIGHT, size=15)
        self.draw_close(canvas, plate)

    def _hint(self, chosen: Neighbour | None, bonds: tuple[Bond, ...]) -> str:
        if chosen:
            return f"All that {chosen.name} feels, and that is felt for {chosen.name}."
        if not bonds:
            return "Nobody has strong feelings yet."
        some = f" of {len(self._seated)} souls out of {len(self._folk)}" * (
            len(self._seated) < len(self._folk)
        )
        return f"The strongest bonds{some}. Tap a soul for its own."

    def _bonds(self, spots: dict[str, Point], chosen: Neighbour | None) -> tuple[Bond, ...]:
        felt = {
            (soul.id, other): liking
            for soul in self._seated
            for other, liking in soul.likes.items()
            if other in spots and other != soul.id and abs(liking) >= FELT
            if chosen is None or chosen.id in (soul.id, other)
        }
        bonds = []
        for (one, other), liking in felt.items():
            returned = felt.get((other, one), 0.0)
            if returned * liking <= 0:
                bonds.append(Bond(spots[one], spots[other], liking, mutual=False))
            elif one < other:
                bonds.append(Bond(spots[one], spots[other], (liking + returned) / 2, mutual=True))
        bonds.sort(key=lambda bond: -abs(bond.liking))
        if chosen:
            return tuple(bonds)
        # Each kind has its share, or a friendly village would hide its few feuds.
        feuds = [bond for bond in bonds if bond.liking < 0][: _MOST_PAIRS // 2]
        return (*[bond for bond in bonds if bond.liking > 0][: _MOST_PAIRS - len(feuds)], *feuds)

    def _draw_head(self, canvas: Canvas, soul: Neighbour, head: FRect, ring: FRect) -> None:
        spot, chosen, halo = head.center, soul.id == self.chosen, canvas.px(head.width + 14)
        if chosen:
            canvas.put(hoop(halo, halo, GOLD, 3 * canvas.scale, 0.5), center=spot)
        draw_cameo(canvas, soul.look, head.width, spot)
        above = spot[1] < ring.top + ring.height / 8  # or the name would lie across its own lines
        at = spot[0], spot[1] + (head.height / 2 + 9) * (-1 if above else 1)
        canvas.text(soul.name, 13, GOLD if chosen else CREAM, width=_SPACING + 6, outline=True, center=at)
        choose = partial(self._choose, "" if chosen else soul.id)
        canvas.zone(f"bonds/{soul.id}", head.inflate(12, 12), tap=lambda _: choose(), button=True)

    def _choose(self, soul: str) -> None:
        self.chosen = soul


def _friends_together(folk: list[Neighbour]) -> list[Neighbour]:
    """Each sits beside the one that it gets on with best, so that few lines cross."""
    seated, left = folk[:1], folk[1:]
    while left:
        last = seated[-1]
        seated.append(max(left, key=lambda soul: soul.likes.get(last.id, 0) + last.likes.get(soul.id, 0)))
        left.remove(seated[-1])
    return seated


@lru_cache(maxsize=2)
def _seats(ring: tuple[float, ...], wanted: int) -> list[Point]:
    """Evenly spaced round an ellipse: as many as are wanted, or as fit."""
    rect, turns = FRect(ring), np.linspace(0, math.tau, 361)
    xs, ys = rect.centerx + np.sin(turns) * rect.width / 2, rect.centery - np.cos(turns) * rect.height / 2
    way = np.concatenate(([0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()))
    stops = np.linspace(0, way[-1], min(wanted, int(way[-1] // _SPACING)), endpoint=False)
    return list(zip(np.interp(stops, way, xs).tolist(), np.interp(stops, way, ys).tolist(), strict=True))


def _along(bond: Bond, middle: Point, share: float) -> Vector2:
    """Lines bow inwards, clear of the heads. Two that run opposite ways bow apart."""
    start, end = Vector2(bond.start), Vector2(bond.end)
    halfway, side = (start + end) / 2, (end - start).normalize().rotate(90)
    inwards = min(max((middle - halfway).dot(side), -130), 130)
    bend = halfway + side * (inwards + (0 if bond.mutual else 34))
    return start.lerp(bend, share).lerp(bend.lerp(end, share), share)


def _stroke(points: list[Vector2], liking: float, arrow: bool) -> str:
    color, width = css(feeling(liking)[2]), 1.4 + 2.8 * min(1, abs(liking))
    dashes = f'stroke-dasharray="{width + 2} {width + 6}"' if liking < 0 else ""
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    line = f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="{width}" {dashes}/>'
    if not arrow:
        return line
    ahead = (points[-1] - points[-2]).normalize() * 9
    tip = " ".join(
        f"{x:.1f},{y:.1f}" for x, y in (points[-1] + ahead.rotate(turn) for turn in (0, 130, -130))
    )
    return f'{line}<polygon points="{tip}" fill="{color}"/>'


@lru_cache(maxsize=1)
def _lines(bonds: tuple[Bond, ...], middle: Point, head: float, size: Point, scale: float) -> Surface:
    strokes = []
    for bond in bonds:
        curve = [_along(bond, middle, step / 80) for step in range(81)]
        clear = [point for point in curve if bond.mutual or point.distance_to(bond.end) > head / 2 + 26]
        if len(clear) > 1:
            strokes.append(_stroke(clear, bond.liking, arrow=not bond.mutual))
    return svg("".join(strokes), size, scale)


@lru_cache(maxsize=6)
def _sample(liking: float, arrow: bool, scale: float) -> Surface:
    return svg(_stroke([Vector2(3, 10), Vector2(40 if arrow else 47, 10)], liking, arrow), (50, 20), scale)


def _draw_key(canvas: Canvas, plate: FRect) -> None:
    samples = ("❤️ Liking", 0.5, False), ("⚡ Dislike", -0.5, False), ("Not returned", 0.5, True)
    for row, (label, liking, arrow) in enumerate(samples):
        y = plate.bottom - 70 + row * 21
        canvas.put(_sample(liking, arrow, canvas.scale), midleft=(plate.left + 22, y))
        canvas.text(label, 13, LILAC, face="regular", midleft=(plate.left + 78, y))
