PATTERN = """
kit = world.spawn("Kit", "K", 0, 0)
kit["gold"] = 7
world.make_law("Tick", "every", "{tool}", holder=kit, seconds=2)
world.give(kit, world.find("master"))
"""


def test_a_pattern_rests_and_its_copy_lives(yard):
    yard.decree(PATTERN.format(tool=yard.tool("user['gold'] += 1")))
    yard.wait(10)
    made = yard.decree("made = world.copy('kit', 'soul')\nworld.move(made, 5, 5)\nreturn made['id']")
    yard.wait(4.5)
    assert (yard[made].kind, yard[made].stats["gold"], yard[made].stats["hp"]) == ("soul", 9, 50)
    assert "gold" not in yard["master"].stats


def test_only_what_the_game_master_holds_is_a_pattern(yard):
    outcome = yard.engine.execute(yard.tool("world.copy('Villager')"), {})
    assert outcome.failed and "no pattern 'Villager'" in outcome.message


def test_local_reach_can_neither_copy_nor_bind(yard):
    yard.decree(PATTERN.format(tool=yard.tool("user['gold'] += 1")))
    assert "reach" in yard.use("world.copy('Kit')").message
    assert "reach" in yard.use("world.bind(world.artifact(), {})").message


def test_a_user_may_give_only_a_listed_choice(yard):
    artifact = yard.artifact("return first + second", "first: str, second: str")
    yard.decree(
        f"world.bind(world.find('{artifact}'), {{'first': 'a', 'other': 1}}, {{'second': ['b', 'c']}})"
    )
    assert yard.engine.use(yard.ann, artifact, {"second": "c"}).message == "ac"
    assert yard.engine.use(yard.ann, artifact, {"second": "d"}).message == "second must be one of: b, c."


def test_players_are_found_nearest_first_and_in_other_places(yard):
    names = "return ' '.join([soul['id'] for soul in world.players(user{})])"
    assert yard.use(names.format(", 1")).message == yard.ann
    yard.decree(f"world.move(world.find('{yard.bob}'), 0, 0, world.make_place('Attic', 'grass'))")
    assert yard.use(names.format("")).message == f"{yard.ann} {yard.bob}"
    assert yard.use(names.format(", 99")).message == yard.ann


def test_a_law_about_a_terrain_fires_on_each_step_onto_it(yard):
    tool = yard.tool("target['hp'] -= 1", "target: Entity")
    yard.decree(
        "world.define_terrain('nettles', 'green')\nfor x in (3, 4, 6):\n    world.set_tile(x, 0, 'nettles')\n"
        f"world.make_law('Sting', 'step', '{tool}', about='nettles', reach='world')\n"
        f"world.walk_to(world.find('{yard.bob}'), 9, 0, 'speed')"
    )
    yard.wait(3)
    assert yard[yard.bob].stats["hp"] == 47
