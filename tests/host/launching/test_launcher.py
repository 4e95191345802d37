"""Which world the window's launcher opens, and what it keeps for a kiosk."""

from contextlib import closing

import pytest

from game.engine.saves import Save
from game.host import paths
from game.host.launching.launcher import LocalLauncher
from game.host.options import Options
from game.host.realm import Realm


@pytest.fixture
def launch():
    launchers = []
    yield (
        lambda **asked: (
            launchers.append(LocalLauncher(Options(model="none", port=0, **asked))) or launchers[-1]
        )
    )
    for launcher in launchers:
        launcher.stop()


def test_continue_goes_back_to_the_world_that_a_seed_made(launch):
    launcher = launch(seed=3)
    launcher.host(None)
    launcher.host(None)
    assert [world.name for world in launcher.worlds()] == ["World 1"]


def test_a_world_that_was_named_by_its_folder_is_the_one_to_continue(launch, village):
    launcher = launch(world=village)
    launcher.host(None)
    [world] = launcher.worlds()
    assert world.name == str(village)
    launcher.delete(world.name)
    assert not village.exists() and not launcher.worlds()


def test_a_kiosk_keeps_its_token_even_if_that_cannot_be_written(launch, village):
    paths.state("").mkdir(parents=True, exist_ok=True)
    paths.state("kiosks").touch()  # where a folder is needed
    launcher = launch(world=village)
    launcher.kiosk("").remember("mine")
    assert launcher.kiosk("").token == "mine"


def test_the_present_world_can_become_the_clean_one(launch, village):
    launcher = launch(world=village)
    for key in ("early", "late"):
        with Realm(Options(village, model="none")) as realm:
            realm.engine.join(key)
        (launcher.keep_clean if key == "early" else launcher.restore_clean)()
    with closing(Save(village)) as save:
        assert {"early", "late"} & set(save.load().players) == {"early"}
