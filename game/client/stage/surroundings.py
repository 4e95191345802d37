"""What kind of land lies around the camera, for the sky and the ambience to suit."""

from dataclasses import dataclass

import numpy as np

from game.client.art.patterns import LIQUID
from game.client.motion import Tile
from game.client.view import View

_WIDE, _NEAR = 25, 13  # tiles


@dataclass(frozen=True)
class Surroundings:
    outdoors: bool = False
    """The land goes on in every direction, where a room or a cave would end."""
    green: float = 0.0
    wet: float = 0.0


def survey(view: View, middle: Tile) -> Surroundings:
    wide = view.tiles(middle[0] - _WIDE // 2, middle[1] - _WIDE // 2, _WIDE)
    near = view.tiles(middle[0] - _NEAR // 2, middle[1] - _NEAR // 2, _NEAR)

    def share(pattern: str) -> float:
        return float(np.array([*(each.pattern == pattern for each in view.terrains), False])[near].mean())

    return Surroundings(bool((wide >= 0).all()), share("grass"), share(LIQUID))
