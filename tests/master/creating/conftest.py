import shutil

import pytest

from game.master.creating.exporting import export
from tests.master.creating.scripted_author import go_on, making, scripted_author


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """A folder with a finished `world`, in which one player watched the making, and its world `file`."""
    folder = tmp_path_factory.mktemp("made")
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("DATA", "CONFIG", "STATE", "CACHE"):
            patch.setenv(f"XDG_{kind}_HOME", str(folder / kind))
        patch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)  # so there is no embedder
        patch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(folder / "hub"))
        with scripted_author(patch), making(folder / "world", "a candy kingdom", seed=5) as realm:
            realm.engine.join("first")
            go_on(realm)
            export(realm.master.creator.book, folder / "file")
    return folder


@pytest.fixture
def made(made_once, tmp_path):
    with making(shutil.copytree(made_once / "world", tmp_path / "made"), model="none") as realm:
        yield realm
