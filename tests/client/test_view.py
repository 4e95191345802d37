import math
import time

import pytest

from game.client.motion import Motion, WorldClock
from game.client.view import View
from game.protocol import State
from tests.client import samples


@pytest.fixture
def view():
    view = View()
    view.soul_id = "ada"
    view.apply(samples.full_state(100.0), time.monotonic())
    view.advance(0)
    return view


def test_a_motion_follows_its_points_and_stops_at_the_last():
    motion = Motion.from_row(["a", 0, 0, 10, 2, 4, 0, 4, 2])
    assert [motion.at(now)[0] for now in (9, 11, 12.5, 99)] == [(0, 0), (2, 0), (4, 1), (4, 2)]
    assert motion.at(99)[1] is None


@pytest.mark.parametrize(
    "row", [[], ["ada"], ["ada", 5, 5, 101, 1, 2], ["ada", math.nan, 5, 101, 1], ["ada", "5", 5, 101, 1]]
)
def test_a_malformed_row_moves_nothing(view, row):
    view.apply(State(100.0, [row]), time.monotonic())
    assert view.me.tile == (0, 0)


def test_a_row_older_than_the_last_is_ignored(view):
    view.move(["ada", 2, 0, 100.0, 0])
    view.move(["ada", 1, 0, 99.9, 0])
    assert view.me.tile == (2, 0)


def test_a_small_correction_is_smoothed_and_a_large_one_is_a_jump(view):
    view.move(["ada", 1, 0, 100.0, 0])
    view.advance(1 / 60)
    assert 0 < view.me.x < 0.3
    view.advance(2)
    assert view.me.x == pytest.approx(1)
    view.move(["ada", 9, 0, 100.0, 0])
    assert view.me.x == 9


def test_one_late_message_barely_moves_the_clock():
    clock, now = WorldClock(), time.monotonic()
    clock.hear(50.0, now)
    clock.hear(50.1, now + 0.5)
    clock.advance(10)
    assert clock.now() - (time.monotonic() - now) == pytest.approx(50.0, abs=0.03)


def test_a_changed_stat_is_noted_and_a_full_view_is_not(view):
    view.apply(State(100.0, [], entities=[samples.person("Bo", 2, 1, samples.HEALTHY | {"vigour": 68.0})]), 0)
    view.apply(samples.full_state(100.0), 0)
    assert [(change.stat.name, change.amount) for change in view.happenings] == [("vigour", -12)]


def test_tiles_are_read_across_chunks_and_unknown_land_is_void(view):
    assert view.tiles(-20, -9, 40).tolist() == [
        [samples.terrain_at(x, y) for y in range(-9, 31)] for x in range(-20, 20)
    ]
    assert view.tiles(500, 500, 1).tolist() == [[-1]]
