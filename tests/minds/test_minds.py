"""On tools and stats that the minds have never heard of."""

from collections import Counter

from game.minds.minds import ROAMING, Minds

STING = """
sting = world.make_artifact("Sting", "S", "{tool}", holder=wasp, cooldown=2, range=1.5)
harm = {{"who": "target", "what": "stat", "name": "hp", "amount": -5}}
world.certify(sting, {{"how": "ready-made", "effects": [harm], "caps": {{}}}})
"""


def add_wasp(yard, x, y, body="target['hp'] -= 5"):
    legs = yard.tool("world.walk_to(user, tile[0], tile[1], 'speed')", "tile: Tile")
    return yard.decree(
        f"wasp = world.spawn('Wasp', 'W', {x}, {y}, kind='soul')\nworld.set_opinion(wasp, None, -1)\n"
        f"world.make_artifact('Wings', 'W', '{legs}', holder=wasp, cooldown=0, slot='ground', range=40)"
        + STING.format(tool=yard.tool(body, "target: Entity"))
        + "return wasp['id']"
    )


def live(yard, minds, seconds):
    for _ in range(seconds * 4):
        yard.wait(0.25)
        minds.step()


def test_a_wild_soul_closes_in_and_keeps_attacking(yard):
    add_wasp(yard, 8, 0)
    live(yard, Minds(yard.engine), 12)
    assert sum(50 - yard[soul].stats["hp"] for soul in (yard.ann, yard.bob, yard.villager)) >= 20


def test_wild_souls_leave_each_other_alone(yard):
    wasps = add_wasp(yard, 40, 0), add_wasp(yard, 41, 0)
    live(yard, Minds(yard.engine), 12)
    assert [yard[wasp].stats["hp"] for wasp in wasps] == [50, 50]


def test_a_wild_soul_gives_up_the_chase_far_from_home(yard):
    wasp, minds = add_wasp(yard, 40, 0), Minds(yard.engine)
    farthest = 0
    for x in range(44, 74, 2):
        yard.decree(f"world.move(world.find('{yard.ann}'), {x}, 0)")
        live(yard, minds, 1)
        farthest = max(farthest, yard[wasp].x)
    live(yard, minds, 15)
    assert 50 <= farthest <= 54
    assert yard[wasp].x <= 44


def test_an_artifact_that_refuses_is_left_alone_for_a_while(yard):
    add_wasp(yard, 3, 0, "world.refuse('No.')")
    refusals = []
    yard.engine.on_outcome.append(lambda use, outcome: outcome.success or refusals.append(use))
    live(yard, Minds(yard.engine), 15)
    assert len(refusals) == 1


def test_a_soul_learns_from_use_to_heal_whoever_it_likes(yard):
    yard.artifact("target['hp'] += 10", "target: Entity", yard.villager)
    seen = yard.artifact("target['hp'] += 10", "target: Entity")
    yard.decree(f"world.set_opinion(world.find('Villager'), world.find('{yard.bob}'), 1)")
    minds = Minds(yard.engine)
    yard.engine.use(yard.ann, seen, {"target": yard.villager})
    live(yard, minds, 30)
    assert (yard[yard.bob].stats["hp"], yard[yard.ann].stats["hp"]) == (100, 50)


def wand(yard, stat, amount, holder=None, control="target: Entity", body=None, who="target"):
    """An artifact as the forge leaves it: with what its trials showed."""
    made = yard.artifact(body or f"target['{stat}'] += {amount}", control, holder or yard.villager)
    effect = {"who": who, "what": "stat", "name": stat, "amount": amount}
    yard.decree(
        f"world.certify(world.find('{made}'), {{'how': 'written', 'effects': [{effect}], 'caps': {{}}}})"
    )
    return made


def add_soul(yard, name, x, y, liking=0):
    return yard.decree(
        f"soul = world.spawn('{name}', 'S', {x}, {y}, kind='soul')\n"
        f"world.set_opinion(world.find('Villager'), soul, {liking})\nreturn soul['id']"
    )


def give_legs(yard, soul):
    legs = yard.tool("world.walk_to(user, tile[0], tile[1], 'speed')", "tile: Tile")
    yard.decree(
        f"soul = world.find('{soul}')\n"
        f"world.make_artifact('Legs', 'L', '{legs}', None, soul, cooldown=0, slot='ground', range=40)"
    )


def test_new_wands_heal_the_hurt_friend_and_strike_the_enemy(yard):
    yard.decree("world.define_stat('zest', weight=1, low=0, high=40, start=40, show='bar')")
    yard.decree("world.define_stat('rust', weight=-2, low=0, high=30, start=0)")
    well, hurt = add_soul(yard, "Well", 1, 2, 0.9), add_soul(yard, "Hurt", 3, 3, 0.9)
    enemy, stranger = add_soul(yard, "Enemy", -2, 3, -0.9), add_soul(yard, "Stranger", 0, 3)
    yard.decree("world.find('Hurt')['zest'] = 10\nworld.find('Enemy')['zest'] = 10")
    yard.decree("world.find('Villager')['zest'] = 40")
    minds = Minds(yard.engine)
    wand(yard, "zest", 10)
    wand(yard, "rust", 10)
    live(yard, minds, 40)
    ends = [(yard[soul].stats["zest"], yard[soul].stats["rust"]) for soul in (well, hurt, enemy, stranger)]
    assert ends == [(40, 0), (40, 0), (10, 30), (40, 0)]


def test_a_blast_is_aimed_at_the_enemy_who_stands_clear_of_friends(yard):
    friend, _, alone = (
        add_soul(yard, "Friend", 0, 6, 1),
        add_soul(yard, "Foe", 1, 6, -1),
        add_soul(yard, "Foe", -5, 2, -1),
    )
    body = "for soul in world.nearby(tile, 2):\n    soul['hp'] -= 10"
    wand(yard, "hp", -10, control="tile: Tile", body=body, who="others")
    live(yard, Minds(yard.engine), 10)
    assert yard[alone].stats["hp"] < yard[friend].stats["hp"] == 50


def test_a_trait_shows_in_what_a_soul_does(yard):
    hum, clap = (yard.tool(f"world.say(user, '{sound}')") for sound in ("hum", "clap"))
    for tool in (hum, clap):
        yard.decree(f"world.make_artifact('{tool}', 'T', '{tool}', holder=world.find('Villager'))")
    yard.decree(f"world.set_nature(world.find('Villager'), ['musical'], {{'{hum}': 1}})")
    used = Counter()
    yard.engine.on_outcome.append(lambda use, _: used.update([use.tool]))
    live(yard, Minds(yard.engine), 60)
    assert used[hum] > 3 * used[clap]


def test_a_goal_takes_a_soul_round_a_wall(yard):
    friend = add_soul(yard, "Friend", 16, 2)
    yard.decree("for y in range(-3, 8):\n    world.set_tile(8, y, 'wall')")
    give_legs(yard, yard.villager)
    wand(yard, "gold", 1)
    yard.decree("world.set_goal(world.find('Villager'), 'pay a debt', 'gold', world.find('Friend'))")
    live(yard, Minds(yard.engine), 15)
    assert yard[friend].stats["gold"] > 10
    assert yard[yard.villager].goal is None


def test_a_goal_that_makes_no_progress_is_dropped_and_the_soul_walks_on(yard):
    add_soul(yard, "Friend", 20, 2)
    yard.decree(
        "for x in range(12, 29):\n    for y in range(-6, 11):\n"
        "        if x in (12, 28) or y in (-6, 10):\n            world.set_tile(x, y, 'wall')"
    )
    give_legs(yard, yard.villager)
    wand(yard, "gold", 1)
    yard.decree("world.set_goal(world.find('Villager'), 'pay a debt', 'gold', world.find('Friend'), 900)")
    walks = []
    yard.engine.on_commit.append(lambda commit: commit.use and walks.append(yard.world.clock.time))
    minds = Minds(yard.engine)
    live(yard, minds, 130)
    assert yard[yard.villager].goal is None
    assert minds.report(yard.villager)["memories"][0]["text"] == "Villager gave up trying to pay a debt."
    assert len(walks) > 20


def test_bots_take_up_what_players_use_when_they_use_it(yard):
    nod = yard.artifact("return 'Mm.'", holder=yard.ann)
    yard.artifact("return 'Mm.'", holder=yard.villager)
    minds, nods = Minds(yard.engine), Counter()
    sky = "world.set_sky('white', '{}')".format
    for icon, uses in (("day", 0), ("night", 12)):
        yard.decree(sky(icon))
        assert yard.engine.use(yard.ann, yard.artifact("return 'Oh.'"), {}).success
        assert all(yard.engine.use(yard.ann, nod, {}).success for _ in range(uses))
    yard.engine.on_outcome.append(
        lambda use, _: use.user == yard.villager and nods.update([yard.world.places["yard"].icon])
    )
    for icon in ("day", "night"):
        yard.decree(sky(icon))
        live(yard, minds, 30)
    assert nods == {"night": 1}  # and then it is bored


def test_lessons_and_habits_outlast_the_minds_that_learned_them(yard):
    minds, cure = Minds(yard.engine), yard.artifact("user['hp'] += 10")
    yard.engine.use(yard.ann, cure, {})
    minds.leave(yard.ann)
    minds.step()
    yard.engine.on_commit.clear()
    live(yard, Minds(yard.engine), 30)  # an absent player's soul tries nothing that it does not know
    assert yard[yard.ann].stats["hp"] > 60
    assert yard.world.habits.keys() == {"", yard.ann}


def test_an_absent_player_loses_nothing(yard):
    minds = Minds(yard.engine)
    kept = yard.artifact("user['gold'] -= 5\nuser['hp'] += 50")
    rob, hit = (yard.artifact(f"target['{s}'] -= 5", "target: Entity", yard.villager) for s in ("gold", "hp"))
    yard.engine.use(yard.ann, kept, {})
    yard.decree(f"world.find('{yard.ann}')['hp'] = 40")
    minds.leave(yard.ann)
    assert "loses nothing" in yard.engine.use(yard.villager, rob, {"target": yard.ann}).message
    assert not yard.engine.execute(yard.tool(f"world.remove(world.find('{kept}'))"), {}).success
    assert yard.engine.use(yard.villager, hit, {"target": yard.ann}).success
    live(yard, minds, 30)
    minds.arrive(yard.ann)
    assert (yard[yard.ann].stats["gold"], yard[yard.ann].stats["hp"], yard[kept].holder) == (5, 40, yard.ann)


def test_only_the_latest_absent_players_roam(yard):
    minds, souls = Minds(yard.engine), [yard.engine.join(str(key)) for key in range(ROAMING + 1)]
    for soul in souls:
        yard.wait(1)
        minds.leave(soul)
    assert [minds.report(soul)["why"] == ["Resting."] for soul in souls] == [True] + [False] * ROAMING


def test_a_person_remembers_who_hurt_it_with_a_wished_thing(yard):
    yard.decree("world.set_nature(world.find('Villager'), [], {})")
    minds = Minds(yard.engine)
    yard.use("target['hp'] -= 20", yard.villager)
    minds.step()
    report = minds.report(yard.villager)
    assert report["memories"][0]["text"] == "Wanderer hurt Villager with the Thing."
    assert report["opinions"][0]["liking"] < -0.2
