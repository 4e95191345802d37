"""Wished laws: they rest until they are taken, are priced in time, and can be taken off."""

import pytest

from game.master.well import charms
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.master.wellside import wellside
from tests.playing import hosting, until

GOLD, OFTEN, HURT = "give gold to me", "every few seconds", "each time I am hurt"
PENNY = code("user['gold'] += 1", "")


def test_a_charm_rests_in_its_wrapping_and_works_once_taken_even_after_a_restart(village, monkeypatch):
    with scripted_master(monkeypatch, [GOLD, OFTEN], [PENNY]), wellside(village, MODEL) as well:
        well.wish("a goose")
        well.let_pass(10)
        assert well.stat("gold") == 10
        well.answer("take it")
        well.wishes.step()
        gold = well.stat("gold")
        well.let_pass(11)
        assert well.stat("gold") == gold + 3
    with wellside(village) as well:
        (charm,) = well.held().values()
        assert charm.kept and charms.when(charm.binding) == "Every 5 seconds"
        well.let_pass(10)
        assert well.stat("gold") == gold + 5


def test_a_strong_charm_fires_seldom_and_gains_nothing_by_being_taken_off_and_on(village, monkeypatch):
    with (
        scripted_master(monkeypatch, [GOLD, OFTEN], [code("user['gold'] += 60", "")]),
        wellside(village, MODEL) as well,
    ):
        charm = well.take("a golden goose")
        assert charm.binding.cooldown > 30
        well.let_pass(1)
        gold = well.stat("gold")
        for worn in (False, True) * 3:
            charms.wear(well.engine, well.world.entities[charm.id], worn=worn)
            well.let_pass(3)
        assert well.stat("gold") == gold


def test_a_boost_holds_steady_while_its_charm_is_worn_and_ends_when_it_is_taken_off(village, monkeypatch):
    haste = code("world.boost(user, 'speed', 2, 2)", "")
    with (
        scripted_master(monkeypatch, ["speed up me", "while I hold it"], [haste]),
        wellside(village, MODEL) as well,
    ):
        charm = well.take("winged boots")
        assert charms.when(charm.binding) == "While you wear it"
        speeds = {well.let_pass(0.35) or well.stat("speed") for _ in range(20)}
        assert speeds == {6}
        charms.wear(well.engine, well.world.entities[charm.id], worn=False)
        well.wishes.step()
        well.let_pass(3)
        assert well.stat("speed") == 4


def test_a_boost_of_gold_is_priced_as_income_since_it_can_be_spent(village, monkeypatch):
    loan = code("world.boost(user, 'gold', 60, 2)", "")
    with scripted_master(monkeypatch, [GOLD, "while I hold it"], [loan]), wellside(village, MODEL) as well:
        charm = well.take("a purse that is always full")
        assert charm.binding.cooldown > 30 and charms.when(charm.binding).startswith("Every")


def test_a_reforged_charm_keeps_its_trigger(village, monkeypatch):
    does, replies = [GOLD, HURT], [PENNY]
    with scripted_master(monkeypatch, does, [lambda: replies[0]]), wellside(village, MODEL) as well:
        well.take("a charm that pays for my pains")
        does[:], replies[0] = [GOLD], code("user['gold'] += 2", "")
        charm = well.take("Reforge my Lodestone so that it pays more")
        assert charms.when(charm.binding) == "Whenever you lose hp, at most once every 2 seconds"
        gold = well.stat("gold")
        well.set(hp=50)
        assert well.stat("gold") == gold + 2


def test_a_tool_that_must_be_aimed_is_a_button_since_no_clock_could_aim_it(village, monkeypatch):
    with (
        scripted_master(monkeypatch, ["hurt target", OFTEN], [code("target['hp'] -= 5")]),
        wellside(village, MODEL) as well,
    ):
        assert well.take("a sting").binding.trigger is None


def test_a_player_sees_a_charm_and_its_firing_and_alone_can_take_it_off(village, monkeypatch):
    with scripted_master(monkeypatch, [GOLD, OFTEN], [PENNY]), hosting(village, MODEL) as hosted:
        guest, other = hosted.join(), hosted.join()
        guest.perform(guest.action(slot="wish"), {"wish": "a goose"})
        offer = guest.action(slot="offer")
        making = guest.command("making", artifactId=offer["artifactId"])["data"]
        assert making["when"] == "Every 5 seconds" and "user['gold'] += 1" in making["source"]
        guest.perform(offer, {"choice": "take it"})
        (charm,) = until(lambda: [c for told in guest.feed("charms")[-1:] for c in told if c["worn"]])
        its = {"artifactId": charm["action"]["artifactId"]}
        assert charm["action"]["effects"] == ["You gain 1 gold"]
        assert until(lambda: guest.feed("charmFired"))[0] == its | {"message": "Done."}
        assert not other.command("wear", worn=False, **its)["success"]
        assert not other.command("making", **its)["success"]
        assert not guest.command("wear", worn="no", **its)["success"]
        assert guest.command("wear", worn=False, **its)["success"]
        until(lambda: not guest.feed("charms")[-1][0]["worn"])
        assert other.feed("charms") == other.feed("charmFired") == []


@pytest.mark.parametrize("trigger", [OFTEN, HURT])
def test_a_charms_boost_never_piles_on_its_last(village, monkeypatch, trigger):
    haste = code("world.boost(user, 'speed', 1, 30)", "")
    with scripted_master(monkeypatch, ["speed up me", trigger], [haste]), wellside(village, MODEL) as well:
        well.take("winged boots")
        speeds = set()
        for hp in range(90, 80, -1):
            well.set(hp=hp)
            well.let_pass(3.5)
            speeds.add(well.stat("speed"))
        assert max(speeds) == 5


def test_a_boost_that_comes_and_goes_is_not_called_steady(village, monkeypatch):
    haste = code("world.boost(user, 'speed', 1, 2)", "")
    with scripted_master(monkeypatch, ["speed up me", OFTEN], [haste]), wellside(village, MODEL) as well:
        assert charms.when(well.take("hiccuping boots").binding).startswith("Every")
