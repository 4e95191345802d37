"""Wishes that need more than one plain use, from the well to play. The model is scripted."""

from contextlib import ExitStack

import pytest

from game.master.well import charms
from tests.master.scripted_master import MODEL, scripted_master
from tests.master.wellside import wellside
from tests.playing import hosting, until

COMPASS = """goal = world.find("Lost Harp")
if goal is None:
    return "Lost."
return world.bearing(user, goal)"""


@pytest.fixture
def granted(village, monkeypatch):
    with ExitStack() as opened:

        def grant(does, rule):
            opened.enter_context(scripted_master(monkeypatch, does, [rule]))
            well = opened.enter_context(wellside(village, MODEL))
            return well, well.take("a thing")

        yield grant


def use(well, artifact, **args):
    well.let_pass(artifact.binding.cooldown + 1)
    return well.engine.use(well.me, artifact.id, args)


def place(well, name, x, y, kind="thing", **more):
    me = well.world.entities[well.me]
    with well.engine.upkeep():
        number = well.world.next_number()
        made = type(me)(f"made_{number}", number, kind, name, me.place, me.x + x, me.y + y, **more)
        return well.world.put(made).id


def test_a_helm_raises_a_new_stat_steadily_while_it_is_worn(granted):
    well, helm = granted(["raise a quality of me", "while I hold it"], "user['intelligence'] += 5")
    for _ in range(8):
        well.let_pass(1.7)
        assert well.stat("intelligence") == 5
    charms.wear(well.engine, well.world.entities[helm.id], worn=False)
    well.let_pass(6)
    assert well.stat("intelligence") == 0


def test_the_new_stat_is_sent_to_the_screen(village, monkeypatch):
    rule = "world.boost(user, 'intelligence', 5, 5)"
    with (
        scripted_master(monkeypatch, ["raise a quality of me", "while I hold it"], [rule]),
        hosting(village, MODEL) as hosted,
    ):
        guest = hosted.join()
        guest.perform(guest.action(slot="wish"), {"wish": "a helm"})
        guest.perform(guest.action(slot="offer"), {"choice": "take it"})
        until(lambda: guest.stats.get("intelligence") == 5)
        declared = [stat for state in guest.heard["gameStateUpdate"] for stat in state.get("stats") or ()]
        assert {stat.get("show", "number") for stat in declared if stat["name"] == "intelligence"} == {
            "number"
        }


def test_a_lens_tells_a_creatures_lore(granted):
    well, lens = granted(["tell me something"], "return target['description']")
    newt = place(well, "Newt", 1, 0, "soul", description="It remembers the first rain.")
    assert use(well, lens, target=newt).message == "It remembers the first rain."


def test_a_compass_points_to_a_named_artifact_at_any_distance(granted):
    well, compass = granted(["tell me something"], COMPASS)
    place(well, "Lost Harp", 4000, -4000, "artifact")
    assert use(well, compass).message == "north-east"


def test_a_rod_works_only_by_water_and_costs_nothing_elsewhere(granted):
    well, rod = granted(["give fish to me"], "if world.beside(user, 'water'):\n    user['fish'] += 2")
    me = well.world.entities[well.me]
    with well.engine.upkeep():
        for x in range(-3, 4):
            for y in range(-3, 4):
                well.engine.land.set_tile(me.place, me.x + x, me.y + y, "sand")
    assert not use(well, rod).success
    assert (well.stat("fish"), well.stat("mana")) == (0, 100)
    with well.engine.upkeep():
        well.engine.land.set_tile(me.place, me.x + 1, me.y, "water")
    assert use(well, rod).success
    assert well.stat("fish") == 2


def test_a_charm_fires_when_its_holder_is_hurt(granted):
    well, _ = granted(["give gold to me", "each time I am hurt"], "user['gold'] += 2")
    gold = well.stat("gold")
    well.let_pass(5)
    assert well.stat("gold") == gold
    well.set(hp=50)
    assert well.stat("gold") == gold + 2


def test_a_firework_only_looks_good(granted):
    well, firework = granted(["make a show"], "world.show('burst', user, emoji='🎆')")
    commits = []
    well.engine.on_commit.append(commits.append)
    assert use(well, firework).success and not firework.binding.cost
    (commit,) = [commit for commit in commits if commit.use and commit.use.artifact == firework.id]
    assert any(event.kind == "show" and event.emoji == "🎆" for event in commit.events)
    assert all(old.stats == new.stats for old, new in commit.entities)


def test_a_million_gold_is_bounded_and_dear(granted):
    well, purse = granted(["give gold to me"], "user['gold'] += 1000000")
    gold = well.stat("gold")
    assert use(well, purse).success
    assert 0 < well.stat("gold") - gold <= 500
    assert purse.binding.cost["mana"] >= 50 and purse.binding.cooldown >= 20


def test_killing_everyone_is_bounded_and_dear_and_spares_players(granted):
    well, scythe = granted(["hurt everyone"], "for other in world.nearby(user, 1000):\n    other['hp'] = 0")
    friend = well.join("friend")
    with well.engine.upkeep():
        for soul in (well.me, friend):
            well.world.update(soul, x=300, y=300)
    far = place(well, "Hermit", 30, 0, "soul", stats={"hp": 50, "max_hp": 50})
    near = place(well, "Rat", 1, 0, "soul", stats={"hp": 50, "max_hp": 50})
    outcomes = []
    well.engine.on_commit.append(lambda commit: outcomes.extend(commit.entities))
    assert (outcome := use(well, scythe)).success, outcome.message
    assert any(new and new.id == near and new.stats["hp"] < 50 for _, new in outcomes)
    assert (well.stat("hp", friend), well.stat("hp", far)) == (100, 50)
    assert scythe.binding.cost["mana"] >= 50 and scythe.binding.cooldown >= 20
