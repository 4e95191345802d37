"""The stock JavaScript client, from npm, in the shipped world."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.playing import ROOT, hosting

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("npm"), reason="It needs Node.js and npm."),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).parent, tmp_path_factory.mktemp("stock") / "project")
    subprocess.run([shutil.which("npm"), "install", "--ignore-scripts", "--no-audit"], cwd=folder, check=True)
    return folder


def node(script, village):
    with hosting(village) as hosted:
        done = subprocess.run(["node", script, hosted.url], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_stock_client_plays_drops_out_and_comes_back(project, village):
    assert node(project / "play.mjs", village) == "played\n"


def test_the_example_in_the_docs_walks(project, village):
    [example] = re.findall(r"```js\n(.*?)```", (ROOT / "docs" / "protocol.md").read_text("utf-8"), re.DOTALL)
    (project / "example.mjs").write_text(example, "utf-8")
    assert "success: true" in node(project / "example.mjs", village)
