"""What a tap on the world means: use what stands there, walk up to a person, work the land, or just walk."""

import math
import time
from collections.abc import Callable

from game.client.art.colors import CREAM
from game.client.art.shapes import hoop, stamp
from game.client.art.sprites import is_person
from game.client.canvas import Canvas
from game.client.controls.acting import Acting
from game.client.hud.beside import Beside
from game.client.motion import Point, Tile, tile_at
from game.client.stage.stage import Stage
from game.client.view import Figure
from game.client.visit import Visit
from game.protocol import Action

_MARK_SECONDS = 0.6
_NEARBY = 4  # tiles
_TALL = 1.5  # tiles
_WORKED = ("water", "furrows")


class Tapping:
    def __init__(self, visit: Visit, acting: Acting, stage: Stage, use: Callable[[Action], None]) -> None:
        self._visit, self._acting, self._stage, self._use = visit, acting, stage, use
        self.beside = Beside(visit, acting, stage)

    @property
    def nearby(self) -> list[Action]:
        """The fixtures that are close to the soul, the nearest first."""
        me = self._visit.view.me
        away = [
            (math.dist(me.tile, figure.tile), action) for figure, action in self._fixtures().items() if me
        ]
        return [action for steps, action in sorted(away, key=lambda pair: pair[0]) if steps <= _NEARBY]

    def tap(self, pixel: Point) -> None:
        view, fixtures = self._visit.view, self._fixtures()
        people = [
            each for each in view.figures.values() if is_person(each.entity.look) and each is not view.me
        ]
        figure = self._stage.cast.under(pixel, [*fixtures, *people])
        tile = tile_at(self._stage.camera.to_world(pixel))
        self.beside.begin(None)
        if figure in fixtures:
            self._use(fixtures[figure])
        elif figure:
            self.beside.begin(figure)
            self._acting.travel(figure.tile)
        elif (
            (plot := self._plot(tile))
            and (work := self._acting.work)
            and work.goes_on_at(view.terrain_at(plot))
        ):
            self._acting.aim_at(work.question, plot)
        else:
            self.beside.begin(plot)
            self._acting.walk_to(tile)

    def mark_ground(self, canvas: Canvas) -> None:
        if self._acting.destination:
            (tile, since), camera = self._acting.destination, self._stage.camera
            if (age := (time.monotonic() - since) / _MARK_SECONDS) < 1:
                width = 4 * round(camera.tile * (1.2 - 0.8 * age * canvas.lively) / 4)
                stamp(
                    canvas.screen, hoop(width, width // 2, CREAM, camera.tile / 20), *camera.to_screen(*tile)
                )

    def _plot(self, tile: Tile) -> Tile | None:
        """Land that might be worked: trees, rocks, water or a field. A treetop means the tree below."""
        below = tile[0], tile[1] + 1
        here, under = (self._visit.view.terrain_at(each) for each in (tile, below))
        if here and (here.pattern in _WORKED or (here.solid and here.scenery)):
            return tile
        return below if under and under.solid and any(look.size > _TALL for look in under.scenery) else None

    def _fixtures(self) -> dict[Figure, Action]:
        figures = self._visit.view.figures
        return {
            figures[action.artifact_id]: action
            for action in self._visit.actions or ()
            if action.near is not None and action.artifact_id in figures
        }
