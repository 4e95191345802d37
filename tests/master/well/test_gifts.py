"""What a player can do with an offer: take it, ask again, reforge, or keep the wish for a model."""

import threading

import pytest

from game.engine.errors import Failure
from game.engine.players import is_villager
from game.master.forge.forge import Forge
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.master.wellside import wellside
from tests.saved_worlds import guest_of, released_world
from tests.scripted_model import HttpError

GOLD = ["give gold to me"]
PENNY, POUND = code("user['gold'] += 1", ""), code("user['gold'] += 6", "")
POISON = "a wand that poisons my target"


def test_the_first_goal_is_met_only_by_taking_what_was_wished_for(village, monkeypatch):
    with scripted_master(monkeypatch, GOLD, [PENNY]), wellside(village, MODEL) as well:
        first = well.stat("quest")
        well.drop("a purse")
        well.wishes.cancel(well.me)
        assert well.wish("a purse").note == ""
        assert (well.stat("quest"), well.stat("stardust")) == (first, 0)
        well.answer("take it")
        assert well.stat("quest") != first and well.stat("stardust") > 0


def test_another_is_forged_at_no_cost_and_the_forge_knows_that_it_must_differ(village, monkeypatch, orders):
    replies = [PENNY]
    with scripted_master(monkeypatch, GOLD, [lambda: replies[0]]), wellside(village, MODEL) as well:
        assert "+= 1" in well.wish("a purse").source
        replies[0] = POUND
        well.answer("forge another")
        assert "+= 6" in well.last_word().source
        assert (len(well.offers()), well.stat("wishes")) == (1, 2)
        well.answer("wish again")
        assert (well.offers(), well.stat("wishes")) == ([], 3)
        well.take("a purse")
        well.wish("a purse")
        assert [order.again for order in orders] == [0, 1, 2, 0]


def test_the_old_artifact_is_lost_only_if_the_reforged_one_is_taken(village, monkeypatch, orders):
    replies = [PENNY]
    with scripted_master(monkeypatch, GOLD, [lambda: replies[0]]), wellside(village, MODEL) as well:
        old = well.take("a purse")
        replies[0] = POUND
        well.wish("Reforge my lodestone so that it is stronger")
        assert (orders[-1].wish, orders[-1].base_wish) == ("it is stronger", "a purse")
        assert "+= 1" in orders[-1].base.source
        well.answer("wish again")
        well.wishes.step()
        assert (list(well.held().values()), well.stat("wishes")) == ([old], 2)

        new = well.take("Reforge my Lodestone so that it is stronger")
        assert old.id not in well.world.entities and list(well.held().values()) == [new]
        assert (new.kept, new.description, well.stat("wishes")) == (True, "a purse; it is stronger", 1)
        gold = well.stat("gold")
        assert well.engine.use(well.me, new.id, {}).success
        assert well.stat("gold") == gold + 6


def test_two_artifacts_of_one_name_can_be_told_apart_in_a_wish(village, monkeypatch, orders):
    with scripted_master(monkeypatch, GOLD, [PENNY]), wellside(village, MODEL) as well:
        well.take("a purse")
        well.take("a pouch")
        assert list(well.held()) == ["Lodestone", "Lodestone II"]
        well.take("reforge Lodestone II: it jingles")
        assert (orders[-1].base_wish, orders[-1].wish) == ("a pouch", "it jingles")
        assert [each.description for each in well.held().values()] == ["a purse", "a pouch; it jingles"]


def test_only_ones_own_wished_artifact_can_be_reforged(village, monkeypatch):
    with scripted_master(monkeypatch, GOLD, [PENNY]), wellside(village, MODEL) as well:
        well.take("a purse")
        assert "You hold: Lodestone" in well.wish("Reforge my Stick so that it burns").note
        assert "Say how" in well.wish("Reforge my Lodestone").note
        other = well.join("other")
        well.drop("Reforge my Lodestone so that it is mine", other)
        assert "none yet" in well.last_word(other).note
        assert (well.stat("wishes"), well.stat("wishes", other)) == (2, 3)


def test_with_no_model_one_of_the_librarys_matches_can_be_taken_for_a_wish(village):
    with wellside(village) as well:
        well.wish(POISON)
        news = well.wish(POISON)
        assert news.offered and "no Game Master yet" in news.note
        assert 1 <= len(well.offers()) <= 3 and well.stat("wishes") == 3
        well.answer("take it")
        (match,) = well.held().values()
        assert (match.binding.proof.how, well.stat("wishes"), well.offers()) == ("reused", 2, [])
        boar = well.engine.execute("release", {"creature": "Boar", "tile": [2, 1]}).message
        assert well.engine.use(well.me, match.id, {"target": boar}).success
        well.let_pass(2)
        assert well.stat("hp", boar) < well.stat("max_hp", boar)


def test_the_best_match_minds_whom_a_wish_is_for_and_not_its_afterthoughts(village):
    best = {
        "a potion that heals me": "Potion of Healing",
        "a potion that heals my target": "Potion of Mercy",
        "a ring that summons a dragon and hurts everyone around me, but slows me down": "Ring of Summoning",
    }
    with wellside(village) as well:
        assert {wish: well.wish(wish) and well.offers()[0].name for wish in best} == best


def test_a_match_cannot_be_taken_with_no_wish_left_to_spend(village):
    with wellside(village) as well:
        well.wish(POISON)
        well.set(wishes=0)
        assert (
            "too few wishes" in well.engine.use(well.me, well.offers()[0].id, {"choice": "take it"}).message
        )
        well.answer("no thanks")
        assert (well.held(), well.offers(), well.stat("wishes")) == ({}, [], 0)


def test_a_wish_that_nothing_fits_is_kept_over_a_restart_until_a_model_comes(village, monkeypatch):
    with wellside(village) as well:
        assert "Nothing in the library fits" in well.wish("xylophone quorum").note
        assert not well.engine.use(well.me, well.offers()[0].id, {"choice": "take it"}).success
        well.answer("forge it later")
        assert well.stat("wishes") == 2
    with scripted_master(monkeypatch, GOLD, [PENNY]), wellside(village) as well:
        well.until(lambda: well.told[well.me])
        assert (well.told[well.me][-1].stage, well.wishes.pressing) == ("kept", False)
        well.realm.master.waking.wake(MODEL)
        news = well.last_word()
        assert (news.stage, news.wish) == ("granted", "xylophone quorum")
        well.answer("take it")
        assert (list(well.held()), well.stat("wishes")) == (["Lodestone"], 2)


def test_a_kept_wish_does_not_stand_in_the_way_of_another_and_can_be_taken_back(village):
    with wellside(village) as well:
        well.wish(POISON)
        well.answer("forge it later")
        well.wish(POISON)
        well.answer("take it")
        well.wishes.step()
        assert (well.told[well.me][-1].stage, well.stat("wishes")) == ("kept", 1)
        well.wishes.cancel(well.me)
        assert (well.stat("wishes"), dict(well.world.requests)) == (2, {})


def test_a_player_who_was_away_hears_on_coming_back_why_the_wish_failed(village):
    with wellside(village) as well:
        well.drop("Reforge my hat so that it flies")
        well.realm.minds.leave(well.me)
        well.last_word()
        well.realm.minds.arrive(well.me)
        assert "can be reforged" in well.last_word().note


def test_a_player_hears_why_a_try_failed_but_not_the_advice_to_the_model(village, monkeypatch):
    heard = threading.Event()

    def slowly():
        heard.wait(10)
        return PENNY

    replies = [code("world.sparkle(user)", ""), slowly]
    with scripted_master(monkeypatch, GOLD, replies), wellside(village, MODEL) as well:
        well.drop("a purse")
        note = well.until(lambda: [news.note for news in well.told[well.me] if news.attempt == 2])[0]
        heard.set()
        assert note.endswith("has no sparkle.")


def test_a_wish_is_given_back_even_when_no_tool_can_run_in_time(village, monkeypatch):
    def too_slow(*args):
        raise Failure("It took too long.")

    with wellside(village) as well:
        well.drop("a purse")
        monkeypatch.setattr("game.engine.engine.run_tool", too_slow)
        well.wishes.cancel(well.me)
        assert well.stat("wishes") == 3


def test_an_offer_waits_for_a_player_who_plays_as_a_villager_and_is_away(village):
    with wellside(village) as well:
        well.me = next(soul.id for soul in well.world.souls() if is_villager(soul))
        well.engine.take_over("me", well.me)
        well.realm.minds.arrive(well.me)
        well.wishes.ask(well.me, POISON)
        well.last_word()
        offers = well.offers()
        well.join("other")
        well.realm.minds.leave(well.me)
        for _ in range(8):
            well.let_pass(1)
            well.realm.minds.step()
        assert offers and well.offers() == offers and well.held() == {}


def cut_off():
    yield "```python\ndef wished(world: World, user"
    raise ConnectionError


def test_a_model_that_dies_once_in_the_middle_of_a_wish_is_asked_again(village, monkeypatch):
    with scripted_master(monkeypatch, GOLD, [cut_off, PENNY]), wellside(village, MODEL) as well:
        assert well.wish("a purse").stage == "granted"
        assert well.stat("wishes") == 2


@pytest.mark.parametrize("reply", [cut_off, HttpError(401)])
def test_a_model_that_stays_dead_costs_nothing_and_the_wish_can_be_kept(village, monkeypatch, reply):
    monkeypatch.setattr("game.master.well.wishes.GRACE", 0.1)
    with scripted_master(monkeypatch, GOLD, [reply]), wellside(village, MODEL) as well:
        news = well.wish("xylophone quorum")
        assert news.offered and "falters" in news.note and well.stat("wishes") == 3
        well.answer("forge it later")


def test_a_model_that_stalls_is_not_waited_for_twice(village, monkeypatch):
    monkeypatch.setattr("game.master.care.vigil.SILENCE", 1.0)
    monkeypatch.setattr("game.master.well.wishes.QUICK_FAILURE", 0.9)
    over, stalls = threading.Event(), []

    def stall():
        stalls.append(True)
        yield "```python\n"
        over.wait(30)

    with scripted_master(monkeypatch, GOLD, [stall]), wellside(village, MODEL) as well:
        news = well.wish("a purse")
        over.set()
        assert "falters" in news.note and (len(stalls), well.stat("wishes")) == (1, 3)


def test_a_model_that_talks_rubbish_costs_nothing(village, monkeypatch):
    monkeypatch.setattr("game.master.well.wishes.GRACE", 0.1)
    with scripted_master(monkeypatch, GOLD, [PENNY]) as model, wellside(village, MODEL) as well:
        model.answer = lambda request: "\x00}{ blorp"
        news = well.wish("a purse")
        assert (news.stage, well.stat("wishes")) == ("refused", 3)
        assert news.note and "blorp" not in news.note


def test_a_released_world_gets_the_wells_new_ways(tmp_path, monkeypatch):
    folder = released_world(tmp_path)
    with scripted_master(monkeypatch, GOLD, [POUND]), wellside(folder, MODEL) as well:
        well.me = guest_of(folder)["soul"]
        well.realm.minds.arrive(well.me)
        with well.engine.upkeep():
            well.world.update(well.me, x=0, y=1, motion=None)
        (old,) = well.held().values()
        assert well.last_word().stage == "granted"  # the wish that was waiting when it was saved
        well.answer("wish again")
        new = well.take("Reforge my Lodestone so that it is stronger")
        assert list(well.held().values()) == [new] and new.id != old.id
        assert "credit" not in well.realm.tools.get_tool("make_wish").source


@pytest.fixture
def orders(monkeypatch):
    """All that the real forge is asked for."""
    asked, grant = [], Forge.grant
    monkeypatch.setattr(Forge, "grant", lambda forge, order: asked.append(order) or grant(forge, order))
    return asked
