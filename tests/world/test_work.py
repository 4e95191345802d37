import pytest


def test_a_chopped_tree_gives_wood_and_grows_back(calm):
    calm.put(-9, -4)
    assert calm.tile(-9, -6) == "trees"
    calm.use("Gather", [-9, -6])
    assert (calm.stat("wood"), calm.tile(-9, -6)) == (2, "stumps")
    assert calm.stat("stardust") > 0
    calm.wait(151)
    assert calm.tile(-9, -6) == "trees"


def test_a_tap_on_a_treetop_chops_that_tree_and_bare_ground_refuses(calm):
    calm.put(9, 2)
    assert calm.use("Gather", [10, 3]).success
    assert calm.stat("wood") == 5
    assert "Nothing to gather" in calm.use("Gather", [9, 1]).message


def test_rich_trees_often_wake_hornets(calm):
    for _ in range(12):
        calm.run("paint", terrain="blossom", at=[[1, 3]])
        calm.use("Gather", [1, 3])
    assert 3 <= len(calm.creatures("Hornet")) < 12


def test_sowing_costs_a_coin_and_gives_wheat_in_time(calm):
    calm.repeal("Pecking")
    calm.put(4, 3)
    calm.use("Gather", [4, 4])
    assert (calm.stat("gold"), calm.tile(4, 4)) == (9, "sprouts")
    calm.wait(101)
    calm.use("Gather", [4, 4])
    assert (calm.stat("wheat"), calm.tile(4, 4)) == (2, "soil")
    calm.set(gold=0)
    assert calm.use("Gather", [4, 4]).message == "You need 1 more gold."


def test_a_crow_eats_the_crop_and_flies_off(calm):
    calm.run("release", creature="Crow", tile=[7, 5])
    calm.wait(51)
    assert {calm.tile(x, y) for x in (7, 8) for y in (4, 5, 6)} == {"soil"}
    assert not calm.creatures()


def fish_until(game, catch):
    """Cast, and let smaller fish go, until one of this size bites."""
    game.put(-5, 6)
    for _ in range(2000):
        if not (bobber := game.artifact("Reel in")):
            assert game.use("Gather", [-7, 6]).success
        elif bobber.stats.get("catch") == catch:
            return game.use("Reel in")
        game.wait(0.25)
    raise AssertionError("No such fish bit.")


@pytest.mark.parametrize("catch", [1, 2, 4])
def test_waiting_brings_a_bigger_fish(calm, catch):
    fish_until(calm, catch)
    assert calm.stat("fish") == catch
    assert not calm.artifact("Reel in")


def test_a_line_is_one_players_and_lands_nothing_before_a_bite(calm):
    friend = calm.engine.join("friend")
    calm.put(-5, 6)
    calm.put(-5, 5, soul=friend)
    calm.use("Gather", [-7, 6])
    assert "line is out" in calm.use("Gather", [-7, 6]).message
    assert "not your line" in calm.use("Reel in", soul=friend).message
    assert "Nothing" in calm.use("Reel in").message
    assert calm.stat("fish") == 0


def test_crafting_takes_its_price_once_and_replaces_the_weaker_weapon(calm):
    calm.put(-6, -2)
    calm.set(wood=13, ore=1)
    assert calm.use("Anvil", "Sword").message == "You need 5 more ore."
    calm.set(ore=12)
    assert calm.use("Anvil", "Sword").success
    assert "already" in calm.use("Anvil", "Sword").message
    assert (calm.stat("wood"), calm.stat("ore")) == (7, 6)
    assert "Sword" in calm.held() and "Stick" not in calm.held()


def test_fish_sell_for_gold_and_cook_into_strength(calm):
    calm.set(fish=5, wheat=4, hp=10)
    calm.put(5, -1)
    calm.use("Market", "🐟")
    calm.put(-3, 2)
    calm.use("Campfire", "Stew")
    assert [calm.stat(name) for name in ("gold", "fish", "wheat", "hp")] == [16, 0, 0, 103]


def test_every_artifact_on_a_menu_or_in_a_chest_can_be_had_and_used(calm):
    bound = [e.binding.args for e in calm.world.entities.values() if e.binding]
    entries = bound + [entry for args in bound for entry in args.get("menu", {}).values()]
    items = {entry["item"] for entry in entries if "item" in entry} - {"Hammer"}
    assert len(items) >= 18
    for item in sorted(items):
        calm.give(item)
        calm.set(mana=100)
        calm.put(18, -20)
        wolf = calm.run("release", creature="Wolf", tile=[19, -20])
        required = calm.engine.toolbox.find(calm.artifact(item).binding.tool).parameters.get("required", ())
        assert calm.use(item, *({"target": wolf, "tile": [18, -22]}[name] for name in required)).success, item


def test_a_campfire_is_built_on_open_ground_only_and_cooks(calm):
    calm.give("Hammer")
    calm.set(wood=6, fish=1, hp=10)
    assert not calm.use("Hammer", "Campfire", [1, 1]).success
    calm.put(12, 0)
    assert calm.use("Hammer", "Campfire", [13, 0]).success
    assert not calm.use("Hammer", "Campfire", [13, 0]).success
    calm.use("Campfire", "Grill")
    assert (calm.stat("wood"), calm.stat("hp")) == (3, 50)


def test_each_player_finds_a_chest_full_once(calm):
    friend = calm.engine.join("friend")
    for soul in (calm.id, calm.id, friend):
        calm.put(-4, -2, "the_dozy_owl", soul)
        calm.use("Pantry", soul=soul)
    for soul in (calm.id, friend):
        assert (calm.stat("gold", soul), calm.held(soul).count("Apple")) == (15, 1)


def test_health_and_mana_come_back_with_time(game):
    game.set(hp=10, mana=10)
    game.wait(8)
    assert (game.stat("hp"), game.stat("mana")) == (14, 26)
