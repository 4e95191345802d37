"""The large map: where friends are, a tap to walk somewhere, and zoom for those who cannot pinch."""

from functools import partial

from pygame import FRect

from game.client.art.colors import GOLD, LILAC, SKY
from game.client.canvas import TARGET, Canvas, box
from game.client.controls.acting import Acting
from game.client.hud.minimap import Map, friends_of
from game.client.motion import Point
from game.client.sheets.sheet import HEAD, Sheet
from game.client.stage.camera import Camera
from game.client.visit import Visit

_TILES = 65  # as many as a client is sure to have been sent
_ASIDE = 250


class Atlas(Sheet):
    calm = True

    def __init__(self, visit: Visit, acting: Acting, camera: Camera) -> None:
        super().__init__()
        self._visit, self._acting, self._camera = visit, acting, camera
        self._map = Map(_TILES, detailed=True)

    def draw(self, canvas: Canvas) -> None:
        area, place = canvas.area, self._visit.view.place
        more = (40, HEAD + 200) if canvas.upright else (_ASIDE + 60, HEAD + 20)
        side = min(620, area.width - 24 - more[0], area.height - 24 - more[1])
        plate = box(side + more[0], side + more[1], center=area.center)
        self.draw_plate(canvas, plate, f"🗺️ {place.name if place else ''}", "Tap the map to walk there.")
        chart = FRect(plate.left + 20, plate.top + HEAD, side, side)
        self._map.draw(canvas, chart, self._visit)
        canvas.zone("map", chart, tap=self._walk)
        if canvas.upright:
            aside = FRect(chart.left, chart.bottom + 12, side, 168)
        else:
            aside = FRect(chart.right + 20, chart.top, _ASIDE, side)
        self._draw_zoom(canvas, box(aside.width, TARGET, bottomleft=aside.bottomleft))
        self._draw_friends(canvas, FRect(aside.topleft, (aside.width, aside.height - TARGET - 10)))
        self.draw_close(canvas, plate)

    def _draw_zoom(self, canvas: Canvas, row: FRect) -> None:
        for name, mark, step, side in (("out", "minus", -1, "midleft"), ("in", "plus", 1, "midright")):
            zoom = partial(self._camera.zoom, step) if self._camera.can_zoom(step) else None
            canvas.button(f"zoom/{name}", box(64, TARGET, **{side: getattr(row, side)}), zoom, mark=mark)
        canvas.text(f"Zoom {self._camera.magnified:.0%}", 15, center=row.center)

    def _draw_friends(self, canvas: Canvas, room: FRect) -> None:
        view, friends = self._visit.view, friends_of(self._visit)
        canvas.text("Friends", 17, GOLD, topleft=room.topleft)
        most = int((room.height - 30) // 26)
        lines = [
            (
                f"🔹 {friend.name[:40]}",
                view.steps_to(friend.at) if view.place and friend.place == view.place.id else None,
            )
            for friend in friends[: most - (len(friends) > most)]
        ]
        for index, (name, steps) in enumerate(lines):
            y = room.top + 42 + 26 * index
            far = canvas.text(
                "elsewhere" if steps is None else f"{steps} steps", 13, LILAC, midright=(room.right, y)
            )
            canvas.text(name, 15, SKY, width=far.left - room.left - 6, midleft=(room.left, y))
        rest = f"and {len(friends) - len(lines)} more" if len(friends) > len(lines) else ""
        note = rest if friends else "Nobody else is playing in this world now."
        top = room.top + 30 + 26 * len(lines)
        canvas.text(note, 14, LILAC, face="regular", width=room.width, lines=2, topleft=(room.left, top))

    def _walk(self, pixel: Point) -> None:
        self.close()
        self._acting.travel(self._map.tile_at(pixel))
