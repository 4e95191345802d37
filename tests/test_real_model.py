"""The whole path of a wish on a real, small model, from source and from the executable."""

import json
import os
import subprocess
import sys

import pytest

from tests.playing import ROOT, hosting, until

pytestmark = pytest.mark.slow

MODEL = "builtin:HuggingFaceTB/SmolLM2-360M-Instruct"
# So small a model fails many wishes. A test needs one of these to be granted.
WISHES = "a hen that lays gold coins for me", "shoes that make me quick", "a duck that brings me gold"
EXECUTABLE = ROOT / "dist" / "wishforge" / ("wishforge.exe" if sys.platform == "win32" else "wishforge")


def test_a_real_model_turns_a_wish_into_an_artifact_that_does_what_its_trial_showed(village):
    with hosting(village, MODEL) as hosted:
        guest = hosted.join()
        for number, wish in enumerate(WISHES, 1):
            assert guest.perform(guest.action(slot="wish"), {"wish": wish})["success"]
            assert guest.perform(guest.actions[0], {"direction": [0, 0]})["success"]
            until(lambda: len(ends(guest)) == number, seconds=500)  # noqa: B023
            if ends(guest)[-1]["stage"] == "granted":
                break
        assert "def " in ends(guest)[-1].get("source", ""), ends(guest)
        offer = guest.action(slot="offer", description=wish)
        guest.perform(offer, {"choice": "take it"})
        artifact = until(lambda: [a for a in guest.actions if a["description"] == wish and "slot" not in a])[
            0
        ]
        stat, before = offer["effects"][0].split()[3], guest.stats
        assert guest.perform(artifact)["success"]
        until(lambda: guest.stats[stat] > before[stat])


def ends(guest):
    return [news for news in guest.feed("forge") if news["stage"] in ("granted", "refused")]


def run_executable(folder, *arguments):
    assert EXECUTABLE.exists(), "Build it first: pyinstaller build.spec"
    command = [EXECUTABLE, *arguments, "--world", folder / "world"]
    settings = os.environ | {"SDL_VIDEODRIVER": "dummy", "PATH": ""}
    done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done


def test_the_executable_grants_a_wish(tmp_path):
    runs = (run_executable(tmp_path, "wish", wish, "--json", "--model", MODEL) for wish in WISHES)
    granted = next(run for run in runs if json.loads(run.stdout)["granted"])
    assert "keywords" not in granted.stderr
