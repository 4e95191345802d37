"""The overseer's controls, and where each goes on a wide screen and on an upright one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.client.art.colors import GOLD
from game.client.art.shapes import BRIGHT, FRAME, PLAIN, Finish
from game.client.art.sprites import accent
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.bar import SLOT
from game.client.hud.layout import BAR_HEIGHT, EDGE
from game.client.motion import Point
from game.client.stage.camera import Camera
from game.client.visit import Visit
from game.protocol import PACES, Look

_DOCK_WIDTH = 6 * SLOT + 20


class Power(NamedTuple):
    label: str
    emoji: str
    use: Callable[[], None]


@dataclass(frozen=True)
class Desk:
    pace: FRect
    place: FRect
    master: FRect
    menu: FRect
    zoom: FRect
    dock: FRect
    dossier: FRect
    chronicle: FRect
    notices: Point
    open: FRect  # where the world is seen past the dossier


def lay_desk(canvas: Canvas, with_dossier: bool) -> Desk:
    area = canvas.area.inflate(-2 * EDGE, -2 * EDGE)
    pace = box(len(PACES) * (TARGET + 6) + 10, TARGET + 16, topleft=area.topleft)
    menu = box(56, 60, topright=area.topright)
    master = box(min(280, menu.left - pace.right - 20), 60, topright=(menu.left - 8, area.top))
    zoom = box(56, 2 * 56 + 8, topleft=(area.left, pace.bottom + 14))
    dock = box(_DOCK_WIDTH, BAR_HEIGHT, midbottom=area.midbottom)
    seen = canvas.area.copy()
    if canvas.upright:
        place = box(340, 42, topright=(area.right, menu.bottom + 10))
        dossier = box(area.width, min(520, area.height * 0.48), bottomleft=(area.left, dock.top - 12))
        chronicle = box(360, 84, bottomleft=(area.left, dock.top - 12))
        chronicle.width = min(360, area.width - 250)
        seen.height = dossier.top if with_dossier else dock.top
    else:
        place = box(min(380, 2 * (master.left - area.centerx - 10)), 44, midtop=area.midtop)
        dossier = box(390, min(760, area.bottom - menu.bottom - 10), topright=(area.right, menu.bottom + 10))
        dock.right = min(dock.right, dossier.left - 12) if with_dossier else dock.right
        chronicle = box(300, 84, bottomleft=(area.left, area.bottom if dock.left > 330 else dock.top - 12))
        seen.size = dossier.left if with_dossier else seen.width, dock.top
    over_dock = chronicle.bottom < dock.top and not (canvas.upright and with_dossier)
    notices = dock.centerx, (chronicle.top - 10 if over_dock else seen.bottom) - 10
    return Desk(pace, place, master, menu, zoom, dock, dossier, chronicle, notices, seen)


def draw_pace(canvas: Canvas, plate: FRect, visit: Visit) -> None:
    canvas.panel(plate, FRAME, 20, solid=True)
    for index, pace in enumerate(PACES):
        canvas.button(
            f"pace/{pace}",
            box(TARGET, TARGET, topleft=(plate.left + 8 + index * (TARGET + 6), plate.top + 7)),
            partial(visit.command, "pace", pace=pace),
            label=f"{pace}×",
            mark={0: "pause", 1: "play"}.get(pace, ""),
            finish=BRIGHT if pace == visit.view.clock.pace else PLAIN,
            size=19,
        )
    if visit.view.clock.pace == 0:
        canvas.text("Time stands still", 16, GOLD, outline=True, topleft=(plate.left + 68, plate.bottom + 14))


def draw_zoom(canvas: Canvas, room: FRect, camera: Camera) -> None:
    for name, mark, step, top in (
        ("zoom/in", "plus", 1, room.top),
        ("zoom/out", "minus", -1, room.bottom - 56),
    ):
        canvas.button(
            name, FRect(room.left, top, 56, 56), partial(camera.zoom, step), mark=mark, finish=FRAME
        )


def draw_dock(canvas: Canvas, room: FRect, powers: Sequence[Power]) -> None:
    plate = box(len(powers) * SLOT + 20, room.height, midbottom=room.midbottom)
    canvas.panel(plate, FRAME, 24, solid=True)
    for index, power in enumerate(powers):
        rect = FRect(plate.left + 14 + index * SLOT, plate.top + 11, SLOT - 8, 70)
        face = canvas.plate(f"power/{power.label}", rect, power.use, Finish.of(accent(Look(power.emoji))), 16)
        canvas.emoji(power.emoji, 46, face.center)
        canvas.text(power.label, 13, center=(rect.centerx, rect.bottom + 13))
