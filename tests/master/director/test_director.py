"""When the director acts, what it is shown and offered, and what bounds it."""

import json
import threading

import pytest

from game.engine import allowance
from game.engine.errors import Refusal
from game.master.director import forms, turns
from tests.master.director.stage import CHEER, choose, shapes, staged
from tests.scripted_model import HttpError

BRITTLE = """def cheer_up(world: World, user: Entity) -> str:
    user["gold"] += 1 // (user["gold"] - 10)
    return "Coins!"
"""


def asked(stage):
    return stage.server.requests[-1]["messages"][-1]["content"]


def gather_wood(stage):
    stage.put(-8, -7)
    assert stage.engine.use(stage.id, stage.held("Gather").id, {"tile": [-8, -8]}).success


def test_about_once_a_minute_it_answers_what_the_player_did(stage):
    stage.wait(5)
    gather_wood(stage)
    stage.until(lambda: stage.banners)
    fact = f"{stage.me.name} gathered {stage.me.stats['wood']} wood."
    assert fact in asked(stage) and stage.banners[0].because == fact
    assert 40 < stage.world.clock.time < 60
    names = iter(("Quokka", "Marzipan", "Belfry", "Ossuary", "Lindworm", "Juniper"))
    stage.server.answer = lambda request: choose(request, name=next(names))
    stage.wait(125)
    assert len(stage.banners) == 3 and "wood" not in asked(stage)
    assert len({act.tool for act in stage.world.acts.values()}) == 3


def test_it_does_nothing_with_no_model_no_player_or_when_told_to_rest(village, monkeypatch):
    with staged(village, monkeypatch, model="none") as stage:
        stage.wait(130)
        with pytest.raises(Refusal, match="not awake"):
            stage.director.instruct(stage.id, "a frozen sea")
        assert not stage.world.acts
        stage.director.rest(True)
    with staged(village, monkeypatch) as stage:
        stage.wait(130)
        stage.director.rest(False)
        stage.realm.minds.leave(stage.id)
        stage.wait(130)
        assert not stage.server.requests


def test_a_bored_player_is_stirred_up_and_an_overwhelmed_one_is_offered_no_threat(stage):
    stage.wait(50)
    assert "bored" in asked(stage) and "send_foe" in shapes(stage.server.requests[-1])
    stage.wait(25)
    stage.set(hp=5)
    stage.wait(8)  # well before the minute is up
    offered = shapes(stage.server.requests[-1])
    assert "badly hurt" in asked(stage) and "grant_respite" in offered
    assert not any("calm" in stage.director.repertoire.terms(act).needs for act in offered)


def test_newly_explored_land_can_be_named_once(stage):
    stage.server.answer = lambda request: choose(request, name=f"Vale {len(stage.server.requests)}")
    stage.wait(1)
    for y in (-17, -33):
        stage.put(1, y)
    stage.until(lambda: stage.banners)
    assert "explored new land" in asked(stage) and "name_land" in shapes(stage.server.requests[-1])


def test_a_wish_cuts_the_director_short_and_it_takes_its_turn_afterwards(stage):
    release = threading.Event()

    def slowly(request):
        while not release.wait(0.02):
            yield " "

    stage.server.answer = slowly
    stage.until(lambda: stage.server.requests)
    stage.wished = True
    stage.until(lambda: stage.server.hung_up.is_set() and not stage.director.busy)
    stage.wait(90)
    assert len(stage.server.requests) == 1
    stage.server.answer, stage.wished = choose, False
    stage.wait(12)
    assert stage.banners


@pytest.mark.parametrize("rubbish", ["not JSON", {"act": "rm -rf"}, HttpError(400)])
def test_rubbish_changes_nothing_and_the_next_turn_is_taken(stage, rubbish):
    stage.server.answer = lambda request: rubbish
    stage.wait(50)
    assert stage.server.requests and not stage.world.acts
    stage.server.answer = choose
    stage.until(lambda: stage.banners)


def test_an_examples_name_is_not_passed_off_as_the_models(stage):
    stage.server.answer = lambda request: choose(request, name="The Teatime Tempest")
    stage.wait(50)
    assert len(stage.attempts) == turns.TRIES and not stage.world.acts


def test_after_a_failed_forging_the_model_chooses_again_without_that_act(stage):
    stage.sources = []

    def forging_first(request):
        return choose(request, next((a for a, fields in shapes(request).items() if "power" in fields), None))

    stage.server.answer = forging_first
    stage.wait(50)
    assert [attempt.done for attempt in stage.attempts] == [False, True]
    assert stage.attempts[0].choice.form.act.name not in stage.attempts[1].offered


def test_an_instruction_that_is_no_short_text_is_refused(ordered):
    for text in ("", " \n", "x" * 201, None, 7):
        with pytest.raises(Refusal, match="1 to 200"):
            ordered.director.instruct(ordered.id, text)


def test_old_strangers_make_way_for_new_ones_out_of_sight(ordered):
    for number in range(9):
        ordered.put(0, 40 * (number % 2))
        ordered.order("bring_stranger", name=f"Guest {number}")
        ordered.put(0, -40)
        ordered.order("find_thing", subject="Marigold")
    left = [number for number in range(9) if ordered.world.named(f"Guest {number}")]
    assert left == [4, 5, 6, 7, 8]


def test_with_the_world_full_of_one_kind_that_act_is_not_offered(ordered, monkeypatch):
    for number in range(6):
        ordered.order("bring_stranger", name=f"Guest {number}")
    monkeypatch.setattr(forms, "OFFERED", 99)
    monkeypatch.setattr("game.master.director.director.GONE_AFTER", 9999)
    ordered.engine.advance(ordered.world.clock.time + 500)
    ordered.server.answer, ordered.feeds = choose, []
    ordered.director.rest(False)
    ordered.until(lambda: ordered.banners)
    assert {"bring_stranger", "send_companion"} & shapes(ordered.server.requests[-1]).keys() == {
        "send_companion"
    }


OVERREACH = [
    ('world.make_artifact("Rod", "", "paint", holder=player, reach="world")', "reach away"),
    ('world.make_law("Rule", "every", "cheer_up", holder=player, reach="world")', "reach away"),
    ('world.later(1, "cheer_up")', "reach away"),
    ('player["hp"] -= 5', "does not harm"),
    ('player["gold"] += 1000', "limit of gifts"),
    ('[world.spawn("Ant", "", 0, 5) for _ in range(60)]', "limit of new things"),
    ('world.remove(world.find("Wishing Well") or {})', "not the director's"),
    ('world.remove(world.find("Marigold") or {})', "not the director's"),
    (
        'world.remove([each for each in world.held(player) if each["name"] == "Stick"][0])',
        "not the director's",
    ),
    ('world.set_tile(0, 2, "wall")', "walls"),
    ('world.define_stat("hp")', "not change them"),
]


def test_the_engine_holds_an_act_to_its_budget(stage):
    stage.realm.tools.add_tool(CHEER, how="written")
    before = stage.world.digest()
    for body, why in OVERREACH:
        stage.realm.tools.add_tool(f"def overreach(world: World, player: Entity):\n    {body}\n")
        assert why in stage.engine.execute("overreach", {"player": stage.id}, check=allowance.check).message
    assert stage.world.digest() == before


def test_an_artifact_that_keeps_failing_is_set_aside_and_then_mended(stage):
    stage.director.rest(True)
    stage.realm.tools.add_tool(BRITTLE, how="written")
    made = {"name": "Purse", "look": "👛", "tool": "cheer_up", "holder": stage.id}
    key = stage.engine.execute("add_artifact", made).message
    stage.sources, stage.wished = [BRITTLE.replace("1 //", "2 //"), CHEER], True
    assert all(stage.engine.use(stage.id, key, {}).failed for _ in range(3))
    stage.until(lambda: stage.held("Purse").binding.aside)
    assert "set aside" in stage.engine.use(stage.id, key, {}).message
    stage.wished = False
    stage.until(lambda: stage.orders and not stage.director.busy)
    assert stage.held("Purse").binding.aside and "division" in stage.orders[0].wish
    stage.sources.pop(0)
    stage.until(lambda: stage.banners)
    assert stage.engine.use(stage.id, key, {}).success


def test_a_fault_that_does_not_come_again_or_is_a_ready_made_tools_sets_nothing_aside(stage):
    stage.director.rest(True)
    stage.realm.tools.add_tool(BRITTLE, how="ready-made")
    made = {"name": "Purse", "look": "👛", "tool": "cheer_up", "holder": stage.id}
    key = stage.engine.execute("add_artifact", made).message
    assert all(stage.engine.use(stage.id, key, {}).failed for _ in range(4))
    assert not stage.director.faults.suspects
    stage.realm.tools.add_tool(BRITTLE + "\n", how="written")
    key = stage.engine.execute("add_artifact", made).message
    assert all(stage.engine.use(stage.id, key, {}).failed for _ in range(3))
    fault = stage.director.faults.suspects[key]
    assert "division" in fault.replay(stage.realm.tools)
    stage.set(gold=11)
    fault.tables["entities"][stage.id] = stage.me
    assert fault.replay(stage.realm.tools) == ""


def test_a_fast_model_gets_the_agent_loop_and_sees_what_came_of_each_call(ordered, monkeypatch):
    monkeypatch.setattr(turns, "FAST", 0)
    ordered.order("find_thing", subject="Marigold")
    moves = iter(
        [
            {"name": "find_thing", "arguments": {"subject": "Helm of Wisdom"}},
            {"name": "send_foe", "arguments": {"creature": "🦔", "name": "Prickle", "might": "strong"}},
            {"name": "move_thing", "arguments": {"subject": "Helm of Wisdom", "to": "Atlantis"}},
            {"name": "move_thing", "arguments": {"subject": "Helm of Wisdom", "to": "here"}},
            {
                "name": "tool_creation",
                "arguments": {"new_tool_name": "alms", "new_tool_description": "pay all"},
            },
            {"answer": "Done."},
        ]
    )
    ordered.server.answer, ordered.feeds = lambda request: next(moves), []
    ordered.director.instruct(ordered.id, "where is the Helm of Wisdom? bring it, with a show")
    ordered.until(lambda: len(ordered.banners) == 3 and not ordered.director.busy)
    told = json.dumps([request["messages"][-1] for request in ordered.server.requests])
    assert "is in the Hermit Chest" in told and "Error: Nothing in this world is called" in told
    assert ordered.world.gap(ordered.me, ordered.named("Hermit Chest")) < 4
    assert (ordered.orders[0].wish, ordered.named("Prickle").look.emoji) == ("pay all", "🦔")
