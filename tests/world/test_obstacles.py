"""Each obstacle stops a bare player, and yields to two kinds of wish."""

import pytest

FREEZE = "for dx in range(8):\n    world.set_tile(user['x'] + 1 + dx, user['y'], 'ice')"
LEAP = "world.move(user, user['x'] + 6, user['y'])"
BLOW = "target['hp'] -= 30"


@pytest.mark.parametrize("wish", [None, FREEZE, LEAP])
def test_the_river_yields_to_ice_or_a_leap(calm, wish):
    calm.put(28, 2)
    assert not wish or calm.wished(wish).success
    assert calm.walk(38, 2) == bool(wish)


def test_the_river_can_be_bridged_with_wood(calm):
    calm.give("Hammer")
    calm.set(wood=10)
    calm.put(29, 2)
    assert calm.use("Hammer", "Bridge", [34, 2]).success
    assert calm.walk(38, 2)
    assert calm.stat("wood") == 2


@pytest.mark.parametrize(
    "wish",
    [
        None,
        "world.spawn('Torch', '🔥', user['x'], user['y'])",
        "world.set_look(user, {**world.look(user), 'glow': 'gold'})",
        "world.over_time(user, 'hp', 22, 3)",
    ],
)
def test_the_dark_cave_yields_to_light_or_to_healing(calm, wish):
    calm.put(0, 8, "dark_cave")
    for spot in (
        (0, 4),
        (-6, 4),
        (-11, 4),
        (-11, -1),
        (-5, -1),
        (1, 0),
        (7, 0),
        (11, -3),
        (10, -7),
        (4, -7),
        (-2, -8),
    ):
        assert not wish or calm.wished(wish).success
        calm.walk(*spot)
        if calm.me.place != "dark_cave":
            break
    assert (calm.me.place == "dark_cave") == bool(wish)


@pytest.mark.parametrize(
    "wish",
    [None, "world.spawn('Owl', '🦉', user['x'], user['y'], kind='soul')", "world.move(user, 0, 60)"],
)
def test_the_vault_yields_to_a_summons_or_a_leap(calm, wish):
    calm.put(-6, 64)
    assert not wish or calm.wished(wish).success
    calm.wait(1)
    calm.walk(6, 64)
    calm.wait(1)
    assert calm.walk(0, 59) == bool(wish)


def test_two_friends_open_the_vault_and_it_shuts_after_them(calm):
    calm.put(-6, 64)
    calm.put(6, 64, soul=calm.engine.join("friend"))
    calm.wait(1.5)
    assert calm.tile(0, 62) == "planks"
    calm.put(0, 66)
    calm.wait(13)
    assert calm.tile(0, 62) == "gate"


@pytest.mark.parametrize(
    "wish",
    [
        None,
        "target['mana'] -= 50",
        "world.push(target, user, 3)",
        "world.set_tile(target['x'], target['y'], 'sand')",
    ],
)
def test_the_lichs_shield_yields_to_draining_pushing_or_changing_the_ground(calm, wish):
    calm.put(0, -7, "sunken_crypt")
    calm.wait(2.5)
    [lich] = calm.creatures("Lich King")
    assert not wish or calm.wished(wish, target=lich.id).success
    calm.wished(BLOW, target=lich.id)
    assert lich.stats["hp"] - calm.stat("hp", lich.id) == (30 if wish else 0)


@pytest.mark.parametrize("wish", [None, "world.boost(target, 'speed', -6, 8)", "target['hp'] -= 15"])
def test_the_hare_yields_to_slowing_or_to_a_blow_from_afar(calm, wish):
    calm.run("paint", terrain="grass", at=[[-40, 26]], size=[30, 8])
    calm.put(-24, 26)
    calm.wait(2.5)
    [hare] = calm.creatures("Golden Hare")
    assert not wish or calm.wished(wish, target=hare.id).success
    for _ in range(8):
        if hare.id in calm.world.entities:
            calm.use("Map", [calm[hare.id].x, calm[hare.id].y])
            calm.wait(0.7)
            calm.use("Stick")
    assert calm.stat("gems") == bool(wish)


@pytest.mark.parametrize("wish", [None, FREEZE, LEAP])
def test_the_lava_yields_to_ice_or_a_leap(calm, wish):
    calm.put(84, 44)
    assert not wish or calm.wished(wish).success
    assert calm.walk(94, 44) == bool(wish)


def test_wished_lava_burns_creatures_and_never_a_player(calm):
    friend, wolf = calm.engine.join("friend"), calm.run("release", creature="Wolf", tile=[3, 1])
    calm.wished("world.set_tile(2, 0, 'lava')")
    for soul in (friend, wolf):
        calm.put(2, 0, soul=soul)
    assert (calm.stat("hp", friend), calm.stat("hp", wolf)) == (100, 20)


def test_the_trolls_wounds_close(calm):
    calm.put(-64, 0)
    calm.wait(2.5)
    [troll] = calm.creatures("Bog Troll")
    calm.wished(BLOW, target=troll.id)
    calm.wait(9)
    assert calm.stat("hp", troll.id) == troll.stats["max_hp"]
