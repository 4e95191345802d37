def meet(game, creature, gap=4):
    game.put(18, -20)
    game.run("paint", terrain="grass", at=[[18, -20]], size=[9, 7])
    return game.run("release", creature=creature, tile=[18 + gap, -20])


def wait_for_warning(game):
    for _ in range(24):
        game.wait(0.25)
        if warned := {event.at for event in game.events if event.effect == "warn"}:
            return warned
    raise AssertionError("No blow was signalled within six seconds.")


def test_a_creature_hunts_a_player_and_signals_before_it_strikes(calm):
    meet(calm, "Wolf", 6)
    calm.wake_minds()
    assert (18, -20) in wait_for_warning(calm)
    assert calm.stat("hp") == 100
    calm.wait(1.25)
    assert calm.stat("hp") == 90


def test_a_signalled_blow_can_be_dodged(calm):
    meet(calm, "Wolf")
    calm.wake_minds()
    wait_for_warning(calm)
    calm.use("Boots", [-1, 0])
    calm.wait(1.25)
    assert calm.stat("hp") == 100


def test_a_blow_spares_other_creatures(calm):
    wolf, boar = meet(calm, "Wolf", 1), meet(calm, "Boar", 0)
    calm.use("Bite", calm.id, soul=wolf)
    calm.wait(1.1)
    assert (calm.stat("hp"), calm.stat("hp", boar)) == (90, calm.stat("max_hp", boar))


def test_a_weapon_hits_the_nearest_creature_and_never_a_villager(calm):
    calm.put(3, 1)
    assert not calm.use("Stick").success
    near, far = meet(calm, "Wolf", 1), meet(calm, "Wolf", 2)
    calm.set(level=3)
    calm.use("Stick")
    assert (calm.stat("hp", near), calm.stat("hp", far)) == (34, 42)


def test_creatures_are_stronger_farther_out(calm):
    near, far = (calm.run("release", creature="Wolf", tile=at) for at in ([0, -30], [-12, -102]))
    assert calm.stat("max_hp", far) > 1.5 * calm.stat("max_hp", near)
    calm.put(-12, -101)
    calm.use("Bite", calm.id, soul=far)
    calm.wait(1.1)
    assert calm.stat("hp") == 86


def test_a_wished_poison_earns_what_a_sword_does_for_every_player_near(calm):
    friend, absent = calm.engine.join("friend"), calm.engine.join("absent")
    calm.put(18, -18, soul=friend)
    wolf = meet(calm, "Wolf")
    calm.wished("world.over_time(target, 'hp', -25, 2)", target=wolf)
    calm.wait(2.1)
    assert wolf not in calm.world.entities
    assert [calm.stat("gold", soul) for soul in (calm.id, friend, absent)] == [13, 13, 10]
    assert calm.stat("stardust") == calm.stat("stardust", friend) > 0


def test_fainting_costs_a_little_gold_and_no_artifact(calm):
    calm.put(0, 0, "sunken_crypt")
    calm.set(gold=500, wood=7)
    calm.wished("user['hp'] = 0")
    assert (calm.me.place, calm.me.x, calm.me.y) == ("emberwick", 0, 1)
    assert [calm.stat(name) for name in ("hp", "gold", "wood", "wishes")] == [50, 490, 7, 3]
    assert {"Wished", "Stick"} <= set(calm.held())


def test_fainting_earns_stardust_only_for_a_player_who_is_long_without_a_wish(calm):
    calm.set(hp=0)
    assert calm.stat("stardust") == 0
    calm.set(levelled_at=-400, hp=0)
    assert calm.stat("stardust") > 20


def test_creatures_gather_in_the_wilds_only_and_are_cleared_away_after(game):
    game.repeal("Events")
    game.wait(60)
    assert not game.creatures()
    game.put(-2, -40)
    game.wait(60)
    assert 1 <= len(game.creatures()) <= 4
    assert "discovers the deep woods" in game.said("record")
    game.put(0, 60)
    game.wait(11)
    assert all(creature.y > 0 for creature in game.creatures())


def test_a_lair_rests_after_a_defeat_but_not_after_the_player_has_only_been_away(calm):
    for _ in range(2):
        calm.put(0, 1)
        calm.wait(20)
        assert not calm.creatures("Bog Troll")
        calm.put(-64, 0)
        calm.wait(5)
        [troll] = calm.creatures("Bog Troll")
    calm.wished("target['hp'] = 0", target=troll.id)
    calm.wait(60)
    assert not calm.creatures("Bog Troll")
    calm.wait(40)
    assert calm.creatures("Bog Troll")
