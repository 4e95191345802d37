"""Each way in which a tool could exceed its reach. `yard.use` checks that a refusal leaves no trace."""

import pytest

from game.engine import limits

WISHED = "world.certify(a, {'how': 'written', 'effects': [], 'caps': %s})"


@pytest.fixture
def noop(yard):
    return yard.tool("pass")


@pytest.fixture
def hurt(yard):
    return yard.tool("target['hp'] -= 5", "target: Entity")


def refused(outcome, why):
    return not outcome.success and not outcome.failed and why in outcome.message


@pytest.mark.parametrize(
    "body",
    [
        "world.define_stat('hp', high=10**6)",
        "world.define_stat('luck', start=5)",
        "world.define_terrain('grass', 'red', solid=True)",
        "world.make_place('Moon', 'grass')",
        "world.add_biome('bog', 'wall', [0, 0, 0])",
        "world.set_sky('black')",
        "world.add_exit('yard', 'up', 'yard')",
        "world.request('wish', user, 'more wishes')",
        "world.request('tool', user, 'a tool')",
        "world.make_law('Global', 'join', 'NOOP')",
        "world.make_law('Mighty', 'every', 'NOOP', holder=user, reach='world')",
        "world.make_artifact('Mighty', 'M', 'NOOP', holder=user, reach='world')",
        "world.make_artifact('Stick', 'M', 'NOOP', holder=user, slot='stick')",
        "world.move(world.make_artifact('Well', 'M', 'NOOP', near=3), 1, 1)",
        "world.spawn('Idol', 'I', 1, 1, fixed=True)",
        "world.certify(world.held(user)[0], {'how': 'written', 'effects': [], 'caps': {}})",
        "user['rank'] += 1",
        "user.pop('rank')",
        "user.pop('max_hp')",
        "world.boost(user, 'rank', -1, 1)\nuser['rank'] += 1",
        "world.move(world.held(user)[0], 1, 1)",
        "world.boost(user, 'rank', 1)",
        "world.over_time(user, 'rank', 1)",
        "world.spawn('Far', 'F', 100, 0)",
        "world.set_tile(100, 0, 'wall')",
        "world.move(world.find('Villager'), 100, 0)",
        "world.later(1, 'NOOP', user=world.find('Villager'))",
    ],
)
def test_local_reach_does_not_stretch_to(yard, noop, body):
    assert refused(yard.use(body.replace("NOOP", noop)), "beyond this artifact's reach")


def test_the_game_master_cannot_be_removed(yard):
    assert refused(yard.use("world.remove(world.find('master'))"), "cannot be removed")


def test_what_is_far_away_can_be_found_but_not_changed(yard):
    yard.decree("world.spawn('Hermit', 'H', 500, 0, kind='soul')")
    assert yard.use("return world.find('Hermit')['x']").message == "500"
    for body in ("h['hp'] -= 1", "world.over_time(h, 'hp', -1)", "world.move(h, 1, 1)", "world.remove(h)"):
        assert refused(yard.use(f"h = world.find('Hermit')\n{body}"), "reach")


def test_what_the_world_has_fixed_stays_as_it_is(yard):
    yard.decree("world.spawn('Well', 'W', 1, 1, fixed=True)")
    for body in ("world.remove(w)", "world.give(w, user)", "w['name'] = 'Pit'", "world.push(w, user)"):
        assert refused(yard.use(f"w = world.find('Well')\n{body}"), "reach")


def test_anothers_artifact_cannot_be_taken(yard):
    theirs = yard.artifact("pass", holder=yard.villager)
    for body in ("world.give(a, user)", "world.move(a, 0, 0)", "world.remove(a)"):
        assert refused(yard.use(f"a = world.find('{theirs}')\n{body}"), "reach")


def test_a_tool_that_is_run_or_put_off_has_its_callers_reach(yard):
    darken = yard.tool("world.set_sky('black')")
    assert refused(yard.use(f"world.run('{darken}')"), "reach")
    assert yard.use(f"world.later(1, '{darken}')").success
    assert yard.use(f"world.make_law('Dusk', 'every', '{darken}', holder=user, seconds=1)").success
    yard.wait(3)
    assert yard.world.places["yard"].light == ""
    yard.decree(f"world.later(1, '{darken}')")
    yard.wait(2)
    assert yard.world.places["yard"].light == "black"


def test_a_summoned_soul_gains_no_reach_from_a_fixture(yard):
    darken = yard.tool("world.set_sky('black')")
    made = f"a = world.make_artifact('Altar', 'A', '{darken}', near=5, reach='world', cooldown=0)"
    altar = yard.decree(f"{made}\nworld.move(a, 1, 1)\nreturn a['id']")
    imp = yard.use("return world.spawn('Imp', 'I', 1, 0, kind='soul')['id']").message
    assert refused(yard.engine.use(imp, altar, {}), "reach")
    assert yard.engine.use(yard.ann, altar, {}).success


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("user['gold'] += 10**6", "change"),
        ("world.over_time(user, 'gold', 100, 100)", "change"),
        ("world.spawn('Purse', 'P', 1, 1)['gold'] = 10**6", "change"),
        ("for i in range(50):\n    world.spawn('Rat', 'R', 1, 1)", "spawns"),
        ("for i in range(50):\n    user[f'stat{i}'] = 1", "spawns"),
        ("for i in range(100):\n    world.set_tile(i % 10 - 12, i // 10 - 5, 'wall')", "tiles"),
        ("world.boost(user, 'speed', 1, 10**6)", "last longer"),
    ],
)
def test_one_use_has_a_budget(yard, body, limit):
    assert refused(yard.use(body), limit)


def test_what_a_use_leaves_behind_draws_on_its_one_budget_and_ends_with_it(yard):
    mint = yard.tool("user['gold'] += 100")
    yard.use(f"world.make_law('Mint', 'every', '{mint}', holder=user, seconds=20)")
    purse = yard.use(
        f"return world.make_artifact('Purse', 'P', '{mint}', holder=user, cooldown=0)['id']"
    ).message
    assert sum(yard.engine.use(yard.ann, purse, {}).success for _ in range(9)) == limits.CHANGE // 100
    yard.wait(limits.LIFETIME + 1)
    assert yard[yard.ann].stats["gold"] == 10 + 2 * limits.CHANGE
    assert not yard.world.named("Mint") and not yard.world.named("Purse") and not yard.world.budgets


def test_a_timer_that_sets_itself_again_runs_out(yard):
    yard.tools.add_tool(
        "def echo(world: World, user: Entity):\n    user['gold'] += 1\n    world.later(1, 'echo')"
    )
    yard.use("world.run('echo')")
    yard.wait(60)
    assert yard[yard.ann].stats["gold"] == 10 + limits.SPAWNS
    assert not yard.world.timers


def test_laws_that_set_each_other_off_stop(yard):
    more = yard.tool("target['gold'] += 1", "target: Entity")
    yard.decree(f"world.make_law('More', 'rises', '{more}', about='gold', reach='world')")
    yard.use("user['gold'] += 1")
    assert yard[yard.ann].stats["gold"] == 11 + limits.LAW_DEPTH


@pytest.mark.parametrize(
    "body",
    [
        "target['hp'] -= 1",
        "target['max_hp'] = 60",
        "world.boost(target, 'speed', 8, 1)\ntarget['speed'] = 4",
        "target['name'] = 'Fool'",
        "world.push(target, user)",
        "world.walk(target, [1, 0], 'speed')",
        "world.boost(target, 'speed', -1)",
        "world.over_time(target, 'hp', -1)",
        "world.set_tile(target['x'], target['y'], 'wall')",
        "world.run('HURT', user=target, target=target)",
    ],
)
def test_players_harm_each_other_only_where_the_host_allows_it(yard, hurt, body):
    assert refused(yard.use(body.replace("HURT", hurt), yard.bob), "cannot harm each other")
    yard.engine.players_may_fight = True
    assert yard.use(body.replace("HURT", hurt), yard.bob).success


def test_players_may_help_each_other_and_hurt_themselves(yard):
    assert yard.use("target['hp'] += 5\nuser['hp'] -= 5", yard.bob).success


def test_a_player_cannot_harm_another_through_what_it_made(yard, hurt):
    curse = yard.tool("user['hp'] -= 5")
    body = f"""
    world.later(1, '{hurt}', target=target)
    world.make_law('Curse', 'every', '{curse}', holder=target, seconds=1)
    world.move(world.make_law('Trap', 'step', '{hurt}'), 3, 0)
    wolf = world.spawn('Wolf', 'W', 2, 1, kind='soul')
    return wolf['id'] + ' ' + world.make_artifact('Fang', 'F', '{hurt}', holder=wolf, cooldown=0)['id']
    """
    wolf, fang = yard.use(body, yard.bob).message.split()
    yard.decree(f"world.move(world.find('{yard.bob}'), 3, 0)")
    yard.wait(3)
    assert refused(yard.engine.use(wolf, fang, {"target": yard.bob}), "cannot harm")
    assert yard[yard.bob].stats["hp"] == 50
    assert yard.engine.use(wolf, fang, {"target": yard.villager}).success


def test_nothing_destroys_a_players_soul_or_wished_artifact(yard, noop):
    yard.engine.players_may_fight = True
    made = f"a = world.make_artifact('Wand', 'W', '{noop}')\n{WISHED % '{}'}"
    yard.decree(f"{made}\nworld.give(a, world.find('{yard.ann}'))")
    for body in (
        f"world.remove(world.find('{yard.bob}'))",
        "world.remove(world.find('Wand'))",
        "box = world.spawn('Box', 'B', 1, 1)\nworld.give(world.find('Wand'), box)\nworld.remove(box)",
    ):
        assert refused(yard.use(body), "Nothing can destroy")
        assert refused(yard.engine.execute(yard.tool(body), {}), "Nothing can destroy")
    yard.use("world.spawn('Box', 'B', 1, 1)")
    assert refused(yard.use("world.give(world.find('Wand'), world.find('Box'))"), "Parting a player")
    yard.decree("world.give(world.find('Wand'), world.find('Box'))")
    yard.wait(limits.LIFETIME + 1)
    assert yard.world.named("Wand")[0].place == "yard" and not yard.world.named("Box")


def test_trials_bound_later_uses_so_that_nothing_compounds(yard):
    cup = yard.artifact("user['gold'] *= 2")
    yard.decree(f"a = world.find('{cup}')\n" + WISHED % "{'gold': 30}")
    for _ in range(5):
        yard.engine.use(yard.ann, cup, {})
    assert yard[yard.ann].stats["gold"] == 10 + 10 + 20 + 30 + 30 + 30


def test_a_blast_spares_a_player_who_only_stood_near(yard):
    body = "for other in world.nearby(user):\n    other['hp'] -= 5\n    world.over_time(other, 'hp', -1, 2)"
    assert yard.use(body).success
    yard.wait(3)
    assert (yard[yard.villager].stats["hp"], yard[yard.bob].stats["hp"]) == (43, 50)


def test_a_tool_may_declare_its_own_stat_and_terrain_at_each_use(yard):
    body = "world.define_stat('luck', 'L', high=9)\nworld.define_terrain('moss', 'green')\nuser['luck'] = 20"
    assert yard.use(body).success and yard.use(body).success
    assert (yard.world.stats["luck"].icon, yard[yard.ann].stats["luck"]) == ("L", 9)
    assert refused(yard.use("world.define_stat('luck', high=99)"), "reach")


def test_a_law_gains_nothing_from_being_held_by_what_is_fixed(yard):
    yard.decree("world.spawn('Well', 'W', 1, 1, fixed=True)")
    hop = yard.tool("world.move(user, 900, 900)")
    yard.use(f"world.make_law('Hop', 'every', '{hop}', holder=world.find('Well'), seconds=1)")
    yard.wait(3)
    assert yard.world.named("Well")[0].x == 1


def test_a_wished_wall_blocks_no_fixture_and_falls_in_the_end(yard, noop):
    yard.decree(f"world.move(world.make_artifact('Well', 'W', '{noop}', near=3), -5, 0)")
    assert refused(yard.use("world.set_tile(-3, 0, 'wall')"), "block the way to Well")
    assert yard.use("world.set_tile(5, 5, 'wall')").success
    yard.wait(limits.LIFETIME + 1)
    assert yard.engine.land.terrain_at("yard", 5, 5) == "grass"


def test_a_law_that_is_always_refused_still_runs_out(yard):
    never = yard.tool("world.refuse('no')")
    yard.use(f"world.make_law('Nag', 'every', '{never}', holder=user)")
    yard.wait(limits.RUNS * limits.SHORTEST_WAIT + 1)
    assert not yard.world.named("Nag")


def test_the_worlds_laws_have_the_last_word_after_a_chain_of_local_ones(yard):
    bleed, bury = yard.tool("user['hp'] -= 10"), yard.tool("world.remove(target)", "target: Entity")
    yard.decree(f"world.make_law('Death', 'empties', '{bury}', about='hp', reach='world')")
    yard.use(f"world.make_law('Bleed', 'falls', '{bleed}', holder=target, about='hp')", yard.villager)
    yard.use(f"target['hp'] = {10 * limits.LOCAL_LAW_DEPTH}", yard.villager)
    assert yard.villager not in yard.world.entities


@pytest.mark.parametrize("body", ["user['speed'] = 0", "world.over_time(user, 'speed', -2, 3)"])
def test_what_local_reach_does_to_a_stat_that_springs_back_does_not_last(yard, body):
    yard.decree("world.define_stat('speed', weight=1, low=0, start=4, springs_back=60)")
    yard.use(body)
    assert yard[yard.ann].stats["speed"] < 4
    yard.wait(61)
    assert yard[yard.ann].stats["speed"] == 4
