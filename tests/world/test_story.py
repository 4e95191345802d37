import pytest


def quests(game):
    return [each for each in game.world.held("master") if "deed" in each.stats]


def test_deeds_meet_a_goal_and_bring_on_the_next_with_the_way_to_it(calm):
    calm.run("credit", soul=calm.id, deed="wish")
    assert calm.stat("goal").endswith("(0/4) ↖️ 10")
    calm.run("credit", soul=calm.id, deed="ore")
    for _ in range(3):
        calm.run("credit", soul=calm.id, deed="wood")
    assert "(3/4)" in calm.stat("goal")
    calm.run("credit", soul=calm.id, deed="wood")
    assert calm.stat("goal").startswith("Break rocks")


def test_a_goal_says_where_it_lies_for_the_window_to_mark(calm):
    calm.run("credit", soul=calm.id, deed="wish")
    assert calm.stat("goal_at") == "emberwick -9 -5"
    assert (calm.world.stats["goal_at"].show, calm.world.stats["goal_at"].guarded) == ("hidden", True)


def test_a_goal_gives_way_after_a_long_chase_but_waits_for_a_player_who_is_away(calm):
    calm.wait(200)
    assert calm.stat("goal").startswith("Make a wish")
    for x in range(20):
        calm.put(x, 0)
        calm.wait(2)
    assert calm.stat("goal").startswith("Chop trees")


def test_reaching_a_spot_meets_a_goal_to_go_there(calm):
    quest = next(each for each in quests(calm) if each.stats["deed"] == "arrive")
    calm.set(quest=quest.id)
    calm.put(quest.stats["goal_x"], quest.stats["goal_y"])
    calm.wait(2)
    assert calm.stat("quest") == quest.stats["next_quest"]


def test_errands_never_run_out_after_the_story(calm):
    calm.set(quest=quests(calm)[-1].id)
    seen = set()
    for _ in range(20):
        calm.run("next_goal", soul=calm.id)
        seen.add(calm.stat("quest"))
    assert len(seen) > 5
    assert all(calm.stat("errand", quest) for quest in seen)


def test_every_goal_names_something_that_is_in_the_world(game):
    for quest in quests(game):
        _, _, name = quest.stats["deed"].partition(" ")
        assert not name or game.world.named(name), quest.description


def test_full_stardust_is_a_wish_a_level_and_more_health(calm):
    calm.set(hp=5)
    calm.run("credit", soul=calm.id, deed="", stardust=1000)
    assert [calm.stat(name) for name in ("wishes", "level", "hp", "stardust")] == [4, 2, 108, 0]


def test_a_deed_counts_for_more_the_longer_a_wish_has_been_in_coming(calm):
    calm.run("credit", soul=calm.id, deed="", stardust=10)
    early = calm.stat("stardust")
    calm.set(levelled_at=-400)
    calm.run("credit", soul=calm.id, deed="", stardust=10)
    assert calm.stat("stardust") - early > 5 * early


@pytest.mark.parametrize(
    "cheat",
    [
        "user['stardust'] += 50",
        "world.over_time(user, 'stardust', 10, 5)",
        "user['progress'] = 99",
        "world.run('credit', soul=user, deed='wish', stardust=100)",
        "world.run('grow', target=user, gains={'wishes': 1})",
        "world.run('barter', pick_one='x', menu={'x': {'get': {'wishes': 1}}})",
        "world.run('hand_out', soul=user, pattern='Star Blade')",
        "world.run('release', creature='Golden Hare', tile=[1, 1])",
        "world.spawn('Imp', '👹', 1, 1, kind='soul')['breed'] = 'Cinder Dragon'",
        "world.held(world.find('master') or {})[-1]['prize_gold'] = 400",
        "world.give(world.spawn('Sword', '🗡️', 0, 1), world.find('master') or {})",
        "world.bind(world.held(user)[3], {'damage': 999})",
        "world.set_opinion(world.find('Market') or {}, user, 1)",
    ],
)
def test_a_wished_tool_cannot_forge_progress(calm, cheat):
    assert "beyond this artifact's reach" in calm.wished(cheat).message
    assert [calm.stat(name) for name in ("wishes", "stardust", "progress")] == [3, 0, 0]


def test_a_wished_tool_cannot_turn_goods_into_text(calm):
    assert "holds values like 0" in calm.wished("user['wood'] = 'plenty'").message
    calm.failures.clear()


def test_a_price_that_is_not_on_the_menu_is_refused(calm):
    calm.put(5, -1)
    assert "must be one of" in calm.use("Market", "Swift Feather · free").message
