import math
from collections import Counter

import pytest

from game.engine.routes import way_to
from tests.world.table import Table

GROUNDS = {"grass", "moss", "sand", "mud", "snow", "crystal", "ash", "water", "dirt"}


def test_a_player_arrives_by_the_well_with_three_wishes_and_a_goal(game):
    assert (game.stat("wishes"), game.stat("level")) == (3, 1)
    assert "wish" in game.stat("goal")
    assert game.me.look.skin
    assert game.use("Wishing Well", "a kite").success
    assert [request.text for request in game.world.requests.values()] == ["a kite"]
    assert game.stat("wishes") == 2


def test_the_well_refuses_a_player_with_no_wishes(game):
    game.set(wishes=0)
    assert "stardust" in game.use("Wishing Well", "a kite").message
    assert not game.world.requests


def test_boots_walk_in_a_direction_and_the_map_to_a_spot(calm):
    calm.use("Boots", [1, 0])
    calm.wait(1)
    assert (calm.me.x, calm.me.y) == (4, 1)
    assert calm.walk(0, -3)


@pytest.mark.parametrize("seed", [0, 2, 77, 2**31 - 1])
def test_every_seed_has_a_dry_vale_with_the_lands_of_the_story_about_it(shipped, seed):
    game = Table(*shipped, seed=seed)
    spots = {(12, -48): "moss", (14, 70): "sand", (-66, 14): "mud", (58, 10): "crystal", (0, -104): "snow"}
    for (x, y), ground in (spots | {(-30, 30): "grass", (18, -20): "grass"}).items():
        around = Counter(game.tile(x + dx, y + dy) for dx in range(-3, 4) for dy in range(-3, 4))
        assert around.most_common(1)[0][0] == ground
    assert way_to(lambda x, y: game.engine.land.is_open("emberwick", x, y), (0, 1), (-30, 26))


def test_far_land_has_every_biome_with_water_and_roads(game):
    chunks = (game.engine.land.chunk("emberwick", 30 + 4 * x, 4 * y) for x in range(14) for y in range(14))
    assert {terrain for chunk in chunks for terrain in chunk} >= GROUNDS


def test_discovered_land_gets_landmarks_but_the_village_none(calm):
    before = set(calm.world.entities)
    for x in range(-48, -100, -16):
        calm.put(x, 40)
        calm.put(x, -40)
    marks = [e for key, e in calm.world.entities.items() if key not in before and e.place and e.binding]
    assert len({mark.name for mark in marks}) >= 2
    assert all(calm.tile(m.x, m.y) == "stone" and math.hypot(m.x, m.y) > 24 for m in marks)


@pytest.mark.parametrize("name", ["The Dozy Owl", "Herb Hut", "Dark Cave", "Sunken Crypt"])
def test_a_building_can_be_entered_and_left(calm, name):
    [door] = calm.world.named(name)
    calm.put(door.x, door.y + 1)
    assert calm.use(name).success
    assert calm.world.places[calm.me.place].name == name
    assert calm.use("Way out").success
    assert calm.world.gap(calm.me, door) == 1


def test_a_sign_is_read(game):
    game.put(-1, 5)
    game.use("Signpost")
    assert "Whisperwood" in game.said("tell")


def test_night_follows_day_and_each_weather_comes_in_turn(calm):
    calm.repeal("Guide", "Weather", "Friendship")
    skies = set()
    for _ in range(80):
        calm.wait(20)
        skies |= {calm.world.places["emberwick"].icon, calm.world.places["emberwick"].falling}
    assert skies >= {"☀️", "🌇", "🌙", "💧", "⚡", "❄️", ""}


def bring_weather(game, falling):
    game.repeal("Sky")
    weather = {"news": "", "icon": "☁️", "light": "gray", "falling": falling}
    game.set("master", weather_until=0)
    game.run("turn_sky", weathers=[weather])


def test_snow_slows_a_player_except_by_a_fire(calm):
    bring_weather(calm, "❄️")
    calm.put(-3, 2)
    calm.wait(6)
    assert calm.stat("speed") == 4
    calm.repeal("Landmarks", "Cabin", "Campfire", "Shrine", "Standing Stone")  # their light is shelter
    calm.put(18, -20)
    calm.wait(6)
    assert calm.stat("speed") < 4


def test_a_storm_strikes_at_a_player_who_stands_in_the_open(calm):
    bring_weather(calm, "⚡")
    calm.repeal("Landmarks", "Cabin", "Campfire", "Shrine", "Standing Stone")  # their light is shelter
    calm.put(18, -20)
    calm.wait(70)
    assert calm.stat("hp") < 100
    assert any(event.effect == "warn" for event in calm.events)


def test_rain_halves_the_time_that_a_crop_takes(calm):
    bring_weather(calm, "💧")
    calm.repeal("Pecking")
    calm.put(4, 3)
    calm.use("Gather", [4, 4])
    calm.wait(51)
    assert calm.tile(4, 4) == "wheat"


def test_a_star_falls_by_itself_and_fades(game):
    game.wait(171)
    [star] = [each for each in game.world.named("Fallen Star") if each.place]
    assert game.world.gap(game.me, star) < 8
    assert "star has fallen" in game.said("tell")
    game.wait(101)
    assert star.id not in game.world.entities


def test_an_ambush_spares_a_player_in_the_village(calm):
    events = [{"news": "Ambush!", "emoji": "👺", "creatures": ["Goblin"]}]
    calm.run("happen", events=events)
    assert not calm.creatures()
    calm.put(-30, 30)
    calm.run("happen", events=events)
    assert len(calm.creatures("Goblin")) == 1


def test_villagers_greet_and_animals_call(calm):
    calm.wake_minds()
    calm.wait(60)
    assert "Baa." in calm.said("say")
    assert any(hello in calm.said("say") for hello in ("Hello", "Good day", "Well met"))


def test_a_tool_can_ask_what_ground_is_beside_it_and_which_way_a_thing_lies(calm):
    asks = "return f\"{world.beside(user, 'water')} {world.bearing(user, world.find('Bed') or user)}\""
    assert calm.wished(asks).message == "False in The Dozy Owl"
    calm.put(-5, 5)
    assert calm.wished(asks.replace("Bed", "Wishing Well")).message == "True north-east"


def test_two_souls_can_change_places(calm):
    other = calm.world.named("Marigold")[0]
    before = calm.me
    assert calm.wished("world.swap(user, target)", target=other.id).success
    assert (calm.me.x, calm.me.y, calm[other.id].x, calm[other.id].y) == (
        other.x,
        other.y,
        before.x,
        before.y,
    )
