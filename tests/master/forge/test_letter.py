import threading
from contextlib import closing
from random import Random

import pytest

from game.engine.effects import sentence
from game.host.options import Options
from game.host.paths import ASSETS
from game.host.realm import Realm
from game.master.forge.forge import Forge, Order
from game.master.forge.letter import unmet
from game.master.proving import Setting
from game.master.schooling.exam import Examiner
from game.master.schooling.phrasebook import Phrasebook, Worded
from tests.master.scripted_master import MODEL, scripted_master
from ttc_lib import ToolError

TIP = "a jar that hands 3 of my coins to a stranger"
MINTED, PAID = "target['gold'] += 3", "target['gold'] += 3\nuser['gold'] -= 3"


@pytest.fixture(scope="module")
def realm(shared_village):
    with Realm(Options(shared_village, model="none")) as realm:
        yield realm


@pytest.fixture(scope="module")
def setting(realm):
    return Setting.of(realm.world)


@pytest.fixture(scope="module")
def examiner(realm, setting):
    with closing(Examiner(realm.tools, ASSETS, setting)) as examiner:
        yield examiner


@pytest.fixture
def lacks(examiner, setting):
    def said(wish, code, works=""):
        if not (demands := examiner.shop.letter.demands(wish, setting, charm=bool(works))):
            return None
        rule = examiner.rule_of(Worded(wish, code, works))
        return " ".join(demand.said for demand in unmet(demands, rule.tool, rule.trials, setting))

    return said


@pytest.mark.parametrize(
    ("wish", "wrong", "left_out", "right"),
    [
        (TIP, MINTED, "I lose 3 coins. They gain 3 coins.", PAID),
        (
            "a bag that heals me but costs 5 gold",
            "user['hp'] += 9",
            "I lose 5 gold.",
            "user['hp'] += 9\nuser['gold'] -= 5",
        ),
        (
            "a cape that takes 5 life from someone",
            "target['hp'] += 5",
            "They lose 5 life.",
            "target['hp'] -= 5",
        ),
        (
            "A Rope That Drags  My Foe To Me",
            "world.push(target, user, 2)",
            "They are pulled towards me.",
            "world.pull(target, user, 2)",
        ),
        (
            "a tea to heal me bit by bit",
            "user['hp'] += 9",
            "It happens over time.",
            "world.over_time(user, 'hp', 2, 5)",
        ),
        (
            "a cap that heals whoever is closest to me",
            "target['hp'] += 9",
            "It finds them among those near me.",
            "world.nearby(user)[0]['hp'] += 9",
        ),
        (
            "a ring that heals me, but costs me 5 health",
            "user['hp'] += 9",
            "I lose 5 health.",
            "user['hp'] += 9\nuser['hp'] -= 5",
        ),
    ],
)
def test_a_rule_must_do_what_the_wish_says(lacks, wish, wrong, left_out, right):
    assert (lacks(wish, wrong), lacks(wish, right)) == (left_out, "")


@pytest.mark.parametrize(
    "wish",
    [
        "a shield against whoever hurts me",
        "a bell that rings whenever something hurts me",
        "a sword that never hurts my friend",
        "a sword that doesn't hurt me",
        "a ring that freezes monsters that hurt me",
        "a ring that freezes those trying to hurt me",
        "a cloak so that nothing can hurt me",
        "a salve that gives me gold skin",
        "a flute that heals the land",
        "a cupcake that restores 25 of my health",
        "a moth that hurts my enemy's mana",
        "a die that sometimes heals me",
        "the strongest sword of all",
        "$stat (?P<me> \\ $",
    ],
)
def test_a_wish_that_only_mentions_a_deed_demands_nothing(examiner, setting, wish):
    assert examiner.shop.letter.demands(wish, setting) == []


def test_a_charm_need_not_go_on_within_one_use(lacks):
    wish, code = "a ring that heals me every second", "user['hp'] += 1"
    assert (lacks(wish, code), lacks(wish, code, "every few seconds")) == ("It happens over time.", "")


def test_nothing_is_demanded_of_a_stat_that_the_world_lacks(examiner, setting):
    bare = Setting({}, setting.terrains)
    assert examiner.shop.letter.demands("a wand that heals me and gives me 5 gold", bare) == []


def test_the_worked_examples_and_the_lessons_keep_to_the_letter(examiner, setting, lacks):
    book, random = Phrasebook(ASSETS / "lessons", setting), Random(0)
    rules = [*examiner.shop.examples.all(), *(book.draw(random) for _ in range(300))]
    found = {rule.wish: lacks(rule.wish, rule.code, rule.works) for rule in rules}
    assert [wish for wish, left_out in found.items() if left_out] == []
    assert list(found.values()).count("") > 40


def forged(village, monkeypatch, *attempts):
    with (
        scripted_master(monkeypatch, ["give gold to target"], attempts) as server,
        Realm(Options(village, model=MODEL)) as realm,
        closing(Forge(realm.tools, ASSETS)) as forge,
    ):
        return forge.grant(Order(TIP, Setting.of(realm.world), threading.Event())), server.requests


def test_answers_that_agree_with_the_claims_are_not_granted_against_the_letter(village, monkeypatch):
    with pytest.raises(ToolError, match="left out a part"):
        forged(village, monkeypatch, MINTED)


def test_a_lone_answer_is_granted_if_it_does_what_the_wish_says_and_no_more(village, monkeypatch):
    gift, _ = forged(village, monkeypatch, PAID, MINTED)
    assert "You lose 3 gold" in map(sentence, gift.proof.effects)
    with pytest.raises(ToolError, match="No two"):
        forged(village, monkeypatch, f"{PAID}\ntarget['hp'] -= 9", MINTED)


def test_a_model_is_told_what_it_left_out(village, monkeypatch):
    gift, requests = forged(village, monkeypatch, MINTED, PAID)
    assert "You lose 3 gold" in map(sentence, gift.proof.effects)
    assert f"{TIP}. I lose 3 coins." in requests[-1]["messages"][-1]["content"]
