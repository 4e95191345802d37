"""A wish, from the well to the bar, over a real socket."""

import threading

import pytest

from tests.master.scripted_master import MODEL, code, scripted_master
from tests.playing import hosting, until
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
        ("none", "", "not awake"),
        (MODEL, "I would rather not.", "passed its trials"),
        (MODEL, HttpError(401), "401|key"),
    ],
)
def test_a_failed_wish_is_refunded_with_a_reason(village, monkeypatch, model, reply, reason):
    with scripted_master(monkeypatch, ["give gold to me"], [reply]), hosting(village, model) as hosted:
        guest = hosted.join()
        wish(guest)
        assert any(word in last_word(guest)["note"] for word in reason.split("|"))
        hosted.join(guest.token)
        assert hosted.guests[-1].stats["wishes"] == 3


def test_every_sentence_of_the_composer_is_a_wish_that_the_well_takes(village):
    with hosting(village) as hosted:
        guest = hosted.join()
        words, well = guest.command("words")["data"], guest.action(slot="wish")

    def longest(step):
        return max(
            len(w["text"]) + 1 + (longest(w["next"]) if "next" in w else 0)
            for w in words["steps"][step]["words"]
        )

    texts = [word["text"] for step in words["steps"].values() for word in step["words"]]
    assert longest(words["first"]) <= well["parameters"]["properties"]["wish"]["maxLength"]
    assert {"that steals gold from", "ice where I point"} <= set(texts)
    assert not any("{" in text or "wishes" in text for text in texts)
