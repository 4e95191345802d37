import json
import os
import re
import shutil
import signal
import stat
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from game.host import paths
from game.host.options import saved_worlds
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.playing import ROOT, Guest, until, wishforge


def simulate(folder, *options):
    return json.loads(wishforge("simulate", "--model", "none", "--json", "--world", folder, *options).stdout)


def test_one_seed_gives_one_digest_and_souls_use_artifacts(tmp_path):
    one, same, other = (
        simulate(tmp_path / name, "--minutes", 1, "--seed", seed)
        for name, seed in zip("abc", "112", strict=True)
    )
    assert one["digest"] == same["digest"] != other["digest"]
    assert (one["world_seconds"], one["failed_uses"], one["model_calls"]) == (60, 0, 0)
    assert one["uses"] == sum(one["tools_used"].values()) and len(one["tools_used"]) > 3
    assert simulate(tmp_path / "a", "--minutes", 0)["digest"] == one["digest"]
    assert {file.name for file in (tmp_path / "a").iterdir()} == {"backups", "tools.sqlite", "world.sqlite"}


def test_a_world_that_simulate_makes_is_kept_but_is_not_the_one_to_continue(village):
    played = shutil.copytree(village, paths.worlds() / "Mine")
    done = wishforge("simulate", "--model", "none", "--minutes", 0, "--seed", 5)
    first, made = saved_worlds()
    assert first == played and str(made) in done.stderr


def test_simulate_tops_up_the_population(village):
    assert simulate(village, "--minutes", 0, "--souls", 60)["souls"] == 60


def test_wish_reports_its_trial(village, monkeypatch):
    body = "world.spawn('Crab', '🦀', tile[0], tile[1])\nworld.set_tile(tile[0], tile[1], 'sand')"
    with scripted_master(monkeypatch, ["create something", "change ground"], [code(body, ", tile: Tile")]):
        report = json.loads(
            wishforge("wish", "a beach", "--json", "--model", MODEL, "--world", village).stdout
        )
    assert (report["granted"], report["how"], report["artifact"]["name"]) == (True, "written", "Lodestone")
    assert "world.spawn" in report["source"]
    assert report["trial"]["spawned"] == [{"name": "Crab", "kind": "thing", "x": 2, "y": 0}]
    assert report["trial"]["terrain"] == [{"x": 2, "y": 0, "terrain": "sand"}]
    assert report["trial"]["before"] == report["trial"]["later"]


def test_a_refused_wish_is_no_failure(village):
    report = json.loads(
        wishforge("wish", "a xylophone", "--json", "--model", "none", "--world", village).stdout
    )
    assert report["granted"] is False and "no Game Master yet" in report["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wish", "x" * 999, "--model", "none"], "from 1 to 200 characters"),
        (["wish", "a pony", "--model", "oracle"], "is not a model"),
        (["wish", "a pony", "--model", "builtin:missing.gguf"], "missing.gguf"),
        (["simulate", "--minutes", "-1"], "from 0"),
    ],
)
def test_bad_input_fails_with_its_cause(village, arguments, cause):
    done = wishforge(*arguments, "--json", "--world", village, check=False)
    assert done.returncode and not done.stdout
    assert cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_game_says_so_and_names_serve(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    done = wishforge(check=False)
    assert done.returncode and "display" in done.stderr and "serve" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="it needs signals and file modes")
def test_serve_hosts_until_it_is_told_to_stop(village, tmp_path):
    command = [
        sys.executable,
        ROOT / "main.py",
        "serve",
        "--model",
        "none",
        "--port",
        "0",
        "--world",
        village,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, token_file = re.search(r"(http://\S+)\. .* in (.+)\.$", server.stdout.readline()).groups()
            assert urllib.request.urlopen(f"{url}/health").status == 200
            assert stat.S_IMODE(Path(token_file).stat().st_mode) == 0o600
            host = Guest(url, {"token": Path(token_file).read_text()})
            assert host.heard["welcome"][0]["host"]
            same_world = wishforge("serve", "--model", "none", "--port", 0, "--world", village, check=False)
            assert "open in another" in same_world.stderr
            port = url.rpartition(":")[2]
            same_port = wishforge(
                "serve", "--model", "none", "--port", port, "--world", tmp_path / "b", check=False
            )
            assert f"Port {port} cannot be used" in same_port.stderr
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 0 and not Path(token_file).exists()
    until(lambda: host.heard["goodbye"])
