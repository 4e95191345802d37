import math
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from game.client.art.people import Pose
from game.client.art.sprites import UNKNOWN, icon, sprite
from game.protocol import Look


def pixels(look, pose=None):
    return pygame.image.tobytes(sprite(look, 48, pose or Pose()), "RGBA")


@pytest.mark.parametrize(
    "look",
    [
        Look("anvil", tint="\ud800", size=math.nan),
        Look("🐉" * 5000, tint="\0", size=1e9),
        Look("🐉", tint="white", size=-3),
        Look("❤️‍🔥 hot"),
        Look(skin="plaid", hair="#12", hair_style="mullet", cloth='"/>', hat="fez"),
        Look(paths=(("M0 0", "red"),)),
        Look(paths=(("M0 0L9999 9999C1 2", "no such colour"),)),
    ],
)
def test_any_look_becomes_a_visible_picture_of_a_sane_size(look):
    for image in (sprite(look, 48), icon(look, 48)):
        assert image.get_bounding_rect().width > 0
        assert image.width < 48 * 7


@pytest.mark.parametrize(
    "data", ['M0 0H90V90Z"/><rect width="99" height="99', "M0 0H1e30V90Z", "M0 0H900000V9Z"]
)
def test_a_drawing_with_anything_but_plain_path_data_falls_back(data):
    assert pixels(Look(paths=((data, "red"),))) == pixels(Look(UNKNOWN))


def test_a_drawing_has_its_fill_and_a_dark_outline():
    image = sprite(Look(paths=(("M10 10H90V90H10Z", "#00c000"),)), 48)
    middle, edge = image.get_at(image.get_rect().center), image.get_at((0, image.height // 2))
    assert middle.g > 150 > middle.r
    assert max(edge[:3]) < 70


def test_a_tint_recolours_an_emoji():
    red, _, blue, _ = pygame.transform.average_color(sprite(Look("🍅", "#3060ff"), 48), consider_alpha=True)
    assert blue > 2 * red


def test_every_feature_and_stride_makes_a_different_person():
    looks = [
        Look(skin="tan", hair_style=style) for style in ("short", "long", "buns", "spiky", "beard", "bald")
    ]
    looks += [Look(skin="tan", hat=hat) for hat in ("wizard", "straw", "helm", "crown", "hood", "cap")]
    pictures = [pixels(look) for look in looks] + [pixels(looks[0], Pose(stride)) for stride in (0, 1, 4, 6)]
    assert len(set(pictures)) == len(pictures)


def test_a_sprite_can_be_drawn_while_the_ground_worker_mirrors_it(screen):
    look = Look("🌳", size=6)
    image, drawn = sprite(look, 96, Pose()), 0
    with ThreadPoolExecutor(1) as worker:
        mirroring = worker.submit(lambda: [sprite.__wrapped__(look, 96, Pose(right=True)) for _ in range(20)])
        while not mirroring.done() or not drawn:
            drawn += screen.blit(image, (0, 0)).width
    assert mirroring.result()[0].size == image.size


@pytest.mark.parametrize("said", ["dragon", ":Dragon:", "a big 🐉!"])
def test_an_emoji_that_is_named_or_comes_after_words_is_still_drawn(said):
    meant, drawn = (pygame.image.tobytes(sprite(Look(each), 48), "RGBA") for each in ("🐉", said))
    assert drawn == meant
