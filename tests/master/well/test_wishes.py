"""A wish, from the well to the bar, over a real socket."""

import json
import threading
import time

import pytest

from game.host.options import saved_worlds
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.playing import hosting, until, wishforge
from tests.scripted_model import HttpError

MIDAS = code("user['gold'] += user['speed'] * 2", "")


def wish(guest, text="a stone that pays me for my speed"):
    well = guest.action(slot="wish")
    assert guest.perform(well, dict.fromkeys(well["parameters"]["required"], text))["success"]


def answer_offer(guest, choice):
    offer = guest.action(slot="offer", name="Lodestone")
    assert guest.perform(offer, {"choice": choice})["success"]
    until(lambda: offer not in guest.actions)
    return offer


def last_word(guest):
    return until(lambda: [news for news in guest.feed("forge") if news["stage"] in ("granted", "refused")])[
        -1
    ]


@pytest.fixture
def held_up():
    """A reply that does not come until the test lets it."""
    release = threading.Event()
    yield release, lambda: release.wait(30) and MIDAS
    release.set()


def test_a_wish_becomes_an_artifact_that_works_and_is_still_there_after_a_restart(village, monkeypatch):
    with scripted_master(monkeypatch, ["give gold to me"], [MIDAS]), hosting(village, MODEL) as hosted:
        guest = hosted.join(hosted.host_token)
        gold = guest.stats["gold"]
        wish(guest)
        offer = answer_offer(guest, "take it")
        assert (offer["how"], offer["effects"]) == ("written", ["You gain 8 gold"])
        assert "user['speed'] * 2" in last_word(guest)["source"]
        stone = guest.action(name="Lodestone")
        assert guest.perform(stone)["message"] == "Done."
        until(lambda: guest.stats["gold"] == gold + 8 and guest.stats["wishes"] == 2)
    with hosting(village) as hosted:
        again = hosted.join(hosted.host_token)
        assert (again.soul, again.stats["gold"]) == (guest.soul, gold + 8)
        assert again.action(name="Lodestone")["artifactId"] == stone["artifactId"]
        until(lambda: again.perform(stone)["success"])
        until(lambda: again.stats["gold"] == gold + 16)


def test_an_artifact_that_is_not_wanted_gives_the_wish_back(village, monkeypatch):
    with scripted_master(monkeypatch, ["give gold to me"], [MIDAS]), hosting(village, MODEL) as hosted:
        guest = hosted.join()
        wish(guest)
        answer_offer(guest, "wish again")
        until(lambda: guest.stats["wishes"] == 3)
        assert "Lodestone" not in [action["name"] for action in guest.actions]


def test_play_goes_on_while_the_model_thinks_and_a_wish_can_be_taken_back(village, monkeypatch, held_up):
    with scripted_master(monkeypatch, ["give gold to me"], [held_up[1]]), hosting(village, MODEL) as hosted:
        first, second = hosted.join(), hosted.join(hosted.host_token)
        wish(first)
        until(lambda: first.feed("forge") and first.feed("forge")[-1].get("attempt"))
        wish(second)
        until(lambda: second.feed("forge") and second.feed("forge")[-1].get("ahead") == 1)
        assert first.perform(first.actions[0], {"direction": [0, 1]})["motion"]
        assert first.feed("master")[-1]["state"] == "thinking"
        assert first.command("cancelWish")["success"]
        until(lambda: first.stats["wishes"] == 3 and last_word(first)["stage"] == "refused")
        held_up[0].set()
        assert last_word(second)["stage"] == "granted"
        assert not any("prompt" in news for news in first.heard["debugInfo"])
        assert any("pays me" in news.get("prompt", "") for news in second.heard["debugInfo"])


def test_a_wish_that_is_cut_short_by_quitting_is_granted_at_the_next_start(village, monkeypatch, held_up):
    with scripted_master(monkeypatch, ["give gold to me"], [held_up[1]]):
        with hosting(village, MODEL) as hosted:
            guest = hosted.join()
            wish(guest)
            until(lambda: guest.feed("forge"))
        held_up[0].set()
        with hosting(village, MODEL) as hosted:
            answer_offer(hosted.join(guest.token), "take it")


@pytest.mark.parametrize(
    ("model", "reply", "reason"),
    [
        ("none", "", "no Game Master yet"),
        (MODEL, "I would rather not.", "passed its trials"),
        (MODEL, HttpError(401), "401|key"),
    ],
)
def test_a_failed_wish_is_refunded_with_a_reason(village, monkeypatch, model, reply, reason):
    monkeypatch.setattr("game.master.well.wishes.GRACE", 0.1)
    with scripted_master(monkeypatch, ["create something"], [reply]), hosting(village, model) as hosted:
        guest = hosted.join()
        wish(guest)
        assert any(word in last_word(guest)["note"] for word in reason.split("|"))
        hosted.join(guest.token)
        assert hosted.guests[-1].stats["wishes"] == 3


def test_an_artifact_does_over_the_socket_what_its_trial_reported(village, monkeypatch):
    bargain = code("user['gold'] -= 3\ntarget['hp'] -= 7")
    with scripted_master(monkeypatch, ["hurt target", "take gold from me"], [bargain]):
        asked = "wish", "a hired blade", "--json", "--model", MODEL, "--world", village
        report = json.loads(wishforge(*asked).stdout)
    before, after = report["trial"]["before"], report["trial"]["after"]
    tried = after["user"]["gold"] - before["user"]["gold"], after["target"]["hp"] - before["target"]["hp"]
    assert tried == (-3, -7)
    with hosting(village) as hosted:
        guest = hosted.join(hosted.host_token)
        assert answer_offer(guest, "take it")["effects"] == report["artifact"]["effects"]
        blade, gold = guest.action(name="Lodestone"), guest.stats["gold"]
        hen = next(key for key, entity in guest.entities.items() if entity["name"] == "Hen")
        hp = guest.entities[hen]["stats"]["hp"]
        until(lambda: guest.perform(guest.action(slot="ground"), {"tile": [2, 3]})["success"])
        until(lambda: guest.perform(blade, {"target": hen})["success"])
        until(lambda: (guest.stats["gold"] - gold, guest.entities[hen]["stats"]["hp"] - hp) == tried)


def test_one_who_asks_again_and_again_does_not_keep_another_waiting(village, monkeypatch, held_up):
    with (
        scripted_master(monkeypatch, ["give gold to me"], [MIDAS]) as model,
        hosting(village, MODEL) as hosted,
    ):
        first, greedy, patient = hosted.join(), hosted.join(), hosted.join()
        answer = model.answer
        model.answer = lambda request: time.sleep(0.3) or answer(request)
        wish(greedy)
        greedy.action(slot="offer")
        model.answer = lambda request: held_up[1]() and answer(request)
        wish(first)
        until(lambda: first.feed("forge") and first.feed("forge")[-1]["stage"] == "writing")
        answer_offer(greedy, "forge another")
        wish(patient)
        until(
            lambda: (
                [
                    guest.feed("forge")[-1:] and guest.feed("forge")[-1].get("ahead")
                    for guest in (patient, greedy)
                ]
                == [1, 2]
            )
        )
        assert greedy.feed("forge")[-1]["seconds"] > 0


def test_with_no_model_the_wish_command_grants_the_best_match(village):
    asked = "wish", "a wand that poisons my target", "--json", "--model", "none", "--world", village
    report = json.loads(wishforge(*asked).stdout)
    assert (report["granted"], report["how"]) == (True, "reused")
    assert report["trial"]["later"]["target"]["hp"] < report["trial"]["before"]["target"]["hp"]


def test_a_world_made_only_to_try_a_wish_is_not_the_one_that_continue_opens():
    done = wishforge("wish", "xylophone quorum", "--seed", 3, "--model", "none")
    assert "Not granted" in done.stdout and "--world" in done.stderr
    assert saved_worlds() == {}
