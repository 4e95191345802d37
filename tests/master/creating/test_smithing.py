import threading
from contextlib import closing

import pytest

from game.host import paths
from game.master.creating.job import Job
from game.master.creating.palette import Palette
from game.master.creating.smithing import Smith
from game.master.proving import Setting
from tests.master.creating.scripted_author import MODEL, asked_function, scripted_author

PALETTE = Palette(paths.ASSETS)
PUSH = "world.push(target, user, 4)"


@pytest.fixture
def make(made, monkeypatch):
    def make(deeds, body=None):
        with scripted_author(monkeypatch, lambda request: asked_function(request, body)):
            made.tools.model = MODEL
            made.tools.model.parameters = 1
            job = Job(
                made.tools.model, Setting.of(made.world), frozenset(), threading.Event(), lambda *_: None
            )
            return smith.make("Trial Piece", deeds, job, pet="Cat", picture="🐈")

    with closing(Smith(made.tools, PALETTE, paths.ASSETS)) as smith:
        yield make


def test_a_right_tool_passes_for_every_deed(make):
    assert [name for name in PALETTE.deeds if make([name]).tool.how == "ready-made"] == []


def test_a_near_copy_of_a_ready_made_power_is_reused_and_not_written(make, made):
    copy = make(["knocks the target back"], PUSH).tool
    assert [version.how for version in made.tools.versions(copy.name)] == ["reused"]
    assert make(["speeds me up", "heals me"]).tool.how == "reused"  # an example, but for its order and stat
    assert make(["knocks the target back", "heals me"]).tool.how == "written"


def test_a_tool_that_fails_its_trials_gives_way_to_the_ready_made_one(make):
    wrong = {
        PUSH: "does not do step 2",
        "world.pull(target, user, 4)\n    user['hp'] += 10": "does not do step 1",
        f"{PUSH}\n    user['hp'] += 50": "does not do step 2",
        f"{PUSH}\n    user['hp'] += 10\n    user['gold'] += 5": "more than was asked",
        "user['hp'] += user['luck']": "did not work",
    }
    for body, reason in wrong.items():
        power = make(["knocks the target back", "heals me"], body)
        assert (power.tool.name, power.tool.how, power.proof.how) == ("shove", "ready-made", "ready-made")
        assert reason in power.note
