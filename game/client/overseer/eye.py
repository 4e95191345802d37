"""Where the overseer looks, and keeping the server told of it."""

import msgspec
from pygame import Vector2

from game.client.motion import Point, tile_at
from game.client.stage.camera import Camera
from game.client.view import Figure
from game.client.visit import Visit
from game.protocol import CHUNK, Gaze

_PIXELS_A_SECOND = 800  # by keys or a gamepad, at 720p


class Eye:
    def __init__(self, visit: Visit, camera: Camera) -> None:
        self._visit, self._view, self._camera = visit, visit.view, camera
        self.following = ""
        self._place = visit.view.place.id if visit.view.place else ""
        self._point = Vector2(camera.x, camera.y)
        self._told: Gaze | None = None

    @property
    def followed(self) -> Figure | None:
        return self._view.figures.get(self.following)

    def go_to(self, place: str) -> None:
        self.following, self._place, self._point = "", place, Vector2()

    def let_go(self) -> None:
        if self.following and self._view.place:
            self._place, self._point = self._view.place.id, Vector2(self._camera.x, self._camera.y)
        self.following = ""

    def look_at(self, point: Point) -> None:
        self.let_go()
        if self._is_land(point):
            self._point = Vector2(point)

    def drag(self, pixels: Point) -> None:
        """The land stays under the finger, up to the edge of a place that has one."""
        self.let_go()
        camera, lost = self._camera, not self._is_land((self._point.x, self._point.y))
        for step in (Vector2(pixels[0], 0) / camera.tile, Vector2(0, pixels[1]) / camera.tile):
            x, y = self._point - step
            if lost or self._is_land((x, y)):
                self._point.update(x, y)
                camera.x, camera.y = camera.x - step.x, camera.y - step.y

    def update(self, seconds: float, push: Vector2, aside: Vector2) -> Point:
        """Where the camera belongs. A soul that is followed is kept `aside` pixels from the middle."""
        camera, view = self._camera, self._view
        if push:
            x, y = -push.normalize() * _PIXELS_A_SECOND * camera.scale * seconds
            self.drag((x, y))
        self._tell()
        if followed := self.followed:
            return followed.x - aside.x / camera.tile, followed.y - 0.3 - aside.y / camera.tile
        if self.following or view.place is None or view.place.id != self._place:
            return camera.x, camera.y  # the new view is on its way
        return self._point.x, self._point.y

    def _tell(self) -> None:
        x, y = (part // CHUNK * CHUNK for part in tile_at((self._point.x, self._point.y)))
        gaze = Gaze(self.following) if self.following else Gaze(place=self._place, at=(x, y))
        if not self._visit.online:
            self._told = None  # a new connection starts from the host's own soul
        elif gaze != self._told:
            self._told = gaze
            self._visit.command("watch", **msgspec.to_builtins(gaze))

    def _is_land(self, point: Point) -> bool:
        return bool(self._view.tiles(*tile_at(point), 1)[0, 0] >= 0)
