"""Every test gets user folders of its own, and finds no model unless it brings one."""

import os
import shutil
import sys

import pytest

from tests.yard import Yard
from ttc_lib import ToolManager

os.environ["WISHFORGE_LOOPBACK_ONLY"] = "1"  # only tests/network lifts this, inside namespaces of its own
# Some tests start Python, which would otherwise compile every package again for each of them.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
MODEL_SETTINGS = "WISHFORGE_MODEL OLLAMA_MODEL MODEL_NAME OPENAI_API_BASE OPENAI_API_KEY CHROMA_URL PORT"


@pytest.fixture(autouse=True)
def own_user_folders(tmp_path_factory, monkeypatch, request):
    home = tmp_path_factory.mktemp("home")
    # platformdirs honours these on Linux and macOS, and the WIN_PD_ ones on Windows.
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    for name in MODEL_SETTINGS.split():
        monkeypatch.delenv(name, raising=False)
    if not request.node.get_closest_marker("slow"):  # slow tests share their downloads
        monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        if "ttc_lib" not in request.path.parts:  # those tests bring a hub of their own
            # With no embedder to be had, search is by keywords.
            monkeypatch.setenv("HF_HUB_OFFLINE", "1")
            monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
            monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(home / "hub"))


@pytest.fixture(scope="session")
def yard_parts(tmp_path_factory):
    with Yard.parts(tmp_path_factory.mktemp("yard")) as parts:
        yield parts


@pytest.fixture
def yard(yard_parts):
    """A small bare world on the real sandbox."""
    return Yard(*yard_parts)


@pytest.fixture(scope="session")
def first_world(tmp_path_factory):
    from game.host.options import Options
    from game.host.realm import Realm

    folder = tmp_path_factory.mktemp("first") / "world"
    with Realm(Options(folder, seed=1, model="none")):
        return folder


@pytest.fixture(scope="module")
def shared_village(first_world, tmp_path_factory):
    """A copy for a whole module. Opening `first_world` itself would change it for the others."""
    return shutil.copytree(first_world, tmp_path_factory.mktemp("shared") / "village")


@pytest.fixture
def village(first_world, tmp_path):
    """A folder that holds the shipped world, newly made."""
    return shutil.copytree(first_world, tmp_path / "village")


@pytest.fixture
def moon(tmp_path):
    """A small hosted world that shares no content with the shipped one."""
    from tests.playing import MOONBASE, hosting

    with hosting(tmp_path / "moon", prompt=MOONBASE) as hosted:
        yield hosted


@pytest.fixture
def no_ollama(monkeypatch):
    from tests.scripted_services import Ollama

    with Ollama() as gone:
        monkeypatch.setenv("OLLAMA_HOST", gone.url)


@pytest.fixture
def tools(tmp_path):
    """An empty library."""
    with ToolManager(tmp_path / "tools", embedder=None) as manager:
        yield manager
