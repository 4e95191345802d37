import sys

import pytest

from tests.killing import Killer, generous_master


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_killed_world_opens_whole_and_at_most_two_seconds_behind(tmp_path):
    with generous_master():
        killer = Killer(tmp_path, seed=1)
        kills = [killer.kill(moment) for moment in killer.MOMENTS]
    assert all(kill.told for kill in kills if kill.moment == "just told"), "or it would prove nothing"
    assert [kill for kill in kills if kill.faults or kill.behind > 2] == []
