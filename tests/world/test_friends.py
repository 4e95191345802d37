import pytest

from game.cli.arguments import options, parse
from game.host.realm import Realm


@pytest.fixture
def friend(calm):
    soul = calm.engine.join("friend")
    calm.set(wood=4)
    calm.set(soul, fish=2)
    calm.wait(8)
    return soul


def goods(game, friend):
    return [game.stat(good, soul) for soul in (game.id, friend) for good in ("wood", "fish")]


def offer(game, friend):
    return next((each for each in game.world.held(friend) if each.binding.slot == "offer"), None)


def answer(game, friend, choice):
    return game.engine.use(friend, offer(game, friend).id, {"choice": choice})


def test_friends_arrive_side_by_side(calm, friend):
    assert calm.world.gap(calm.me, calm[friend]) == 1
    assert calm.me.name != calm[friend].name


def test_a_player_alone_has_no_trade_button(calm):
    calm.wait(20)
    assert "Trade" not in calm.held()


def test_a_player_talks_by_touch(calm):
    calm.use("Shout", "Follow me")
    assert calm.said("say") == "👉 Follow me!"


def test_travel_goes_to_a_friend_in_another_place_and_home_again(calm, friend):
    calm.put(0, 13, "sunken_crypt", friend)
    assert calm.use("Travel", calm[friend].name).success
    assert calm.world.gap(calm.me, calm[friend]) == 1
    calm.use("Travel", "Home")
    assert (calm.me.place, calm.me.x, calm.me.y) == ("emberwick", 0, 1)


def test_a_trade_happens_only_when_it_is_accepted(calm, friend):
    assert calm.use("Trade", friend, "wood", "fish").success
    assert goods(calm, friend) == [0, 0, 0, 2]
    assert answer(calm, friend, "accept").success
    assert goods(calm, friend) == [0, 2, 4, 0]
    assert not offer(calm, friend)


def test_a_gift_asks_for_nothing(calm, friend):
    calm.use("Trade", friend, "wood", "nothing")
    answer(calm, friend, "accept")
    assert goods(calm, friend) == [0, 0, 4, 2]


@pytest.mark.parametrize("answered", [True, False])
def test_an_offer_that_is_declined_or_left_gives_the_goods_back_once(calm, friend, answered):
    calm.use("Trade", friend, "wood", "fish")
    if answered:
        answer(calm, friend, "decline")
    calm.wait(100)
    assert goods(calm, friend) == [4, 0, 0, 2]
    assert not offer(calm, friend)


def test_trade_offers_only_the_goods_that_its_holder_has(calm, friend):
    def offered(**stats):
        calm.set(**stats)
        calm.wait(8)
        return calm.artifact("Trade").binding.choices["give"]

    assert offered(gold=0, wood=3) == ("nothing",)
    assert not calm.use("Trade", friend, "nothing", "nothing").success
    assert offered(wood=4, gems=1) == ("🪵 4 wood", "💎 1 gem")
    calm.use("Trade", friend, "gem", "nothing")
    assert answer(calm, friend, "accept").success
    assert (calm.stat("gems"), calm.stat("gems", friend)) == (0, 1)


def test_nobody_trades_what_they_lack_or_with_a_villager(calm, friend):
    calm.set(wood=3)
    assert "You need" in calm.use("Trade", friend, "wood", "nothing").message
    calm.set(wood=4)
    assert not calm.use("Trade", calm.world.named("Marigold")[0].id, "wood", "nothing").success
    calm.use("Trade", friend, "wood", "gem")
    assert "You need" in answer(calm, friend, "accept").message
    assert goods(calm, friend) == [0, 0, 0, 2]


@pytest.mark.parametrize("allowed", [False, True])
def test_friends_harm_each_other_only_where_the_host_allows_it(calm, friend, allowed):
    calm.engine.players_may_fight = allowed
    calm.give("Storm Rod")
    assert calm.use("Storm Rod", friend).success == allowed
    assert (calm.stat("hp", friend) < 100) == allowed


@pytest.mark.parametrize("flags", [[], ["--fights"]])
def test_the_host_allows_fights_on_the_command_line(village, flags):
    with Realm(options(parse(["serve", "--world", str(village), "--model", "none", *flags]))) as realm:
        assert realm.engine.players_may_fight == bool(flags)


def test_a_wished_offer_cannot_take_a_friends_goods(calm, friend):
    terms = "{'trader': user['id'], 'given': {}, 'asked': {'fish': 2}}"
    calm.wished(
        f"world.make_artifact('Gift', '🎁', 'answer_trade', {terms}, target, slot='offer')", target=friend
    )
    assert not answer(calm, friend, "accept").success
    assert goods(calm, friend) == [4, 0, 0, 2]
