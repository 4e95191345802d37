import json
import threading
from contextlib import ExitStack

import pytest

from game.engine.effects import sentence
from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge.forge import Forge, Order
from game.master.proving import Setting
from tests.master.scripted_master import MODEL, code, scripted_master
from ttc_lib import ToolError

HALVE = code("target['hp'] //= 2")


@pytest.fixture
def grant(village, monkeypatch):
    with ExitStack() as opened:

        def run(does, *attempts, **order):
            run.server = opened.enter_context(scripted_master(monkeypatch, does, attempts))
            run.realm = realm = opened.enter_context(Realm(Options(village, model=MODEL)))
            forge = Forge(realm.tools, ASSETS)
            opened.callback(forge.close)
            return forge.grant(
                Order("a wand that does it", Setting.of(realm.world), threading.Event(), **order)
            )

        yield run


def test_the_standard_trial_starts_as_documented_and_reports_what_changed(grant):
    forged = grant(["hurt target"], HALVE)
    before, after = forged.trial.moments["before"], forged.trial.moments["after"]
    cast = [[before[role][key] for key in ("x", "y", "hp", "gold", "mana", "speed")] for role in before]
    assert cast == [[0, 0, 40, 20, 50, 4], [2, 0, 60, 30, 50, 4], [1, 1, 50, 10, 50, 4]]
    assert after == before | {"target": before["target"] | {"hp": 30}}
    assert (forged.name, forged.emoji) == ("Lodestone", "🪄")
    assert (forged.proof.caps["hp"], forged.proof.caps["gold"]) == (60, 0)


@pytest.mark.parametrize(
    "wrong",
    [
        code("target['hp'] = user['gold'] = 5"),
        code("target['hp'] = user['max_hp'] = 50"),
        code("world.later(5, 'steal', target=target, stat='hp')"),
        code("target['hp'] -= 5 if user['hp'] < target['hp'] else user['luck']"),
        code("target['hp'] = user['wishes'] = 9"),
        code("target['name'] = 'Wounded'"),
        code("target['hp'] = user['gems'] = user.get('gems', 0) * 2"),
        code("target['hp'] -= 1 if world.remove(world.find('candidate') or user) else 2"),
        code("pass"),
        code("while True:\n    pass"),
        code("world.explode(target)"),
    ],
)
def test_a_tool_that_fails_does_nothing_or_does_what_was_not_claimed_is_not_stored(grant, wrong):
    assert "//= 2" in grant(["hurt target"], wrong, HALVE).tool.source
    assert len(grant.realm.tools.list_tools(["wished"])) == 1


def card(forged):
    return [sentence(effect) for effect in forged.proof.effects]


def test_a_rule_needs_no_def_line_and_is_aimed_if_it_names_a_target(grant):
    forged = grant(
        ["hurt target"], '# The target loses a """third""".\ntarget["health"] -= target["hp"] // 3 + 1'
    )
    assert card(forged) == ["The target loses 21 hp"]
    assert forged.tool.parameters["required"] == ["target"]
    assert forged.tool.name == "wished_lodestone" and "third" in forged.tool.source


def test_a_deed_that_was_not_claimed_is_allowed_once_a_second_tool_does_it_too(grant):
    forged = grant(["hurt target"], "target['hp'] //= 2\nuser['hp'] += 5")
    assert "You gain 5 hp" in card(forged)


def test_a_large_model_is_told_what_was_wrong(grant):
    grant(["hurt target"], "target['hp'] //= 2\nuser['gold'] += 5", HALVE)
    assert "It would raise gold for you" in grant.server.requests[-1]["messages"][-1]["content"]


def test_when_nothing_written_passes_the_claimed_steps_are_composed(grant):
    forged = grant(["steal gold from everyone", "speed up me"], "world.pilfer(target)")
    assert forged.proof.how == forged.tool.how == "composed"
    later = forged.trial.moments["later"]
    assert [later[role]["gold"] for role in later] == [36, 22, 2]
    assert "You gain 3 speed for a while" in card(forged)


def test_one_composed_step_is_called_reuse(grant):
    assert grant(["heal me"], "world.pilfer(target)").proof.how == "reused"


def test_a_wish_is_refused_when_nothing_passes_and_the_claims_say_too_little(grant):
    with pytest.raises(ToolError, match="passed its trials"):
        grant(["create something"], "world.pilfer(target)")
    assert not grant.realm.tools.list_tools(["wished"])


def test_a_reforged_tool_must_differ_from_the_one_that_it_replaces(grant):
    base = grant(["hurt target"], HALVE).tool
    grant.realm.__exit__()
    forged = grant(["hurt target"], HALVE, "target['hp'] //= 4", base=base, base_wish="a knife")
    assert card(forged) == ["The target loses 45 hp"]
    assert "//= 2" in json.dumps(grant.server.requests[-1]["messages"])


def test_a_terrain_in_other_words_is_the_one_that_was_meant(grant):
    forged = grant(["change ground"], "world.set_tile(tile[0], tile[1], 'hot sand')")
    assert card(forged) == ["Turns 1 tile to sand"]


def test_a_tool_that_picks_someone_is_refused_rather_than_broken_when_nobody_is_near(grant):
    forged = grant(["heal everyone"], "min(world.nearby(user), key=lambda o: o['hp'])['hp'] += 3")
    assert "Nobody is near." in forged.tool.source


def test_a_copy_of_a_ready_made_tool_is_not_called_written(grant):
    assert grant(["hurt target"], code("target['hp'] -= 12")).proof.how == "reused"


def test_a_tool_that_only_tells_is_granted_if_nothing_more_was_claimed(grant):
    forged = grant(["tell me something"], code("return f\"{target['name']} runs at {target['speed']}\""))
    assert [sentence(effect) for effect in forged.proof.effects] == ["Tells you something"]
    assert forged.trial.outcome.message == "Target runs at 4"


def test_flooding_the_tile_under_someone_is_not_held_to_move_them(grant):
    forged = grant(["change ground"], code("world.set_tile(tile[0], tile[1], 'water')", ", tile: Tile"))
    assert [sentence(effect) for effect in forged.proof.effects] == ["Turns 1 tile to water"]


def test_a_theft_in_which_nobody_gains_is_turned_down_however_often_it_is_written(grant):
    assert "You gain 8 gold" in card(grant(["steal gold from target"], "target['gold'] -= 3"))


@pytest.mark.parametrize("growing", ["user['wit'] = user.get('wit', 0) + 7", code("user['wit'] = 7", "")])
def test_what_works_while_it_is_held_never_changes_a_quality_for_good(grant, growing):
    forged = grant(["raise a quality of me", "while I hold it"], growing, "world.boost(user, 'wit', 7, 5)")
    assert card(forged) == ["You gain 7 wit for a while"]


@pytest.mark.parametrize("condition", ["user['gold'] > 90", "user['gold'] < 5", "target['gold'] >= 100"])
def test_a_rule_that_waits_for_a_rare_amount_is_tried_with_that_amount(grant, condition):
    forged = grant(["give mana to me"], f"if {condition}:\n    user['mana'] -= 1")
    assert card(forged) == ["You lose 1 mana"]


def test_a_rule_that_picks_someone_at_random_costs_nothing_with_nobody_near(grant):
    forged = grant(["hurt target"], "other = random.choice(world.nearby(user))\nother['hp'] -= 4")
    assert "world.refuse('Nobody is near.')" in forged.tool.source


def test_goods_that_a_rule_makes_go_into_the_bag_and_not_on_the_ground(grant):
    forged = grant(["give fish to me"], "world.spawn('Fish', '🐟', user['x'], user['y'])")
    assert forged.trial.moments["later"]["user"]["fish"] == 1 and not forged.trial.spawned


@pytest.mark.parametrize(("name", "kind"), [("Sheep", "soul"), ("Cake", "thing")])
def test_a_creature_that_a_rule_makes_is_alive(grant, name, kind):
    forged = grant(["create something"], f"world.spawn({name!r}, '🐑', user['x'] + 1, user['y'])")
    assert [made["kind"] for made in forged.trial.spawned] == [kind]
