"""Sleep in a hosted world, over a real socket."""

import json
import threading
from pathlib import Path

import pytest

from game.host import models
from game.host.parts.waking import RESTING
from game.host.sleep import drowsiness
from tests.host.parts.test_waking import PAYS, state, wish
from tests.host.scripted_sleep import WISER, ScriptedSleep
from tests.master.scripted_master import MODEL, scripted_master
from tests.playing import hosting, until
from ttc_lib import ModelError


def stage(host, wanted):
    return until(
        lambda: [now for now in host.feed("bedtime")[-1:] if now.get("stage", "awake") == wanted], 40
    )[0]


@pytest.fixture
def endpoint(monkeypatch):
    with scripted_master(monkeypatch, ["give gold to me"], [PAYS]) as server:
        yield server


@pytest.fixture
def trainer(endpoint, monkeypatch):
    return ScriptedSleep(monkeypatch)


def test_everyone_sees_the_sleep_a_wish_waits_for_it_and_a_better_model_is_taken_into_use(village, trainer):
    with hosting(village, MODEL) as hosted:
        host, guest = hosted.join(hosted.host_token), hosted.join()
        for name in ("planSleep", "sleep", "stayAwake", "sleepByItself", "exportLessons", "wakingReport"):
            assert guest.command(name)["message"] == "Only the host can do that."
        assert not host.command("sleep", minutes=-1)["success"]
        assert host.command("planSleep", minutes=15)["success"]
        assert stage(host, "planned")["plan"]["minutes"] == 15 and not trainer.begun
        host.command("sleep")
        assert state(guest, "asleep", learning=True, detail="Learning, 2 min to go")["progress"] > 0.3
        assert "asleep already" in host.command("sleep")["message"]
        assert not [each for each in host.command("requests")["data"] if "an exam" in each["gist"]]

        assert guest.perform(guest.actions[0], {"direction": [0, 0]})["success"]
        assert until(wish(guest), 40)["offered"]
        assert guest.perform(guest.action(slot="offer"), {"choice": "forge it later"})["success"]
        until(lambda: guest.feed("forge")[-1]["stage"] == "kept")
        trainer.may_end.set()
        until(lambda: guest.feed("forge")[-1]["stage"] == "granted", 60)
        assert guest.feed("master")[-1]["model"] == WISER == models.saved() and trainer.begun == [15]
        assert not guest.feed("bedtime")
    with hosting(village, None) as hosted:
        host = hosted.join(hosted.host_token)
        assert (
            until(lambda: host.feed("bedtime"))[-1]["before"] == MODEL and host.feed("bedtime")[-1]["unread"]
        )
        report = host.command("wakingReport")["data"]
        assert (report["oldScore"], report["newScore"], report["steps"]) == (1, 2, 1000)
        assert len(report["losses"]) == 200 and report["lessons"] == {"kept": 1}


def test_a_sleep_that_is_cut_short_in_any_way_stops_and_changes_nothing(village, trainer):
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)

        def fall_asleep():
            assert host.command("sleep")["success"]
            state(host, "asleep", learning=True, detail="Learning, 2 min to go")

        for name, args, after in (
            ("wake", {}, "ready"),
            ("rest", {}, "asleep"),
            ("stayAwake", {}, "ready"),
            ("wake", {"model": "none"}, "absent"),
        ):
            fall_asleep()
            host.command(name, **args)
            until(lambda: not (trainer.running or host.feed("master")[-1].get("learning")))
            state(host, after)
            stage(host, "awake")
        host.command("wake", model=MODEL)
        state(host, "ready")
        fall_asleep()
        assert host.command("wakingReport").get("data") is None
    assert not trainer.running and models.saved() == MODEL


@pytest.mark.parametrize("error", [None, ModelError("There is too little memory.")])
def test_it_sleeps_by_itself_only_once_allowed_and_never_twice_for_the_same_tools(
    village, trainer, monkeypatch, error
):
    looks, made = [], drowsiness.time.time()
    monkeypatch.setattr(drowsiness, "news", lambda tools, since: looks.append(since) or 10 * (made > since))
    monkeypatch.setattr(drowsiness, "LOOK_EVERY", 0)
    monkeypatch.setattr(drowsiness, "QUIET", 0)
    trainer.better, trainer.error = False, error
    trainer.may_end.set()

    def stays_awake():
        seen, sleeps = len(looks), len(trainer.begun)
        until(lambda: len(looks) > seen + 3)
        return len(trainer.begun) == sleeps

    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        assert "See the plan" in host.command("sleepByItself", on=True)["message"]
        host.command("planSleep", minutes=15)
        stage(host, "planned")
        assert not looks
        host.command("sleepByItself", on=True)
        host.command("stayAwake")
        until(lambda: trainer.begun == [15])
        assert stays_awake() and state(host, "ready", model=MODEL)
        assert host.feed("bedtime")[-1].get("why") == (error and str(error))
    with hosting(village, MODEL):
        assert stays_awake() and models.saved() is None


def test_it_does_not_sleep_by_itself_while_it_is_wanted_or_to_make_a_download_that_was_not_agreed(
    village, trainer, monkeypatch
):
    models.prefer(models.Preferences(sleeps_by_itself=True))
    monkeypatch.setattr(drowsiness, "news", lambda tools, since: 10 * (not since))
    trainer.download = 10**9
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        assert until(wish(host), 40)["stage"] == "granted"
        assert all("stage" not in each for each in host.feed("bedtime"))
        monkeypatch.setattr(drowsiness, "QUIET", 0)
        assert "not agreed" in stage(host, "declined")["why"] and not trainer.begun


def test_a_model_that_cannot_sleep_says_why_and_the_lessons_are_exported(village, endpoint):
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        host.command("sleep")
        assert stage(host, "declined")["why"]
        host.command("exportLessons", lessons=4, questions=1)
        file = Path(until(lambda: host.feed("bedtime")[-1].get("exported"), 90))
        assert not any(each.get("learning") for each in host.feed("master"))
    chats = [json.loads(line)["messages"] for line in file.read_text().splitlines()]
    assert chats and all([each["role"] for each in chat] == ["system", "user", "assistant"] for chat in chats)


@pytest.fixture
def gathering(trainer, monkeypatch):
    """Holds every plan up until it is set."""
    done, plan = threading.Event(), trainer.plan_sleep
    monkeypatch.setattr("ttc_lib.plan_sleep", lambda *args, **more: done.wait(30) and plan(*args, **more))
    yield done
    done.set()


def test_a_sleep_by_itself_gives_way_to_a_wish_made_while_it_gets_ready_and_comes_later(
    village, trainer, gathering, monkeypatch
):
    models.prefer(models.Preferences(sleeps_by_itself=True))
    monkeypatch.setattr(drowsiness, "news", lambda tools, since: 10 * (not since))
    monkeypatch.setattr(drowsiness, "LOOK_EVERY", 0)
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        monkeypatch.setattr(drowsiness, "QUIET", 0)
        stage(host, "drowsy")
        monkeypatch.setattr(drowsiness, "QUIET", 600)
        assert until(wish(host), 40)["stage"] == "granted"
        gathering.set()
        assert host.feed("bedtime")[-1].get("stage", "awake") == "awake" and not trainer.begun
        monkeypatch.setattr(drowsiness, "QUIET", 0)
        until(lambda: trainer.begun)


def test_letting_it_rest_ends_a_sleep_that_is_getting_ready(village, trainer, gathering):
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        host.command("sleep")
        stage(host, "drowsy")
        host.command("rest")
        state(host, "asleep", detail=RESTING)
        gathering.set()
        until(lambda: trainer.begun or "stage" not in host.feed("bedtime")[-1])
        assert not trainer.begun
        host.command("sleep")
        until(lambda: trainer.begun)


def test_a_sleep_that_is_asked_for_straight_after_a_change_of_model_is_not_dropped(village, trainer):
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        for count, model in enumerate([WISER, MODEL] * 2, 1):
            host.command("wake", model=model)
            assert host.command("sleep")["success"]
            until(lambda count=count: len(trainer.begun) == count, 5)


def test_an_export_of_another_size_does_not_change_the_plan_that_is_agreed_to(village, trainer):
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        host.command("planSleep")
        stage(host, "planned")
        host.command("exportLessons", lessons=3)
        told = until(lambda: [each for each in host.feed("bedtime") if each.get("exported")])
        assert told[0].keys().isdisjoint({"stage", "plan"})


def test_a_better_model_is_used_and_reported_though_the_choice_cannot_be_saved(village, trainer, monkeypatch):
    def remember(spec):
        raise PermissionError(13, "Read-only")

    monkeypatch.setattr(models, "remember", remember)
    trainer.may_end.set()
    with hosting(village, MODEL) as hosted:
        host = hosted.join(hosted.host_token)
        host.command("sleep")
        until(lambda: host.feed("bedtime") and host.feed("bedtime")[-1].keys() & {"why", "unread"})
        assert host.command("wakingReport")["data"]["adopted"] and state(host, "ready", model=WISER)
