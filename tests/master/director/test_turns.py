"""One unasked turn after another: nothing comes twice, and play goes on while the model thinks."""

import threading

import pytest

from game.engine.records import Effect
from game.master.director import forms
from tests.master.director.stage import choose, shapes

NAMES = "Quokka", "Marzipan", "Belfry", "Ossuary", "Lindworm", "Juniper", "Fandango", "Vesper"


@pytest.fixture
def free(stage, monkeypatch):
    """Every possible act is on offer, and a player who stands still is still playing."""
    monkeypatch.setattr(forms, "OFFERED", 99)
    monkeypatch.setattr("game.master.director.director.GONE_AFTER", 9999)
    return stage


def turn(stage, act, meanwhile=lambda: None, **given):
    """The first attempt of the next turn. `meanwhile` happens while the model thinks."""
    release, asked, tried = threading.Event(), len(stage.server.requests), len(stage.attempts)

    def answer(request):
        release.wait(20)
        return choose(request, act, **{"name": NAMES[tried]} | given) if act in shapes(request) else "no"

    stage.server.answer = answer
    stage.until(lambda: len(stage.server.requests) > asked)
    meanwhile()
    release.set()
    stage.until(lambda: not stage.director.busy)
    return stage.attempts[tried]


def test_a_power_or_a_sentence_does_not_come_twice_under_another_name(free, monkeypatch):
    monkeypatch.setattr(forms, "FORGE_REST", 0)
    assert turn(free, "work_wonder", power="a spell that summons three small boulders").done
    again = turn(free, "give_artifact", power="a horn that summons three boulders")
    assert "seen lately" in again.result and "repeat_wonder" not in again.offered
    assert turn(free, "give_artifact", power="a horn that heals me", name="The Tooter").done
    assert [banner.words for banner in free.banners] == ["Behold!", ""]
    assert free.held("Tooter")


def test_what_a_player_does_while_the_model_thinks_is_answered_next_time(free):
    def gather():
        free.put(-8, -7)
        assert free.engine.use(free.id, free.held("Gather").id, {"tile": [-8, -8]}).success

    turn(free, "shower_gifts", gather)
    assert "wood" in turn(free, "decree_law").brief.context
    assert "wood" not in turn(free, "set_quest").brief.context


def test_a_foe_is_not_sent_for_a_player_who_was_overwhelmed_while_the_model_thought(free):
    assert "in trouble" in turn(free, "send_foe", lambda: free.set(hp=5)).result
    assert not free.world.acts


def test_a_wonder_walls_nobody_in(free):
    free.effects = (Effect("world", "tile", "wall", 8),)
    assert "too much harm" in turn(free, "work_wonder").result


def test_only_an_emoji_is_taken_for_one(free):
    turn(free, "send_companion", creature="???")
    assert free.named("Quokka").look.emoji in free.director.repertoire.pictures["creatures"].values()
