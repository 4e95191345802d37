import numpy as np
import pygame
import pytest

from game.client.art.ground import MARGIN, SPAN, Plan, bake
from game.client.art.patterns import PATCH, texture
from game.protocol import Look, TerrainView

TILE = 24
RED, BLUE = TerrainView("red", "#c00000"), TerrainView("blue", "#0000c0")


def baked(x, terrains, choose):
    first = x * PATCH - MARGIN
    cells = bytes(choose(first + column, row - MARGIN) for column in range(SPAN) for row in range(SPAN))
    return bake(Plan(x, 0, TILE, cells, terrains))


def is_blue(patch):
    colors = pygame.surfarray.array3d(patch.image).astype(int)
    return colors[..., 2] > colors[..., 0]


def test_each_pattern_makes_a_texture_of_its_own():
    patterns = [
        "grass",
        "dirt",
        "sand",
        "water",
        "cobble",
        "cracks",
        "furrows",
        "planks",
        "bricks",
        "unheard of",
    ]
    assert len({pygame.image.tobytes(texture((90, 140, 90), each, TILE), "RGB") for each in patterns}) == 10


@pytest.mark.parametrize(("pattern", "wanders"), [("", True), ("planks", False)])
def test_an_edge_wanders_unless_it_was_built(pattern, wanders):
    blue = is_blue(baked(0, (RED, TerrainView("blue", "#0000c0", pattern)), lambda x, y: y >= 4))
    assert (np.ptp(blue.argmax(axis=1)) > 1) == wanders


def test_an_edge_runs_on_unbroken_into_the_next_patch():
    left, right = (is_blue(baked(x, (RED, BLUE), lambda x, y: y >= x - 4)) for x in (0, 1))
    assert abs(left[-1].argmax() - right[0].argmax()) <= 2


def test_a_single_changed_tile_can_be_seen():
    blue = is_blue(baked(0, (RED, BLUE), lambda x, y: (x, y) == (3, 3)))
    assert blue.sum() > TILE * TILE / 4


def test_a_wood_has_a_tree_on_every_tile_and_the_same_ones_each_time():
    wood = (TerrainView("wood", "green", solid=True, scenery=(Look("🌲", size=2),), density=1),)
    first, second = ([prop[:2] for prop in baked(0, wood, lambda x, y: 0).props] for _ in range(2))
    assert len(first) == PATCH * PATCH
    assert first == second
