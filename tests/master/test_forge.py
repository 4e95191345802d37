import threading
from contextlib import ExitStack

import pytest

from game.engine.effects import sentence
from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge import Forge, Order
from game.master.proving import Setting
from tests.master.scripted_master import MODEL, code, scripted_master
from ttc_lib import ToolError

HALVE = code("target['hp'] //= 2")


@pytest.fixture
def grant(village, monkeypatch):
    with ExitStack() as opened:

        def run(does, *attempts, **more):
            run.server = opened.enter_context(scripted_master(monkeypatch, does, attempts, **more))
            run.realm = realm = opened.enter_context(Realm(Options(village, model=MODEL)))
            forge = Forge(realm.tools, ASSETS)
            opened.callback(forge.close)
            return forge.grant(Order("a wand that does it", Setting.of(realm.world), threading.Event()))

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


def test_a_statement_too_many_is_left_out(grant):
    forged = grant(["hurt target"], code("user['gold'] += 5\ntarget['hp'] //= 3\ntarget['fire'] = [1]"))
    assert forged.tool.source.split("\n")[1:] == ["    target['hp'] //= 3", "    return 'Done.'"]
    assert forged.proof.caps["hp"] == 80


def test_a_deed_that_the_model_claims_on_second_thoughts_is_allowed(grant):
    forged = grant(["hurt target"], code("target['hp'] //= 2\nuser['hp'] += 5"), afterthought="heal me")
    assert "You gain 5 hp" in map(sentence, forged.proof.effects)


def test_with_no_tool_that_does_all_the_one_that_does_most_is_granted(grant):
    both = code("target['hp'] //= 2\nworld.push(target, user, 1)")
    forged = grant(["hurt target", "move target", "heal me"], HALVE, both, code("user['gold'] += 1"))
    assert [sentence(effect) for effect in forged.proof.effects] == [
        "The target moves",
        "The target loses 30 hp",
    ]
    assert grant.realm.tools.get_tool(forged.tool.name).how == "written"


def test_a_wish_is_refused_when_every_tool_does_something_else(grant):
    with pytest.raises(ToolError, match="It would hurt target, which was not wished for"):
        grant(["heal target"], HALVE)
    assert not grant.realm.tools.list_tools(["wished"])


def test_a_copy_of_a_ready_made_tool_is_not_called_written(grant):
    assert grant(["hurt target"], code("target['hp'] -= 12")).proof.how == "reused"


def test_a_tool_that_only_tells_is_granted_if_nothing_more_was_claimed(grant):
    forged = grant([], code("return f\"{target['name']} runs at {target['speed']}\""))
    assert [sentence(effect) for effect in forged.proof.effects] == ["Tells you something"]
    assert forged.trial.outcome.message == "Target runs at 4"


def test_flooding_the_tile_under_someone_is_not_held_to_move_them(grant):
    forged = grant(["change ground"], code("world.set_tile(tile[0], tile[1], 'water')", ", tile: Tile"))
    assert [sentence(effect) for effect in forged.proof.effects] == ["Turns 1 tile to water"]


def test_a_deed_may_be_claimed_in_other_words(grant):
    assert grant(["take health from target"], HALVE).proof.how == "written"
