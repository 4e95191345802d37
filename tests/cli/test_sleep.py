"""`wishforge sleep`."""

import json
import signal

import pytest

import ttc_lib
from game.cli import main
from game.host import catalogue, models
from game.host.options import Options
from game.host.realm import Realm
from tests.host.scripted_sleep import WISER, ScriptedSleep
from tests.master.scripted_master import MODEL, scripted_master
from tests.playing import wishforge

SMALLEST = "builtin:HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def trainer(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with scripted_master(monkeypatch, [], ["Zzz"]):
        trainer = ScriptedSleep(monkeypatch)
        trainer.may_end.set()
        yield trainer


@pytest.fixture
def sleep(village, capsys):
    def slept(*arguments, ends=0):
        assert main(["sleep", "--world", str(village), "--json", *arguments]) == ends
        out, err = capsys.readouterr()
        return json.loads(out or "null"), err

    return slept


def test_a_better_model_becomes_the_saved_choice_and_there_is_a_way_back(trainer, sleep, monkeypatch):
    models.remember(MODEL)
    assert sleep("--plan")[0]["lessons"] == 1 and not trainer.begun
    assert "no model to go back to" in sleep("--back", ends=1)[1]
    monkeypatch.setenv("WISHFORGE_MODEL", MODEL)
    report, said = sleep("--minutes", "3")
    assert [report[name] for name in ("adopted", "model", "old_score", "new_score")] == [True, WISER, 1, 2]
    assert said.index("1.0 GB of memory") < said.index("Learning") < said.index("WISHFORGE_MODEL overrides")
    assert models.saved() == WISER
    monkeypatch.delenv("WISHFORGE_MODEL")
    assert sleep("--back")[0] == {"model": MODEL} and models.saved() == MODEL


def test_the_saved_choice_stays_if_it_is_another_model_or_the_exam_keeps_the_old(trainer, sleep):
    models.remember("ollama:mine")
    assert f"--model '{WISER}'" in sleep("--model", MODEL)[1] and models.saved() == "ollama:mine"
    models.remember(MODEL)
    trainer.better = False
    report, _ = sleep()
    assert (report["adopted"], report["model"], models.saved()) == (False, MODEL, MODEL)


def test_it_sleeps_beside_a_world_that_is_open_elsewhere_and_ctrl_c_changes_nothing(trainer, sleep, village):
    with Realm(Options(village, model="none")):
        trainer.error = KeyboardInterrupt()
        report, said = sleep("--model", MODEL, ends=130)
    assert trainer.begun and report is None and "is being hosted" in said and models.saved() is None


def test_with_no_model_it_offers_the_export(sleep):
    assert "--export" in sleep("--model", "none", ends=1)[1]


@pytest.mark.slow
def test_a_real_model_sleeps_and_the_one_that_is_named_afterwards_serves_a_wish(village):
    small = "--minutes", 0.1, "--lessons", 8, "--questions", 1
    report = json.loads(wishforge("sleep", "--world", village, "--model", SMALLEST, "--json", *small).stdout)
    assert report["steps"] and len(report["exam"]) == 1
    assert report["adopted"] == (report["new_score"] > report["old_score"]) == (report["model"] != SMALLEST)
    listed = [choice.model for choice in catalogue.woken(())]
    assert listed == [report["model"]] * report["adopted"] and ttc_lib.sleep_reports()
    wished = wishforge(
        "wish", "a potion that heals me", "--world", village, "--model", report["model"], "--json"
    )
    assert "granted" in json.loads(wished.stdout)
