"""Keeps the ground around the camera baked, on a worker, so that no frame waits for it."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.client.art.colors import WHITE
from game.client.art.ground import MARGIN, SPAN, VOID, Patch, Plan, Prop, bake, rough
from game.client.art.patterns import PATCH
from game.client.art.shapes import stamp, svg
from game.client.motion import Tile
from game.client.stage.camera import Camera
from game.client.view import View

AHEAD = 7
"""Tiles beyond the screen that are baked before they are needed."""
_IN_FLIGHT = 3


class Land:
    def __init__(self, view: View, camera: Camera) -> None:
        self._view, self._camera = view, camera
        self._worker = ThreadPoolExecutor(1, "ground")
        self._plans: dict[Tile, Plan] = {}
        self._planned_for = (-1, 0)
        self._baked: dict[Tile, Patch] = {}
        self._stand_ins: dict[Tile, Patch] = {}
        self._baking: dict[Tile, Future[Patch]] = {}

    @property
    def ready(self) -> bool:
        """Whether all the ground on screen is baked."""
        return all(self._is_fresh(key) for key in self._keys(0.5))

    def forget(self) -> None:
        self._baked, self._stand_ins, self._baking = {}, {}, {}

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def update(self) -> None:
        for key in [key for key, baking in self._baking.items() if baking.done()]:
            self._baked[key] = self._baking.pop(key).result()
            self._stand_ins.pop(key, None)
        stale = [key for key in self._keys(AHEAD) if key not in self._baking and not self._is_fresh(key)]
        here = self._camera.x / PATCH - 0.5, self._camera.y / PATCH - 0.5
        for key in sorted(stale, key=lambda key: math.dist(key, here))[: _IN_FLIGHT - len(self._baking)]:
            self._baking[key] = self._worker.submit(bake, self._plan(key))
        if stale:
            kept = set(self._keys(AHEAD + PATCH / 2))
            for store in (self._baked, self._stand_ins, self._plans):
                for key in store.keys() - kept:
                    del store[key]

    def draw(self, screen: Surface, now: float) -> None:
        """`now` moves the ripples."""
        camera = self._camera
        # One origin for all, since patches rounded one by one could leave a seam between them.
        left, top = camera.to_screen(-0.5, -0.5)
        side = PATCH * camera.tile
        patches = [self._shown(key) for key in self._keys(0)]
        screen.fblits(
            [(each.image, (left + each.plan.x * side, top + each.plan.y * side)) for each in patches]
        )
        for patch in patches:
            for x, y in patch.ripples:
                age = (now * 0.3 + x * 7.3 + y * 3.1) % 1
                image = _ripple(camera.tile, round(math.sin(age * math.pi) * 8))
                stamp(screen, image, *camera.to_screen(x + age * 0.4, y))

    def props(self) -> list[Prop]:
        """The standing scenery that may reach the screen."""
        left, top, right, bottom = self._camera.bounds(1.5)
        patches = [self._baked[key] for key in self._keys(3) if key in self._baked]
        return [
            prop
            for patch in patches
            if patch.plan.tile == self._camera.tile
            for prop in patch.props
            if left < prop.x < right and top + 1 < prop.y < bottom + 1.5
        ]

    def _keys(self, margin: float) -> list[Tile]:
        left, top, right, bottom = (math.floor((edge + 0.5) / PATCH) for edge in self._camera.bounds(margin))
        return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]

    def _is_fresh(self, key: Tile) -> bool:
        return key in self._baked and self._baked[key].plan == self._plan(key)

    def _plan(self, key: Tile) -> Plan:
        view, tile = self._view, self._camera.tile
        if self._planned_for != (view.land_revision, tile):
            self._planned_for, self._plans = (view.land_revision, tile), {}
        if key not in self._plans:
            tiles = view.tiles(key[0] * PATCH - MARGIN, key[1] * PATCH - MARGIN, SPAN)
            used = sorted(set(tiles.ravel().tolist()))
            cells = np.searchsorted(used, tiles)
            terrains = tuple(view.terrains[index] if index >= 0 else VOID for index in used)
            self._plans[key] = Plan(*key, tile, cells.astype(np.uint8).tobytes(), terrains)
        return self._plans[key]

    def _shown(self, key: Tile) -> Patch:
        baked = self._baked.get(key)
        if baked and baked.plan.tile == self._camera.tile:
            return baked
        plan = self._plan(key)
        if key not in self._stand_ins or self._stand_ins[key].plan != plan:
            stretched = baked and pygame.transform.scale(baked.image, (PATCH * plan.tile,) * 2)
            self._stand_ins[key] = Patch(plan, stretched, [], []) if stretched else rough(plan)
        return self._stand_ins[key]


@lru_cache(maxsize=32)
def _ripple(tile: int, strength: int) -> Surface:
    paint = f'fill="none" stroke="rgb{WHITE}" stroke-width="2" opacity="{strength / 13}"'
    return svg(f'<path d="M2 3Q7 8 12 3Q17 8 22 3" {paint}/>', (24, 9), tile / 48)
