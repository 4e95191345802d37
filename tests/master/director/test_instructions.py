"""What comes of the host's words: the act and the thing that were meant, or the reason why not."""

import pytest

from game.host import paths
from game.master.director import forms, turns
from game.master.director.phrases import offered_phrases
from tests.scripted_model import HttpError

MEANT = {
    "Make land": "raise_land",
    "Send a monster": "send_foe",
    "Send a pet": "send_companion",
    "Dig a dungeon": "dig_dungeon",
    "Give an artifact": "give_artifact",
    "Hide an artifact": "hide_artifact",
    "Rain of gold": "shower_gifts",
    "Storm": "unleash_storm",
    "Festival": "hold_festival",
    "Refuge": "grant_respite",
    "Bring a stranger": "bring_stranger",
    "Set a quest": "set_quest",
    "Decree a law": "decree_law",
    "Find": "find_thing",
    "Move": "move_thing",
}


def test_every_pictured_instruction_is_offered_its_act(stage):
    repertoire = stage.director.repertoire
    steps = offered_phrases(stage.world, stage.me, paths.ASSETS, repertoire.pictures["creatures"]).steps
    openings = [word for name in ("first", "event") for word in steps[name].words if word.text]
    assert {word.label for word in openings} == MEANT.keys()
    for opening in openings:
        for word in steps[opening.next].words[:9] if opening.next else [None]:
            text = f"{opening.text} {word.text if word else ''}"
            offered = [act.name for act in repertoire.meant_by(text)[: forms.OFFERED_TO_THE_HOST]]
            assert MEANT[opening.label] in offered, text


def test_what_cannot_be_done_is_refused_with_its_reason_and_nothing_is_done_instead(ordered):
    ordered.order("set_quest", name="the Tin Crown")
    assert "quests already" in ordered.order("hide_artifact").answer
    ordered.put(0, 60)
    assert "No villager is near" in ordered.order("arm_villager").answer
    assert len(ordered.world.acts) == 1 and not ordered.orders


def test_a_new_land_never_takes_the_place_of_one_of_the_same_name(ordered):
    def lands():
        return set(map(repr, ordered.world.places[ordered.me.place].biomes))

    for name, way in (("Frostcap", "east"), ("Frozen Sea", "north"), ("Frozen Sea", "south")):
        before = lands()
        assert ordered.order("raise_land", name=name, site=way).stage == "done"
        assert before < lands()
    assert ordered.named("Frozen Sea II").y > 0


def test_a_thing_of_a_like_name_is_not_removed_and_nobody_loses_their_boots(ordered):
    ordered.order("send_companion", name="Stoat")
    assert ordered.order("remove_thing", subject="the goat").stage == "refused"
    assert ordered.order("remove_thing", subject="me").stage == "refused"
    for subject in ("Boots", "Gather"):
        assert "cannot be parted" in ordered.order("move_thing", subject=subject, to="north").answer
    assert ordered.order("remove_thing", subject="the stoats").answer == "Stoat is gone."


@pytest.mark.slow
def test_what_the_host_has_put_down_is_never_cleared_away(ordered):
    ordered.order("move_thing", subject="Stick", to="Frostcap")
    for _ in range(18):  # each leaves a cache of its own
        assert ordered.order("move_thing", subject="Bandage", to="here").stage == "done"
        cache = ordered.named("Hidden cache")
        with ordered.engine.upkeep():
            ordered.world.remove(ordered.world.held(cache.id)[0].id)
    assert any(ordered.world.bearer(each).y < -90 for each in ordered.world.named("Stick"))


@pytest.mark.slow
def test_a_dungeon_that_was_cleared_away_keeps_its_way_out(ordered):
    for number in range(5):
        ordered.order("dig_dungeon", name=f"Pit {number}")
    ordered.put(0, 90)
    ordered.order("move_thing", subject="me", to="Pit 0")
    inside = {each.name for each in ordered.world.entities.values() if each.place == "pit_0"}
    assert inside == {ordered.me.name, "Game Master", "Way out"}


def test_an_instruction_that_is_cut_short_after_an_act_is_not_carried_out_twice(ordered, monkeypatch):
    monkeypatch.setattr(turns, "FAST", 0)
    ordered.order("find_thing", subject="Marigold")
    pet = {"name": "send_companion", "arguments": {"creature": "owl", "name": "Pip", "talent": "heals"}}

    def answer(request):
        if "follows" not in request["messages"][-1]["content"]:
            return pet
        ordered.wished = True
        ordered.server.hung_up.wait(0.3)
        return HttpError(400)

    ordered.server.answer = answer
    ordered.director.instruct(ordered.id, "a pet")
    ordered.until(lambda: ordered.wished and not ordered.director.busy)
    ordered.wished = False
    ordered.wait(2)
    assert len(ordered.world.named("Pip")) == 1
