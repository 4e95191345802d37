"""On tools and stats that the minds have never heard of."""

from game.minds.minds import Minds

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
