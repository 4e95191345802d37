"""pip, into a new environment: from a wheel built here, and from this repository's last commit."""

import json
import os
import subprocess
import sys
import venv

import pytest

from tests.playing import ROOT
from tests.scripted_model import ScriptedModel
from tests.shipping.test_executable import is_a_world
from tests.ttc_lib.test_docs import ROMAN, examples

pytestmark = pytest.mark.slow

UNWANTED = {"pyinstaller", "torch", "transformers", "peft", "pytest", "hypothesis", "mypy", "ruff", "pillow"}


def run(*command, cwd=None, **settings):
    done = subprocess.run(command, cwd=cwd, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """One environment serves both ways, since installing the dependencies takes most of a minute."""
    venv.create(folder := tmp_path_factory.mktemp("venv"), with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("wishforge-*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a git repository.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_plays_from_any_folder_and_runs_the_librarys_example(source, programs, tmp_path):
    pip = programs / "python", "-m", "pip"
    run(*pip, "uninstall", "--yes", "wishforge")
    run(*pip, "install", "--no-compile", source(tmp_path / "wheels"))
    installed = {package["name"].lower() for package in json.loads(run(*pip, "list", "--format", "json"))}
    assert "wishforge" in installed and not installed & UNWANTED

    playing = "--screenshot", "frame.png", "--model", "none", "--port", "0"
    run(programs / "wishforge", *playing, cwd=tmp_path, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    assert is_a_world(tmp_path / "frame.png")

    (tmp_path / "example.py").write_text(examples("ttc_lib.md")[0], encoding="utf-8")
    with ScriptedModel([ROMAN]) as model:
        run(programs / "python", "example.py", cwd=tmp_path, OPENAI_API_BASE=model.url)
    assert len(model.requests) == 1
