import pygame
import pytest

from game.client.sheets.gallery import Exhibit, Gallery
from game.client.sheets.pages import Row
from game.client.sheets.reading import Reading
from game.protocol import Look
from tests.client.samples import action


@pytest.fixture
def tops(player):
    """Where each row of a long reading was last drawn."""
    tops = {}
    rows = [Row(40, lambda _, rect, number=number: tops.update({number: rect.top})) for number in range(60)]
    player.shell.open(Reading("Long", "", lambda *_: rows))
    player.step()
    return tops


@pytest.fixture
def chosen(player):
    chosen = []
    exhibits = [Exhibit(str(n), Look("🌷"), "Tulip", lambda n=n: chosen.append(n)) for n in range(100)]
    player.shell.open(Gallery("Many", "", exhibits))
    return chosen


def test_a_reading_follows_the_finger_and_stays_where_it_is_left(player, tops):
    before = tops[5]
    player.drag("page", (0, -80))
    player.wait(0.2)
    assert before - tops[5] == pytest.approx(80 / 0.8, abs=1)


def test_a_reading_that_is_pulled_past_its_start_springs_back(player, tops):
    before = tops[0]
    player.drag("page", (0, 120))
    assert tops[0] > before
    player.until(lambda: tops[0] == before)


def test_the_arrows_pass_over_no_row_and_the_wheel_scrolls(player, tops):
    while 59 not in tops:
        player.tap("page/on")
    assert set(tops) == set(range(60))
    tops.clear()
    player.post(pygame.MOUSEMOTION, pos=player.locate("page"))
    player.post(pygame.MOUSEWHEEL, y=100)
    player.until(lambda: 0 in tops)


@pytest.mark.parametrize("steps", [6, 0], ids=["with motion", "on a panel that reports none"])
def test_a_drag_that_starts_on_a_tile_turns_the_page_and_chooses_nothing(player, chosen, steps):
    player.drag("choose/3", (-120, 0), steps)
    player.until(lambda: "choose/3" not in player.zones and "choose/30" in player.zones)
    assert chosen == []


def test_the_bar_is_dragged_along_and_the_number_keys_follow(world, visitor):
    world.actions = [action(f"Charm{number}") for number in range(100)]
    player = visitor.enter()
    player.drag("use/charm4", (-3 * 90 * 0.8, 0))
    player.key("1")
    player.until(lambda: world.performed)
    assert world.performed == [("charm3", {})]
