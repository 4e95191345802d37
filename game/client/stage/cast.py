"""Figures and scenery, from the back of the scene to the front."""

import math
import time
from collections import defaultdict
from operator import itemgetter
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.client.art.colors import GOLD, WHITE
from game.client.art.ground import Prop
from game.client.art.life import is_flame, is_tangible, stretched
from game.client.art.patterns import LIQUID
from game.client.art.people import STRIDES, Pose
from game.client.art.shapes import faded, hoop, shadow, silhouette, stamp
from game.client.art.sprites import icon, is_person, sprite
from game.client.motion import Point, Tile, ease
from game.client.stage.camera import FOOT, Camera
from game.client.stage.wind import Wind
from game.client.view import Figure, View
from game.protocol import Look

FLASH_SECONDS = 0.28
HOLD_SECONDS = 6.0
_SWING_SECONDS = 0.4
_POP_SECONDS = 0.35
_POSING_SECONDS = 0.002  # each new pose takes time to draw, so in a crowd the rest wait a frame for theirs
_ELBOW_ROOM = 0.62  # tiles between souls that stand on one tile


class Placed(NamedTuple):
    figure: Figure
    image: Surface
    rect: Rect
    foot: tuple[int, int]
    pose: Pose
    afloat: bool


class Cast:
    def __init__(self, view: View, camera: Camera) -> None:
        self._view, self._camera = view, camera
        self._wind = Wind()
        self.placed: dict[str, Placed] = {}
        self._hit_at: dict[str, float] = {}
        self._came_at: dict[str, float] = {}
        self._holding: dict[str, tuple[str, float]] = {}
        self._aside: dict[str, float] = {}
        self._placed_at = 0.0

    def flash(self, figure: Figure, now: float) -> None:
        self._hit_at = {key: at for key, at in self._hit_at.items() if now - at < FLASH_SECONDS}
        self._hit_at[figure.entity.id] = now

    def pop_up(self, figure: Figure, now: float) -> None:
        self._came_at = {key: at for key, at in self._came_at.items() if now - at < _POP_SECONDS}
        self._came_at[figure.entity.id] = now

    def hold_up(self, figure: Figure, emoji: str, now: float, swing: bool = True) -> None:
        self._holding = {key: held for key, held in self._holding.items() if now - held[1] < HOLD_SECONDS}
        self._holding[figure.entity.id] = emoji, now if swing else now - _SWING_SECONDS

    def under(self, pixel: Point, among: list[Figure]) -> Figure | None:
        """The figure that a finger means. Small ones are given a target as large as a fingertip."""
        finger = 52 * self._camera.scale
        hits = [
            (math.dist(pixel, rect.center), figure)
            for figure in among
            if (placed := self.placed.get(figure.entity.id))
            and (rect := placed.rect)
            .inflate(max(0, finger - rect.width), max(0, finger - rect.height))
            .collidepoint(pixel)
        ]
        return min(hits, key=itemgetter(0))[1] if hits else None

    def place(self, now: float, lively: bool) -> None:
        left, top, right, bottom = self._camera.bounds(3)
        seen = [
            each
            for each in self._view.figures.values()
            if left < each.x < right and top < each.y < bottom + 3
        ]
        self._make_room(seen, ease(now - self._placed_at, 9) if lively else 1.0)
        self._placed_at, deadline = now, time.perf_counter() + _POSING_SECONDS
        self._wind.blow(now if lively else 0.0)
        self.placed = {
            each.entity.id: self._place(each, now, lively, hurried=time.perf_counter() > deadline)
            for each in seen
        }

    def draw(self, screen: Surface, props: list[Prop], now: float, lively: bool) -> None:
        camera, tile = self._camera, self._camera.tile
        layers: list[tuple[float, Surface, tuple[int, int]]] = []
        for prop in props:
            (x, y), image = (
                camera.to_screen(prop.x, prop.y),
                self._wind.bend(prop.image, prop.look, prop.x, prop.y),
            )
            layers.append((prop.y, image, (x - image.width // 2, y - image.height)))
        for key, (figure, image, rect, (x, y), _, afloat) in self.placed.items():
            width = 2 * round(rect.width * (0.4 if figure.entity.kind == "soul" else 0.57))
            if afloat:
                stamp(screen, hoop(width + tile // 3, width // 3 + tile // 6, WHITE, tile / 30), x, y)
            else:
                stamp(screen, shadow(width), x, y - max(0, width - tile / 2) * 0.09)
            depth = figure.y + FOOT + (0.01 if figure.entity.kind == "soul" else 0)
            layers.append((depth, image, rect.topleft))
            emoji, since = self._holding.get(key, ("", 0.0))
            if emoji and now - since < (
                HOLD_SECONDS if is_person(figure.entity.look) and is_tangible(emoji) else 1
            ):
                age = now - since if lively else _SWING_SECONDS
                layers.append(
                    (depth + (-0.001 if figure.away else 0.001), *self._held(figure, rect, emoji, age))
                )
        me = self.placed.get(self._view.soul_id)
        if me:
            stamp(screen, hoop(round(tile * 1.15), tile // 2, GOLD, tile / 24), me.foot[0], me.foot[1] - 3)
        layers.sort(key=itemgetter(0))
        screen.fblits([layer[1:] for layer in layers])
        if me:
            # Unseen unless something stands in front, and then the player shows through it.
            screen.blit(faded(me.image, 0.4), me.rect)

    def _make_room(self, figures: list[Figure], share: float) -> None:
        """Souls do not block each other, so those that stand on one tile are drawn side by side."""
        standing: dict[Tile, list[str]] = defaultdict(list)
        for figure in figures:
            if figure.entity.kind == "soul" and not figure.heading:
                standing[figure.tile].append(figure.entity.id)
        wanted = {
            key: (index - (len(keys) - 1) / 2) * min(_ELBOW_ROOM, 1.3 / (len(keys) - 1))
            for keys in standing.values()
            if len(keys) > 1
            for index, key in enumerate(keys)
        }
        moved = {
            key: (at := self._aside.get(key, 0.0)) + (wanted.get(key, 0.0) - at) * share
            for key in wanted.keys() | self._aside.keys()
        }
        self._aside = {key: at for key, at in moved.items() if abs(at) > 0.005}

    def _place(self, figure: Figure, now: float, lively: bool, hurried: bool) -> Placed:
        entity, tile = figure.entity, self._camera.tile
        own_time = now + hash(entity.id) % 97 / 7
        pose, rise, stretch = _bearing(figure, own_time)
        pose = pose if lively or figure.heading else Pose(right=figure.right)
        terrain = self._view.terrain_at(figure.tile)
        afloat = terrain is not None and terrain.pattern == LIQUID
        rise += math.sin(own_time * 1.7) * 0.035 * afloat
        if hurried and figure is not self._view.me and (last := self.placed.get(entity.id)):
            pose, stretch = last.pose, 0
        image = stretched(sprite(entity.look, tile, pose), stretch * lively)
        if entity.kind != "soul":
            image = self._wind.bend(image, entity.look, figure.x, figure.y)
        if lively and (grown := (now - self._came_at.get(entity.id, -9.0)) / _POP_SECONDS) < 1:
            growth = 0.1 + 0.9 * grown + 0.45 * math.sin(grown * math.pi)
            image = pygame.transform.smoothscale_by(image.copy(), growth)
        foot = self._camera.to_screen(figure.x + self._aside.get(entity.id, 0.0), figure.y + FOOT)
        rect = image.get_rect(midbottom=(foot[0], foot[1] + tile // 16 - round(rise * tile * lively)))
        hurt = 1 - (now - self._hit_at.get(entity.id, -9.0)) / FLASH_SECONDS
        if hurt > 0:
            image = image.copy()
            image.blit(faded(silhouette(image, WHITE), hurt * (1.0 if lively else 0.4)))
            rect.x += round(math.sin(hurt * 14) * tile * 0.06 * lively)
        return Placed(figure, image, rect, foot, pose, afloat)

    def _held(self, figure: Figure, body: Rect, emoji: str, age: float) -> tuple[Surface, tuple[int, int]]:
        tile, side = self._camera.tile, 1 if figure.right else -1
        image = icon(Look(emoji), round(tile * 0.52))
        swing = math.sin(age / _SWING_SECONDS * math.pi) if age < _SWING_SECONDS else 0.0
        if swing:
            image = pygame.transform.rotozoom(image, -side * swing * 40, 1 + 0.25 * swing)
        hand = body.centerx + side * tile * (0.46 + 0.14 * swing), body.bottom - tile * (0.44 + 0.2 * swing)
        return faded(image, (HOLD_SECONDS - age) * 4), image.get_rect(center=hand).topleft


def _bearing(figure: Figure, now: float) -> tuple[Pose, float, int]:
    """The pose, how many tiles it is lifted, and by what percentage it is stretched."""
    entity = figure.entity
    steps = now * min(max(figure.motion.speed * 0.55, 1.3), 3.0)
    if is_person(entity.look) and figure.heading:
        return Pose(int(steps * STRIDES) % STRIDES, figure.right, figure.away), 0.0, 0
    if is_person(entity.look):
        return Pose(right=figure.right, blink=now % 4.3 < 0.14, breath=now % 2.4 < 1.1), 0.0, 0
    pose = Pose(right=figure.right)
    if figure.heading:
        hop = abs(math.sin(steps * math.tau))
        return pose, hop * 0.12, 4 * round(hop * 2 - 1)
    if is_flame(entity.look):
        return Pose(right=now % 0.7 < 0.35), 0.0, 3 * round(math.sin(now * 11) + math.sin(now * 6.3))
    if entity.kind == "soul":
        return pose, 0.0, 2 * round(math.sin(now * 2.6))
    lying = entity.kind == "artifact" and entity.look.size < 1
    return pose, (0.1 + math.sin(now * 2.4) * 0.05) * lying, 0
