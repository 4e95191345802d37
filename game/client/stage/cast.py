"""Figures and scenery, from the back of the scene to the front, with their names and bars."""

import math
import time
from operator import itemgetter
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.client.art.colors import GOLD, INK, ROSE, WHITE, parse_color
from game.client.art.ground import Prop
from game.client.art.people import STRIDES, Pose
from game.client.art.shapes import faded, hoop, shadow, silhouette, stamp
from game.client.art.sprites import icon, is_person, sprite
from game.client.art.text import Type, lettering
from game.client.motion import Point
from game.client.stage.camera import FOOT, Camera
from game.client.view import Figure, View
from game.protocol import Look

FLASH_SECONDS = 0.28
HOLD_SECONDS = 1.0
_POSING_SECONDS = 0.002  # each new pose takes time to draw, so in a crowd the rest wait a frame for theirs
_FRIEND = (150, 226, 255)
_NAMED_WITHIN = 9  # tiles; farther off, only players are named


class Placed(NamedTuple):
    figure: Figure
    image: Surface
    rect: Rect
    foot: tuple[int, int]
    pose: Pose


class Cast:
    def __init__(self, view: View, camera: Camera) -> None:
        self._view, self._camera = view, camera
        self.placed: dict[str, Placed] = {}
        self._hit_at: dict[str, float] = {}
        self._holding: dict[str, tuple[str, float]] = {}

    def flash(self, figure: Figure, now: float) -> None:
        self._hit_at = {key: at for key, at in self._hit_at.items() if now - at < FLASH_SECONDS}
        self._hit_at[figure.entity.id] = now

    def hold_up(self, figure: Figure, emoji: str, now: float) -> None:
        self._holding = {key: held for key, held in self._holding.items() if now - held[1] < HOLD_SECONDS}
        self._holding[figure.entity.id] = emoji, now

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
        deadline = time.perf_counter() + _POSING_SECONDS
        self.placed = {
            key: self._pose(figure, now, lively, hurried=time.perf_counter() > deadline)
            for key, figure in self._view.figures.items()
            if left < figure.x < right and top < figure.y < bottom + 3
        }

    def draw(self, screen: Surface, props: list[Prop], now: float) -> None:
        camera, tile = self._camera, self._camera.tile
        layers: list[tuple[float, Surface, tuple[int, int]]] = []
        for prop in props:
            x, y = camera.to_screen(prop.x, prop.y)
            layers.append((prop.y, prop.image, (x - prop.image.width // 2, y - prop.image.height)))
        for key, (figure, image, rect, (x, y), _) in self.placed.items():
            width = round(rect.width * (0.8 if figure.entity.kind == "soul" else 1.15))
            stamp(screen, shadow(width), x, y - max(0, width - tile / 2) * 0.09)
            depth = figure.y + FOOT + (0.01 if figure.entity.kind == "soul" else 0)
            layers.append((depth, image, rect.topleft))
            emoji, since = self._holding.get(key, ("", 0.0))
            if emoji and now - since < HOLD_SECONDS:
                layers.append((depth + 0.001, *self._held(figure, rect, emoji, now - since)))
        me = self.placed.get(self._view.soul_id)
        if me:
            stamp(screen, hoop(round(tile * 1.15), tile // 2, GOLD, tile / 24), me.foot[0], me.foot[1] - 3)
        layers.sort(key=itemgetter(0))
        screen.fblits([layer[1:] for layer in layers])
        if me:
            # Unseen unless something stands in front, and then the player shows through it.
            screen.blit(faded(me.image, 0.4), me.rect)

    def draw_labels(self, screen: Surface, names: bool, also_named: set[str]) -> None:
        scale, me, bar = self._camera.scale, self._view.me, self._view.main_bar
        taken: list[Rect] = []
        for figure, _, _, (x, y), _ in sorted(
            self.placed.values(), key=lambda each: not each.figure.entity.player
        ):
            entity = figure.entity
            y += round(4 * scale)
            if entity.kind == "soul" and bar and bar.name in entity.stats and figure.fullness(bar) < 1:
                trough = Rect(x - 22 * scale, y, 44 * scale, 9 * scale)
                filled = trough.inflate(-4 * scale, -4 * scale)
                filled.width = math.ceil(filled.width * figure.fullness(bar))
                pygame.draw.rect(screen, INK, trough, border_radius=trough.height)
                pygame.draw.rect(screen, parse_color(bar.color, ROSE), filled, border_radius=trough.height)
                y = trough.bottom - 2
            close = me is not None and math.dist(me.tile, figure.tile) < _NAMED_WITHIN
            if entity.id in also_named or (names and entity.kind == "soul" and (close or entity.player)):
                color = GOLD if figure is me else _FRIEND if entity.player else WHITE
                style = Type(round(13 * scale + 0.4), color, outline=max(1, round(2 * scale)))
                mark = "• " if entity.player and figure is not me else ""
                name = lettering(mark + entity.name[:80], style, round(150 * scale))
                rect = name.get_rect(midtop=(x, y))
                if rect.collidelist(taken) < 0:
                    taken.append(rect.inflate(0, -8 * scale))
                    screen.blit(name, rect)

    def _pose(self, figure: Figure, now: float, lively: bool, hurried: bool) -> Placed:
        entity, tile = figure.entity, self._camera.tile
        own_time = now + hash(entity.id) % 97 / 7
        steps = own_time * min(max(figure.motion.speed * 0.55, 1.3), 3.0)
        rise = 0.0
        if is_person(entity.look) and figure.heading:
            pose = Pose(int(steps * STRIDES) % STRIDES, figure.right, figure.away)
        elif is_person(entity.look):
            pose = Pose(right=figure.right, blink=own_time % 4.3 < 0.14)
        else:
            pose = Pose(right=figure.right)
            if lively and figure.heading:
                rise = abs(math.sin(steps * math.tau)) * 0.11
            elif lively and entity.kind == "artifact" and entity.look.size < 1:
                rise = 0.1 + math.sin(own_time * 2.4) * 0.05
        if hurried and figure is not self._view.me and (last := self.placed.get(entity.id)):
            pose = last.pose
        image = sprite(entity.look, tile, pose)
        foot = self._camera.to_screen(figure.x, figure.y + FOOT)
        rect = image.get_rect(midbottom=(foot[0], foot[1] + tile // 16 - round(rise * tile)))
        hurt = 1 - (now - self._hit_at.get(entity.id, -9.0)) / FLASH_SECONDS
        if hurt > 0:
            image = image.copy()
            image.blit(faded(silhouette(image, WHITE), hurt * (1.0 if lively else 0.4)))
            rect.x += round(math.sin(hurt * 14) * tile * 0.06 * lively)
        return Placed(figure, image, rect, foot, pose)

    def _held(self, figure: Figure, body: Rect, emoji: str, age: float) -> tuple[Surface, tuple[int, int]]:
        tile, side = self._camera.tile, 1 if figure.right else -1
        swing = math.sin(min(1.0, age / 0.4) * math.pi)
        image = pygame.transform.rotozoom(
            icon(Look(emoji), round(tile * 0.58)), -side * swing * 32, min(1.0, 0.4 + age * 6)
        )
        hand = body.centerx + side * tile * 0.55, body.bottom - tile * (0.5 + 0.16 * swing)
        return faded(image, (HOLD_SECONDS - age) * 6), image.get_rect(center=hand).topleft
