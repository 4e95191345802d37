import msgspec
import pytest

from game.client.hud.goals import goals_of
from tests.client import samples


def set_errand(world, player, spot):
    world.change(entities=[msgspec.structs.replace(samples.ME, stats=samples.ME.stats | {"errand_at": spot})])
    player.until(lambda: "errand_at" in player.me.entity.stats)
    player.step()


def test_a_tap_on_a_goal_walks_towards_it(world, player):
    set_errand(world, player, "lea 9 0")
    player.tap("goal/errand")
    player.until(lambda: world.performed)
    assert world.performed[0] == ("amble", {"spot": [8, 0]})  # it sets off again if the soul does not move


@pytest.mark.parametrize("spot", ["lea 1 1", "cellar 9 0", f"lea {'9' * 400} 0", 7.0])
def test_a_goal_that_is_here_or_elsewhere_or_nowhere_leads_nowhere(world, player, spot):
    set_errand(world, player, spot)
    assert [(goal.text, goal.tile) for goal in goals_of(player.visit.view)] == [("Find the font", None)]
    assert "goal/errand" not in player.zones
