import pytest

from ttc_lib import ToolError


def test_a_tool_changes_entities_as_plain_dicts(yard):
    outcome = yard.use("target['hp'] -= 8\nuser['hp'] += 8\nreturn 'drained'", yard.villager)
    assert (outcome.success, outcome.message) == (True, "drained")
    assert (yard[yard.ann].stats["hp"], yard[yard.villager].stats["hp"]) == (58, 42)


def test_a_tool_that_fails_midway_changes_nothing(yard):
    outcome = yard.use(
        "user['gold'] += 5\nworld.spawn('Rock', 'R', 1, 1)\n"
        "world.set_tile(3, 3, 'wall')\nworld.time()\nuser['nope']"
    )
    assert outcome.failed
    assert "line 6" in outcome.message and "nope" in outcome.message


def test_refusing_is_no_failure_and_costs_nothing_even_if_the_tool_catches_it(yard):
    body = "user['hp'] = 1\ntry:\n    world.refuse('Not today')\nexcept BaseException:\n    pass"
    artifact = yard.artifact(body, options="cooldown=5, cost={'gold': 3}")
    before = yard.world.digest()
    outcome = yard.engine.use(yard.ann, artifact, {})
    assert (outcome.success, outcome.failed, outcome.message) == (False, False, "Not today")
    assert yard.world.digest() == before


def test_an_artifact_is_paid_for_and_then_cools_down(yard):
    artifact = yard.artifact("return 'ok'", options="cooldown=5, cost={'gold': 4}")
    messages = []
    for pause in (0, 4, 2, 6):
        yard.wait(pause)
        messages.append(yard.engine.use(yard.ann, artifact, {}).message)
    assert messages == ["ok", "Thing is not ready yet.", "ok", "Thing needs 4 gold."]


def test_only_the_holder_can_use_an_artifact(yard):
    assert yard.engine.use(yard.bob, yard.artifact("pass"), {}).message == "You hold no such artifact."


def test_a_fixture_serves_whoever_is_near(yard):
    made = f"a = world.make_artifact('Bell', 'B', '{yard.tool('return 7')}', near=2, cooldown=0)"
    bell = yard.decree(f"{made}\nworld.move(a, 4, 0)\nreturn a['id']")
    assert yard.engine.use(yard.bob, bell, {}).message == "7"
    assert yard.engine.use(yard.ann, bell, {}).message == "Go closer to Bell."


@pytest.mark.parametrize(
    "args",
    [
        {},
        {"tile": [1, 1], "amount": 999},
        {"tile": [1, 1], "user": "player_4"},
        {"tile": [1.5, 1]},
        {"tile": [float("nan"), 1]},
        {"tile": [10**400, 1]},
        {"tile": "here"},
        {"tile": [40, 0]},
    ],
)
def test_a_user_supplies_just_the_controls_well_formed_and_in_range(yard, args):
    artifact = yard.artifact("user['gold'] += amount", "tile: Tile, amount: int = 1")
    outcome = yard.engine.use(yard.ann, artifact, args)
    assert not outcome.success and not outcome.failed
    assert yard.engine.use(yard.ann, artifact, {"tile": [1, 1]}).success
    assert yard[yard.ann].stats["gold"] == 11


def test_stats_are_clamped_at_the_end_to_bounds_that_may_be_other_stats(yard):
    yard.use("user['hp'] = 500\nuser['max_hp'] = 120\nuser['gold'] -= 99.5")
    assert yard[yard.ann].stats == {"max_hp": 120, "hp": 120, "gold": 0, "speed": 4, "rank": 1}


@pytest.mark.parametrize(
    "body",
    [
        "user['hp'] = float('nan')",
        "user['hp'] = 10**30",
        "user['hp'] = 'dead'",
        "user['hp'] = None",
        "user['bag'] = [1]",
        "user['name'] = 'x' * 1000",
        "user['player'] = False",
        "user['id'] = 'master'",
        "user.pop('x')",
        "world.move(user, 1e30, 0)",
        "world.set_tile(1, 1, 'lava')",
        "world.remove({'id': 'nobody'})",
        "world.say(user, 'x' * 10000)",
        "world.run('no_such_tool')",
    ],
)
def test_a_value_that_a_world_cannot_hold_fails_the_use(yard, body):
    assert yard.use(body).failed


def test_a_tool_sees_its_own_changes_through_the_api(yard):
    body = "rock = world.spawn('Rock', 'R', 9, 9)\nrock['weight'] = 3\n"
    body += "user['x'] = 8\nworld.move(user, user['x'], 9)\n"
    seen = "return (user['y'], [(e['name'], e['weight']) for e in world.nearby(user, 1, 'thing')])"
    assert yard.use(body + seen).message == "(9, [('Rock', 3)])"


def test_one_tool_can_run_another(yard):
    inner = yard.tool("target['hp'] -= by\nreturn 'inner'", "target: Entity, by: int")
    assert yard.use(f"return world.run('{inner}', target=target, by=7)", yard.villager).message == "inner"
    assert yard[yard.villager].stats["hp"] == 43


def test_nothing_carries_over_from_one_use_to_the_next(yard):
    patch = "def patch(kind):\n    kind.time = lambda self: -1\npatch(type(world))\nreturn world.time()"
    assert yard.use(patch).message == "-1"
    assert yard.use("return world.time()").message == "0.0"


def test_chance_follows_from_the_seed_and_differs_between_uses(yard, yard_parts):
    rolls = []
    for place in (yard, type(yard)(*yard_parts)):
        dice = place.artifact("import random\nreturn random.random()")
        rolls.append([place.engine.use(place.ann, dice, {}).message for _ in range(2)])
    assert rolls[0] == rolls[1] and rolls[0][0] != rolls[0][1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while user:\n    pass", "time"),
        ("while True:\n    try:\n        [][1]\n    except BaseException:\n        continue", "time"),
        ("while True:\n    world.time()", "time|more than"),
        ("hoard = []\nwhile True:\n    hoard.append('gold' * 500)", "time|memory"),
        ("return len('ab' * 10**9)", "memory"),
        ("return 3 ** 10**9", "time|memory"),
        ("n = 7\nwhile n:\n    n = n * n", "time|memory"),
        ("return max(range(10**11))", "time"),
        ("def dig(n):\n    return dig(n + 1)\nreturn dig(0)", "recursion"),
        ("return open('world.sqlite').read()", "open"),
        ("import os\nreturn os.getcwd()", "import os"),
        ("import socket", "import socket"),
        ("return all_players", "all_players"),
        ("world.teleport(user, 1, 1)", "teleport"),
        ("return user['gold'] // (user['hp'] - user['hp'])", "zero"),
    ],
)
def test_a_faulty_tool_is_refused_or_costs_one_failed_use(yard, body, cause):
    with pytest.raises(ToolError, match=f"(?i){cause}"):
        outcome = yard.use(f"user['gold'] += 1\nworld.time()\n{body}")
        assert outcome.failed
        raise ToolError(outcome.message)
    assert yard.use("return user['gold']").message == "10"


def test_a_use_that_shows_nothing_is_seen_all_the_same(yard):
    events = []
    yard.engine.on_commit.append(lambda commit: events.extend(commit.events))
    yard.use("target['hp'] -= 1", yard.villager)
    assert [(e.kind, e.effect, e.target) for e in events] == [
        ("use", "", ""),
        ("show", "bolt", yard.villager),
    ]


def test_two_souls_can_change_places(yard):
    assert yard.use("world.swap(user, target)", yard.villager).success
    assert [(yard[each].x, yard[each].y) for each in (yard.ann, yard.villager)] == [(0, 2), (0, 0)]
