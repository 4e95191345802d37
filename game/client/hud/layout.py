"""Where each part of the HUD goes, for a wide screen and for an upright one."""

from dataclasses import dataclass

from pygame import FRect

from game.client.canvas import Canvas, box
from game.client.motion import Point

EDGE = 14
BAR_HEIGHT = 108


@dataclass(frozen=True)
class Layout:
    portrait: FRect
    place: FRect
    master: FRect
    menu: FRect
    minimap: FRect
    stick: FRect
    wish: FRect
    bar: FRect  # the most that the bar may take
    prompt: FRect  # takes the bar's place while aiming
    banner: FRect  # free for news that everyone should see
    notices: Point
    chronicle: FRect
    forge: FRect  # the most that the forge may take; the portrait can push its top down


def lay_out(canvas: Canvas) -> Layout:
    area = canvas.area.inflate(-2 * EDGE, -2 * EDGE)
    portrait = box(248, 80, topleft=area.topleft)
    menu = box(56, 60, topright=area.topright)
    master = box(min(280, menu.left - portrait.right - 20), 60, topright=(menu.left - 8, area.top))
    if canvas.upright:
        bar = box(area.width, BAR_HEIGHT, bottomleft=area.bottomleft)
        floor = bar.top - 16
        place = box(master.width + 64, 42, topright=(area.right, menu.bottom + 10))
    else:
        bar = box(area.width - 316, BAR_HEIGHT, midbottom=area.midbottom)
        floor = area.bottom - 4
        room = min(master.left - area.centerx, area.centerx - portrait.right) - 10
        middle = area.centerx if room > 130 else (portrait.right + master.left) / 2
        place = box(max(2 * room, 280), 44, midtop=(middle, area.top))
    stick = box(140, 140, bottomleft=(area.left + 4, floor))
    wish = box(128, 128, bottomright=(area.right - 6, floor - 4))
    minimap = box(124, 124, topright=(area.right, max(menu.bottom, place.bottom) + 10))
    prompt = box(440, 72, midbottom=bar.midbottom)
    notices = area.centerx, (stick.top if canvas.upright else bar.top) - 10
    if canvas.upright:
        chronicle = box(min(380, area.width - 304), 84, midbottom=(area.centerx + 4, floor))
        forge = FRect(area.topleft, (min(520, area.width - 136), area.height / 2 - 60))
    else:
        chronicle = box(284, 84, bottomright=(area.right, wish.top - 26))
        forge = FRect(area.topleft, (min(460, area.width * 0.42), min(stick.top - 28, 620)))
    left, right = portrait.right + 14, minimap.left - 14
    width = min(520, 2 * min(area.centerx - left, right - area.centerx))
    banner = box(width, 96, midtop=(area.centerx, menu.bottom + 10))
    if canvas.upright:
        banner = box(min(520, area.width), 96, midtop=(area.centerx, minimap.bottom + 70))
    return Layout(
        portrait, place, master, menu, minimap, stick, wish, bar, prompt, banner, notices, chronicle, forge
    )
