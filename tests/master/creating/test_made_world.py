"""Playing in a world that the Game Master has made."""

import tomllib

import pytest

from game.client.art.emoji import leading_emoji
from game.host import paths
from game.master.creating.site import ground_of, growth_of
from tests.world.table import Table


@pytest.fixture
def book(made):
    return made.master.creator.book


@pytest.fixture
def game(made):
    table = Table(made.world, made.engine.toolbox)
    table.use("Boots", [0, 0])  # which brings the absent player back
    table.home = table.me.place
    yield table
    assert table.failures == []


def spot(game, name):
    thing = next(each for each in game.world.named(name) if each.place)
    return thing.x, thing.y, thing.place


def test_one_who_watched_the_making_has_what_a_latecomer_has(game):
    late = game.engine.join("late")

    def kit(soul):
        return {each.name: each.binding.args for each in game.world.held(soul)}

    assert kit(game.id) == kit(late)
    assert game.stat("goal").startswith("Find ")
    assert game.stat("quest") == game.stat("quest", late)


def test_every_treasure_can_be_walked_to_taken_and_used(game, book):
    game.repeal("Wilds", "Fainting", *(f"{each['name']} lair" for each in book.designs("creature")))
    roads = [
        c.args["through"] for each in book.chapters for c in each.commands if "through" in (c.args or ())
    ]
    for treasure in book.designs("treasure"):
        x, y, _ = spot(game, f"{treasure['name']} box")
        game.put(0, 1, game.home)
        for road in (road for road in roads if abs(road[-1][0] - x) + abs(road[-1][1] - y) < 6):
            assert all(game.walk(*bend) for bend in road)
        assert game.walk(x, y + 1)
        assert treasure["name"] in game.use(f"{treasure['name']} box").message
        foe = game.run("release", creature=book.outline["boss"], tile=[x + 1, y + 1], level=1)
        game.set(mana=100, hp=50)
        aims = "target" in treasure["power"]
        before = game[foe]
        assert game.use(treasure["name"], *[foe] * aims).success
        game.wait(1.5)
        assert (game[foe].stats, game[foe].x, game[foe].y) != (before.stats, before.x, before.y)


def test_a_creature_comes_from_its_lair_and_its_own_tool_follows_its_blow(game, book):
    design = book.designs("creature")[0]
    tool = next(chapter.sources[0].name for chapter in book.chapters if chapter.kind == "creature")
    landed = []
    game.engine.on_commit.append(lambda c: c.use and c.use.tool == "land_power" and landed.extend(c.entities))
    game.put(*spot(game, f"{design['name']} lair"))
    game.wake_minds()
    game.wait(12)
    assert game.creatures(design["name"])
    assert game.world.named(design["attack"])[0].binding.args["power"] == tool
    assert any(old.id == game.id and new.stats["hp"] == old.stats["hp"] - 6 for old, new in landed)


def test_the_glowing_ground_works_the_law_that_the_model_wrote(game):
    game.repeal("Rest")
    game.set(hp=20)
    game.put(-1, 5, game.home)
    assert game.walk(-3, 5)
    game.wait(3)
    assert game.stat("hp") > 25


def test_each_land_is_its_own_and_can_be_gathered_from(game, book):
    for land, biome in zip(
        book.designs("land"), [b for b in game.world.places[game.home].biomes if b.heart], strict=True
    ):
        x, y, _ = biome.heart
        tiles = {(int(x) + dx, int(y) + dy) for dx in range(-15, 16) for dy in range(-15, 16)}
        assert sum(game.tile(*at, game.home) == ground_of(land) for at in tiles) > len(tiles) / 2
        at = next(at for at in sorted(tiles) if game.tile(*at, game.home) == growth_of(land))
        game.put(*at, game.home)
        wood = game.stat("wood")
        assert game.use("Gather", list(at)).success and game.stat("wood") > wood


def test_its_villagers_live_and_its_well_takes_wishes(game, book):
    game.wake_minds()
    game.wait(45)
    villagers = [soul for soul in game.world.souls() if soul.nature]
    assert [soul.name for soul in villagers] == book.outline["villagers"]
    assert game.said("say")
    assert game.use("Wishing Well", "a hat").success


def test_every_picture_can_be_drawn():
    tables = tomllib.loads((paths.ASSETS / "pictures.toml").read_text(encoding="utf-8"))
    pictures = {
        each for name in ("creatures", "scenery", "things", "buildings") for each in tables[name].values()
    }
    assert [each for each in pictures if leading_emoji(each) != each.replace("\ufe0f", "")] == []
