"""What the host wires between the server and the minds, in the shipped world."""

import json
import threading
from pathlib import Path

import pytest

from game.host.parts.overseeing import exports
from tests.playing import hosting, until
from tests.scripted_model import ScriptedModel


@pytest.fixture
def hosted(village):
    with hosting(village) as hosted:
        yield hosted


def test_a_guest_goes_on_as_a_villager_but_never_as_another_player(hosted):
    guest, absent, host = hosted.join(), hosted.join(), hosted.join(hosted.host_token)
    absent.client.disconnect()
    until(lambda: host.command("report", soul=absent.soul)["data"]["why"] != ["A player decides."])
    offered = [each["id"] for each in guest.command("villagers")["data"]]
    assert offered and not {absent.soul, host.soul} & set(offered)
    for soul in (absent.soul, host.soul, guest.soul, "master", None):
        assert guest.command("takeOver", soul=soul)["success"] is False

    assert guest.command("takeOver", soul=offered[0])["success"]
    until(lambda: guest.heard["assignSoulId"][-1] == offered[0] and len(guest.heard["availableActions"]) > 1)
    assert guest.perform(guest.actions[0], {"direction": [0, 1]})["motion"][0] == offered[0]
    assert host.command("takeOver", soul=offered[0])["message"] == "That soul is a player's."
    assert hosted.join(guest.token).soul == offered[0]


def test_a_mind_has_the_hosts_soul_while_the_host_oversees(hosted):
    host = hosted.join(hosted.host_token)

    def is_played():
        return host.command("report", soul=host.soul)["data"].get("why") == ["A player decides."]

    assert is_played()
    host.command("watch", soul=host.soul)
    assert not is_played()
    host.command("unwatch")
    assert is_played()


def test_an_export_never_replaces_another_and_says_when_it_cannot_be_saved(hosted):
    host = hosted.join(hosted.host_token)
    exports().parent.mkdir(parents=True, exist_ok=True)
    exports().write_text("in the way")
    assert "Nothing can be saved in" in host.command("exportChronicle")["message"]
    exports().unlink()
    files = {Path(host.command("exportMemory", soul=host.soul)["data"]) for _ in range(2)}
    assert files == set(exports().iterdir()) and len(files) == 2
    assert json.loads(files.pop().read_bytes())["soul"]["id"] == host.soul


def test_nudges_are_sent_to_the_host_and_refused_to_a_guest(hosted):
    guest, host = hosted.join(), hosted.join(hosted.host_token)
    nudge, target = host.action(slot="nudge"), {"target": guest.command("villagers")["data"][0]["id"]}
    assert "nudge" not in {action.get("slot") for action in guest.actions}
    assert guest.perform(nudge, target)["message"] == "Only the host may nudge the world."
    assert host.perform(nudge, target)["success"]


def test_nobody_leaves_a_soul_whose_wish_is_being_forged(village, monkeypatch):
    done = threading.Event()
    with ScriptedModel(lambda request: str(done.wait(20))) as model:
        monkeypatch.setenv("OPENAI_API_BASE", model.url)
        with hosting(village, model="openai:scripted") as hosted:
            guest = hosted.join()
            villager = guest.command("villagers")["data"][0]["id"]
            assert guest.perform(guest.action(slot="wish"), {"wish": "a kite"})["success"]
            assert "still open" in guest.command("takeOver", soul=villager)["message"]
            guest.command("cancelWish")
            until(lambda: guest.command("takeOver", soul=villager)["success"])
            done.set()
