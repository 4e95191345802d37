import shutil
from contextlib import closing

import pytest

from game.engine.saves import Save
from game.master.toolbox import GAME_API, LibraryToolbox
from tests.world.table import Table
from ttc_lib import ToolManager


@pytest.fixture(scope="session")
def shipped(first_world, tmp_path_factory):
    folder = shutil.copytree(first_world, tmp_path_factory.mktemp("shipped") / "world")
    with (
        closing(Save(folder)) as save,
        ToolManager(folder, api=GAME_API, embedder=None) as tools,
        closing(LibraryToolbox(tools)) as toolbox,
    ):
        yield save.load(), toolbox


@pytest.fixture
def game(shipped):
    """The shipped world, with one player just arrived. No tool may fail in it."""
    table = Table(*shipped)
    yield table
    assert table.failures == []


@pytest.fixture
def calm(game):
    """The same, where no creature or event comes unasked."""
    game.repeal("Wilds", "Events", "Rest")
    return game
