"""Motions, timed effects and laws."""

import pytest

WALL = "for y in range(-3, 4):\n    world.set_tile(3, y, 'wall')"


def where(yard, soul=None):
    entity = yard[soul or yard.ann]
    return entity.x, entity.y


def test_a_walk_goes_on_until_it_is_stopped(yard):
    yard.use("world.walk(user, [-1, 0], 'speed')")
    yard.wait(10)
    yard.use("world.walk(user, [0, 0], 'speed')")
    yard.wait(10)
    assert where(yard) == (-40, 0)


def test_a_walk_stops_at_a_wall_and_slides_along_it_at_an_angle(yard):
    yard.decree(WALL)
    yard.use("world.walk(user, [1, 0], 'speed')")
    yard.wait(3)
    assert where(yard) == (2, 0)
    yard.use("world.walk(user, [1, 1], 'speed')")
    yard.wait(3)
    assert where(yard)[0] > 3


def test_a_way_is_found_round_a_wall_and_never_through_it(yard):
    yard.decree(WALL)
    yard.use("world.walk_to(user, 6, 0, 'speed')")
    trodden = set()
    for _ in range(80):
        yard.wait(0.05)
        trodden.add(where(yard))
    assert where(yard) == (6, 0)
    assert all(yard.engine.land.is_open("yard", *tile) for tile in trodden)


def test_a_wall_built_across_a_way_stops_the_walker(yard):
    yard.use("world.walk_to(user, 6, 0, 'speed')")
    yard.decree(WALL)
    yard.wait(3)
    assert where(yard) == (2, 0)


def test_a_walkers_speed_follows_its_stat(yard):
    yard.use("world.walk(user, [0, -1], 'speed')")
    yard.use("world.boost(user, 'speed', -4, 2)")
    yard.wait(2)
    assert where(yard) == (0, 0)
    yard.wait(1)
    assert where(yard) == (0, -4)


def test_a_boost_takes_back_just_what_it_gave(yard):
    yard.use("world.boost(user, 'hp', 80, 3)")
    assert yard[yard.ann].stats["hp"] == 100
    yard.wait(3)
    assert yard[yard.ann].stats["hp"] == 50


def test_a_change_over_time_comes_each_second(yard):
    yard.use("world.over_time(target, 'hp', -3, 4)", yard.villager)
    seen = []
    for _ in range(5):
        yard.wait(1)
        seen.append(yard[yard.villager].stats["hp"])
    assert seen == [47, 44, 41, 38, 38]


def test_a_trap_fires_on_whoever_steps_on_it(yard):
    hurt = yard.tool("target['hp'] -= 5", "target: Entity")
    yard.decree(f"world.move(world.make_law('Trap', 'step', '{hurt}'), -3, 0)")
    yard.use("world.walk_to(user, -6, 0, 'speed')")
    yard.wait(3)
    assert yard[yard.ann].stats["hp"] == 45


def test_a_held_law_answers_whoever_caused_the_event(yard):
    hurt = yard.tool("target['hp'] -= 5", "target: Entity")
    yard.decree(f"world.make_law('Thorns', 'falls', '{hurt}', holder=world.find('Villager'), about='hp')")
    yard.use("target['gold'] -= 1", yard.villager)
    assert yard[yard.ann].stats["hp"] == 50
    yard.use("target['hp'] -= 1", yard.villager)
    assert yard[yard.ann].stats["hp"] == 45


def test_a_stat_that_poison_empties_fires_the_worlds_law_with_the_poisoner_as_cause(yard):
    reward = yard.tool(
        "cause['gold'] += target['gold']\nworld.remove(target)", "target: Entity, cause: Entity"
    )
    yard.decree(f"world.make_law('Death', 'empties', '{reward}', about='hp', reach='world')")
    yard.use("world.over_time(target, 'hp', -30, 5)", yard.villager)
    yard.wait(6)
    assert yard.villager not in yard.world.entities
    assert yard[yard.ann].stats["gold"] == 20


def test_each_chunk_is_discovered_once(yard):
    mark = yard.tool("world.spawn('Cairn', 'C', tile[0], tile[1])", "tile: Tile")
    yard.decree(f"world.make_law('Fill', 'discovered', '{mark}', reach='world')")
    for x in (16, 0, 16):
        yard.use(f"world.move(user, {x}, 0)")
    assert sorted((cairn.x, cairn.y) for cairn in yard.world.named("Cairn")) == [(40, -8), (40, 8), (40, 24)]


@pytest.mark.parametrize("boosts", [[(-20, 1), (90, 2)], [(40, 1), (-90, 2)], [(90, 3), (-30, 1), (90, 2)]])
def test_boosts_that_overlap_and_meet_a_bound_leave_no_trace(yard, boosts):
    for amount, seconds in boosts:
        yard.use(f"world.boost(user, 'hp', {amount}, {seconds})")
    yard.wait(4)
    assert yard[yard.ann].stats["hp"] == 50
