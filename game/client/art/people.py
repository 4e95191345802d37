"""People, drawn from a few features, in any pose of their walk."""

import math
from typing import NamedTuple

from game.client.art.colors import GOLD, INK, WHITE, Rgb, css, darker, lighter, mix, parse_color
from game.protocol import Look

BOX = (64, 86)
STRIDES = 8


class Pose(NamedTuple):
    stride: int | None = None  # which of the walk's pictures; None stands
    right: bool = False
    away: bool = False
    blink: bool = False
    breath: bool = False


_LINE = f'stroke="{css(INK)}" stroke-width="2"'
_BOOT: Rgb = (96, 60, 52)
_FRINGE = "M15 42C11 16 53 16 49 42C47 38 46 35 45 32C38 36 27 36 22 30C20 35 18 38 15 42Z"
_PARTED = "M15 45C9 15 55 15 49 45C46 38 38 36 30 29C26 35 18 37 15 45Z"
_SPIKES = (
    "M15 42L11 30L16 29L14 19L23 21L26 12L33 19L41 13L43 22L52 21L49 29L53 32L49 42"
    "L45 33L40 36L35 31L29 36L24 31L19 35Z"
)
_HAIR = {"long": _PARTED, "buns": _PARTED, "spiky": _SPIKES, "bald": ""}


def _shape(path: str, fill: Rgb, line: str = _LINE) -> str:
    return f'<path d="{path}" fill="{css(fill)}" {line}/>'


def _oval(x: float, y: float, across: float, down: float, fill: Rgb, line: str = _LINE) -> str:
    return f'<ellipse cx="{x:.2f}" cy="{y:.2f}" rx="{across}" ry="{down}" fill="{css(fill)}" {line}/>'


def _stroke(path: str, color: Rgb, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{css(color)}" stroke-width="{width}"/>'


def person(look: Look, pose: Pose) -> str:
    """SVG elements for a person who faces a little to the left."""
    skin = parse_color(look.skin, (244, 200, 160))
    hair = parse_color(look.hair, (98, 62, 44))
    cloth = parse_color(look.cloth, (92, 124, 220))
    turn = 0.0 if pose.stride is None else pose.stride * math.tau / STRIDES
    swing = math.sin(turn)
    lift = 0.0 if pose.stride is None else math.cos(turn)
    behind = _hair_behind(look, hair, cloth)
    body = _body(skin, cloth, swing, pose.away)
    upper = (body + behind if pose.away else behind + body) + _head(look, skin, hair, pose)
    upper += _hat(look.hat, cloth, pose.away)
    legs = _leg(37 + 5 * swing, max(0, -lift) * 3.5, cloth) + _leg(27 - 5 * swing, max(0, lift) * 3.5, cloth)
    return f'{legs}<g transform="translate(0 {1.1 * pose.breath - 2 * abs(lift):.2f})">{upper}</g>'


def _leg(x: float, raised: float, cloth: Rgb) -> str:
    shin = f"M{32 + (x - 32) * 0.7:.2f} 70L{x:.2f} {79 - raised:.2f}"
    trousers = _stroke(shin, INK, 8.5) + _stroke(shin, darker(cloth, 0.55), 4.8)
    return trousers + _oval(x - 1, 81 - raised, 5.2, 3.5, _BOOT)


def _arm(shoulder: float, hand: float, skin: Rgb, cloth: Rgb) -> str:
    sleeve = f"M{shoulder} 58L{hand:.2f} 65"
    return _stroke(sleeve, INK, 8.5) + _stroke(sleeve, cloth, 4.8) + _oval(hand, 67, 3.5, 3.5, skin)


def _body(skin: Rgb, cloth: Rgb, swing: float, away: bool) -> str:
    return (
        _arm(24, 19 + 4 * swing, skin, darker(cloth, 0.2))
        + _shape("M24 53H40C43 60 44 67 44 73C37 77 27 77 20 73C20 67 21 60 24 53Z", cloth)
        + _shape("M24.6 55H39.4L41 60C35 63 29 63 23 60Z", darker(cloth, 0.22), "")
        + _shape("M21.4 66C28 68.5 36 68.5 42.6 66L43 69.4C36 72 28 72 21 69.4Z", darker(cloth, 0.6), "")
        + ("" if away else _oval(30, 69.5, 2.4, 2.1, GOLD, ""))
        + _arm(40, 45 - 5 * swing, skin, cloth)
    )


def _hair_behind(look: Look, hair: Rgb, cloth: Rgb) -> str:
    if look.hat == "hood":
        return _shape("M32 15C48 18 56 36 53 50C48 60 16 60 11 50C8 36 16 18 32 15Z", darker(cloth, 0.3))
    if look.hair_style == "long":
        mane = "M15 36C15 18 49 18 49 36C50 46 54 54 51 61C40 65 24 65 13 61C10 54 14 46 15 36Z"
        return _shape(mane, darker(hair, 0.16))
    if look.hair_style == "buns":
        return _oval(14, 27, 7.5, 7.5, hair) + _oval(50, 27, 7.5, 7.5, hair)
    return ""


def _head(look: Look, skin: Rgb, hair: Rgb, pose: Pose) -> str:
    top = _HAIR.get(look.hair_style, _FRINGE)
    if top == _SPIKES and look.hat not in ("", "crown"):
        top = _FRINGE
    head = _oval(32, 41, 17, 15, hair if pose.away and top else skin)
    if pose.away:
        return head + (_shape(top, hair) + _oval(32, 40, 15.8, 12, hair, "") if top else "")
    if look.hair_style == "beard":
        head += _shape(
            "M15.5 44C21 50 26 46 30 47C35 46 42 50 48.5 44C49 56 39 64 31 65C22 63 15 55 15.5 44Z", hair
        )
    else:
        blush = mix(skin, (255, 96, 120), 0.42)
        head += _oval(20, 47.5, 2.6, 1.9, blush, "") + _oval(41, 47.5, 3.2, 1.9, blush, "")
    head += _stroke("M27.5 49.5C29 52 31.5 52 33 49.5", INK, 1.4)
    for x in (24.0, 36.5):
        if pose.blink:
            head += _stroke(f"M{x - 2.4} 43.5H{x + 2.4}", INK, 1.6)
        else:
            head += _oval(x, 42.8, 2.4, 3.3, INK, "") + _oval(x - 0.7, 41.4, 1, 1.1, WHITE, "")
    if top:
        head += _shape(top, hair) + _stroke("M34 26C38 26 41 27.5 43 29.5", lighter(hair, 0.35), 1.8)
    return head


def _hat(hat: str, cloth: Rgb, away: bool) -> str:
    match hat:
        case "wizard":
            return (
                _oval(32, 30, 25, 6.5, darker(cloth, 0.22))
                + _shape(
                    "M18 29C22 18 26 6 35 4C42 3 47 7 49 13C45 11 42 11 40 13L46 29C38 33 26 33 18 29Z", cloth
                )
                + _shape("M20.6 24.5C28 28 36 28 43.4 24.5L44.7 28.4C37 32 27 32 19.3 28.4Z", GOLD, "")
            )
        case "straw":
            return (
                _oval(32, 30, 27, 7, (236, 196, 102))
                + _shape("M19 29C18 11 46 11 45 29C38 33 26 33 19 29Z", (248, 222, 142))
                + _shape("M20.2 24.5C28 28 36 28 43.8 24.5L44 28.4C37 32 27 32 20 28.4Z", (214, 78, 80), "")
            )
        case "helm":
            rim = "C42 52 22 52 14 47Z" if away else "L44 46L43 36H33L30.5 41L28 36H20L19 46Z"
            return (
                _shape("M29 21C26 8 40 4 48 12C41 12 37 15 37 21Z", lighter(cloth, 0.15))
                + _shape(f"M14 47C7 11 57 11 50 47{rim}", (192, 203, 220))
                + _stroke("M21 29C23 26 26 24.5 29 24", WHITE, 2)
            )
        case "crown":
            crown = _shape("M21 26L18 11L26 17L32 8L38 17L46 11L43 26C36 28 28 28 21 26Z", GOLD)
            return crown + _oval(32, 21.5, 2.2, 2.6, (230, 70, 110), "")
        case "hood":
            rim = "C46 61 18 61 11 50Z" if away else "C50 46 48 32 31 29C16 33 14 46 11 50Z"
            return _shape(f"M11 50C8 36 16 18 32 15C48 18 56 36 53 50{rim}", darker(cloth, 0.08))
        case "cap":
            peak = _shape("M30 31C20 28 9 30 6 35C13 38 24 37 32 34Z", darker(cloth, 0.3))
            dome = _shape("M15 33C14 13 50 13 49.5 35C40 32 25 31 15 33Z", lighter(cloth, 0.1))
            return dome if away else peak + dome
    return ""
