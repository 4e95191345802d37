import pytest

from bench.world_hour import Diary
from bench.world_player import Player
from game.host.options import Options
from game.host.realm import Realm
from tests.world.table import Table


def play(folder, minutes):
    with Realm(Options(folder, model="none")) as realm:
        player = Player(realm)
        diary = Diary(realm, player)
        player.play(until=minutes * 60)
    assert (diary.failures, diary.goalless) == ([], 0)
    return diary


def test_following_the_first_goals_earns_a_sword_and_a_wish(village):
    diary = play(village, 6)
    assert "🎁 Sword" in diary.firsts
    assert len(diary.wishes) == 1


@pytest.mark.slow
def test_an_hour_has_something_new_in_each_ten_minutes_and_a_wish_about_every_five(village):
    diary = play(village, 60)
    met = [time // 600 for text, time in diary.firsts.items() if "met a goal" in text]
    assert set(met) >= {0, 1, 2, 3, 4, 5}
    assert 10 <= len(diary.wishes) <= 15


def test_one_seed_gives_one_world(shipped):
    def digest(seed):
        game = Table(*shipped, seed=seed)
        game.put(-2, -40)
        game.wake_minds()
        game.wait(40)
        return game.world.digest()

    assert digest(5) == digest(5) != digest(6)
