"""Each ready-made power, on the proving ground."""

from contextlib import closing

import pytest

from game.engine.effects import merged, sentence
from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.prompting import Texts
from game.master.proving import ProvingGround, Setting

DOES = {
    "appraise": [],
    "blast": ["Each one nearby loses 8 hp"],
    "blink": ["You move"],
    "burning_aura": ["Each one nearby loses 3 hp"],
    "chain_lightning": ["The target loses 8 hp", "Each one nearby loses 8 hp"],
    "confetti": ["Makes a show"],
    "conjure": ["You gain 5 mana"],
    "disguise": ["The target changes look"],
    "drag": ["The target moves"],
    "inspire": ["You gain 5 luck for a while"],
    "donate": ["You lose 6 mana", "The target gains 6 mana"],
    "finish_off": ["You gain 10 mana"],
    "gather_round": ["Each one nearby moves"],
    "grow_flowers": ["Creates Tulip ×4"],
    "haste": ["You gain 3 speed for a while"],
    "heal": ["The target gains 15 hp"],
    "heal_self": ["You gain 15 hp"],
    "hurt": ["The target loses 10 hp"],
    "lay_trap": ["Creates Trap"],
    "mana_burst": ["You lose 50 mana", "The target loses 16 hp"],
    "poison": ["The target loses 18 hp over time"],
    "rally": ["The target gains 8 hp", "The target gains 2 speed for a while"],
    "regenerate": ["You gain 32 mana over time"],
    "sap": ["The target loses 9 mana"],
    "shape_ground": ["Turns 9 tiles to sand"],
    "shine": ["Creates Light"],
    "shove": ["The target moves"],
    "slow": ["The target loses 3 speed for a while"],
    "steal": ["You gain 8 mana", "The target loses 8 mana"],
    "summon": ["Creates Owl"],
    "tend_weakest": ["Each one nearby gains 20 hp"],
    "thorns": [],
    "trade": ["You lose 4 gold", "You gain 20 mana"],
}


@pytest.fixture(scope="module")
def trial_of(shared_village):
    with Realm(Options(shared_village, model="none")) as realm, closing(ProvingGround(realm.tools)) as ground:
        setting = Setting.of(realm.world)
        return {tool.name: ground.run(tool, setting) for tool in realm.tools.list_tools(["powers"])}


def test_every_power_is_in_the_world_with_a_wish_and_a_test(trial_of):
    texts = Texts(ASSETS / "prompts")
    files = {file.stem for file in (ASSETS / "tools" / "powers").glob("*.py")}
    assert files == set(trial_of) == set(DOES) == set(texts.wishes) == set(texts.looks)


@pytest.mark.parametrize("name", DOES)
def test_a_power_does_what_it_says(trial_of, name):
    assert trial_of[name].outcome.success, trial_of[name].outcome.message
    assert sorted(map(sentence, merged(trial_of[name].effects))) == sorted(DOES[name])


def test_powers_pick_their_moment_and_their_mark(trial_of):
    assert trial_of["appraise"].outcome.message == "Target has 60 health and 30 gold."
    assert trial_of["tend_weakest"].moments["later"]["bystander"]["hp"] == 70
    assert trial_of["burning_aura"].moments["later"]["target"]["hp"] == 48
    assert trial_of["shove"].moments["later"]["target"]["x"] == 5


def test_thorns_and_traps_hurt_whoever_sets_them_off(yard):
    for name in ("hurt", "thorns", "lay_trap"):
        yard.tools.add_tool((ASSETS / "tools" / "powers" / f"{name}.py").read_text(encoding="utf-8"))
    yard.use("world.run('thorns')\nworld.run('lay_trap', tile=[0, 3])")
    yard.engine.use(
        yard.villager,
        yard.artifact("target['hp'] -= 1", "target: Entity", yard.villager),
        {"target": yard.ann},
    )
    assert yard[yard.villager].stats["hp"] == 46
    yard.decree("world.move(world.find('Villager'), 0, 3)")
    assert yard[yard.villager].stats["hp"] == 31
