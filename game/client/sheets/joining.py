"""Picking a world to join."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import GOLD, LILAC, ROSE
from game.client.art.shapes import PLAIN
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.pages import PAGER, Pages, Row
from game.client.sheets.sheet import HEAD, Sheet
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.protocol import VERSION
from game.protocol.friends import Nearby, title_of

_ROW, _SIDE, _FOOT = 78, 22, TARGET + 32
_NONE_YET = "Ask your friend to choose “Open to friends” in the menu, and their world will appear here."


class WorldList(Sheet):
    """It fills and empties as worlds come and go. `join` is given an address."""

    calm = True

    def __init__(self, shell: Shell, join: Callable[[str], None]) -> None:
        super().__init__()
        self._shell, self._join = shell, join
        self._pages = Pages()

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        plate = box(min(area.width - 24, 600), HEAD + 4 * _ROW + _FOOT + 4, center=area.center)
        rows = [Row(_ROW, partial(self._draw_world, world)) for world in self._shell.launcher.discover()]
        self.draw_plate(canvas, plate, "Join a world", "Tap one to go in." if rows else "")
        room = FRect(plate.left + _SIDE, plate.top + HEAD, plate.width - 2 * _SIDE, 4 * _ROW + 4)
        foot = box(PAGER, TARGET, bottomleft=(plate.left + 20, plate.bottom - 20))
        if rows:
            self._pages.draw(canvas, room, rows, foot)
        else:
            _draw_search(canvas, room)
        canvas.button(
            "option/Type an address…",
            box(230, TARGET, bottomright=(plate.right - 20, foot.bottom)),
            self.closing(self._type_address),
            label="Type an address…",
        )
        self.draw_close(canvas, plate)

    def _draw_world(self, world: Nearby, canvas: Canvas, rect: FRect) -> None:
        choose = self.closing(partial(self._join, world.address))
        face = canvas.plate(f"world/{world.address}", rect.inflate(0, -8), choose, PLAIN)
        canvas.emoji("🏠" if world.here else "🌍", 38, (face.left + 36, face.centery))
        left, width, (detail, fine) = face.left + 70, face.width - 84, _detail(world)
        canvas.text(title_of(world.name, world.host), 19, width=width, topleft=(left, face.top + 9))
        canvas.text(
            detail, 14, LILAC if fine else ROSE, face="regular", width=width, topleft=(left, face.top + 38)
        )

    def _type_address(self) -> None:
        title = "The address on your friend's screen"
        self._shell.open(Typing(self._shell.gui, title, self._join, verb="Join"))


def _draw_search(canvas: Canvas, room: FRect) -> None:
    x, y = room.center
    canvas.emoji("📡", 96, (x, y - 76))
    canvas.text("Looking for worlds on your network…", 20, GOLD, width=room.width, midtop=(x, y - 6))
    canvas.text(_NONE_YET, 16, face="regular", width=min(room.width, 420), lines=3, midtop=(x, y + 32))


def _detail(world: Nearby) -> tuple[str, bool]:
    if world.version != VERSION:
        return "It runs another version of Wishforge.", False
    if world.players is None:
        return "It does not answer. Its firewall may be in the way.", False
    return f"{'On this machine' if world.here else world.address} · {world.players} playing", True
