"""What each act does to the world."""

import math

import pytest

from game.engine import routes
from game.master.director import forms
from tests.master.director.stage import shapes, staged
from tests.saved_worlds import released_world

pytestmark = pytest.mark.slow  # each opens a world of its own

ROOMS = """CREATE TOOL name='create_location'
EXECUTE TOOL name='create_location' args='{"name": "Cellar", "description": "Damp."}'
"""
# They need health, goods, a crowd or endless land.
NEED_MORE_THAN_ROOMS = {"send_foe", "send_companion", "award_artifact", "unleash_storm", "grant_respite"}
NEED_MORE_THAN_ROOMS |= {
    "shower_gifts",
    "decree_law",
    "hold_festival",
    "raise_land",
    "name_land",
    "dig_dungeon",
}


def use(stage, entity, **args):
    return stage.engine.use(stage.id, entity.id, args)


def test_an_act_is_seen_at_its_spot_on_a_banner_and_in_the_chronicle(ordered):
    answer = ordered.order("send_foe", creature="wolf", name="Greyfang", might="strong")
    foe, presence = ordered.named("Greyfang"), ordered.named("Game Master")
    assert (answer.stage, foe.look.emoji) == ("done", "🐺")
    assert ordered.world.gap(foe, presence) < 2
    assert ordered.banners[0].title == "Greyfang"
    assert any(
        line.kind == "director" and "Greyfang" in line.text for line in ordered.world.chronicle.values()
    )
    ordered.wait(11)
    assert not ordered.world.named("Game Master")


def test_a_foe_goes_for_its_player_and_gives_up_before_it_wins(ordered):
    ordered.order("send_foe", name="Greyfang", might="giant")
    ordered.until(lambda: not ordered.world.named("Greyfang"), minds=True)
    assert 0 < ordered.me.stats["hp"] < 40
    assert "fainted" not in [event.effect for event in ordered.events]


def test_a_villager_uses_the_new_tool_that_it_is_given(ordered):
    uses = []
    ordered.engine.on_outcome.append(lambda use, end: end.success and uses.append((use.tool, use.user)))
    ordered.order("arm_villager", villager="Marigold", name="Alms Purse")
    ordered.until(lambda: ("cheer_up", ordered.named("Marigold").id) in uses, minds=True)
    assert ordered.named("Alms Purse").binding.reach == "local"


def test_a_hidden_artifact_can_be_walked_to_and_taken(ordered):
    ordered.order("hide_artifact", name="Alms Purse")
    cache, me = ordered.named("Hidden cache"), ordered.me
    assert routes.way_to(
        lambda x, y: ordered.engine.land.is_open(me.place, x, y), (me.x, me.y), (cache.x, cache.y)
    )
    ordered.wait(2)
    assert "steps to the" in ordered.me.stats["task"]
    assert ordered.me.stats["task_at"] == f"{me.place} {cache.x} {cache.y}"
    ordered.put(cache.x, cache.y)
    assert use(ordered, cache).success
    ordered.wait(2)
    assert ordered.held("Alms Purse").kept and not ordered.me.stats["task"] + ordered.me.stats["task_at"]


def test_a_prize_is_awarded_when_its_keeper_is_beaten(ordered):
    ordered.order("award_artifact", name="Mother Moth")
    ordered.wait(2)
    assert not ordered.held("Purse")
    ordered.set(ordered.named("Mother Moth").id, hp=0)
    ordered.wait(2)
    assert ordered.held("Purse")


def test_a_quest_pays_when_it_is_done_and_leaves_nothing_when_it_is_not(ordered):
    ordered.order("set_quest", name="the Tin Crown")
    mark, gold = ordered.named("the Tin Crown"), ordered.me.stats["gold"]
    ordered.put(mark.x, mark.y)
    ordered.wait(2)
    assert ordered.me.stats["gold"] == gold + 12
    ordered.order("set_quest", name="the Lead Crown")
    ordered.engine.advance(ordered.world.clock.time + 490)
    assert ordered.me.stats["gold"] == gold + 12
    assert not (ordered.world.named("the Lead Crown") or ordered.held("Task") or ordered.me.stats["task"])


def test_a_tempered_artifact_changes_in_its_holders_hand_with_a_notice(ordered):
    stick = ordered.held("Stick")
    ordered.order("temper_artifact", artifact="Stick", boon="stronger", name="Slimesbane")
    assert (ordered.held("Slimesbane").id, ordered.held("Slimesbane").binding.args) == (
        stick.id,
        {"damage": 8},
    )
    assert any(e.kind == "tell" and "Your Stick is now Slimesbane" in e.text for e in ordered.events)


def test_a_reworked_artifact_runs_its_new_tool_and_can_be_changed_back(ordered):
    ordered.order("give_artifact", name="Alms Purse")
    before = ordered.held("Alms Purse")
    ordered.sources = [ordered.sources[0].replace("cheer_up", "cheer_more")]
    ordered.order("rework_artifact", wished="Alms Purse")
    assert ordered.orders[-1].base.name == "cheer_up"
    assert ordered.world.entities[before.id].binding.tool == "cheer_more"
    assert use(ordered, ordered.named("Alms Purse"), choice="change it back").success
    assert ordered.world.entities[before.id] == before


def test_a_wonder_is_held_to_local_reach_and_its_trials_each_time_that_it_is_cast(ordered):
    gold = ordered.me.stats["gold"]
    for number, act in enumerate(("work_wonder", "repeat_wonder"), 1):
        ordered.order(act, name="Largesse")
        spell = ordered.named("Largesse").binding
        assert (spell.reach, spell.proof.caps) == ("local", {"gold": 2})
        ordered.wait(10)
        assert ordered.me.stats["gold"] == gold + number
    assert len(ordered.orders) == 1


def test_fallen_gifts_are_picked_up_and_speed_from_them_wears_off(ordered):
    ordered.order("shower_gifts", name="Tailwind", gain="speed")
    gift = ordered.named("Tailwind")
    ordered.put(gift.x, gift.y)
    assert ordered.me.stats["speed"] == 5 and gift.id not in ordered.world.entities
    ordered.engine.advance(ordered.world.clock.time + 91)
    assert ordered.me.stats["speed"] == 4 and not ordered.world.named("Tailwind")


def test_a_law_holds_for_five_minutes(ordered):
    ordered.order("decree_law", whenever="players get wood", gain="gold")
    gold = ordered.me.stats["gold"]
    ordered.set(wood=1)
    assert ordered.me.stats["gold"] == gold + 2
    ordered.engine.advance(ordered.world.clock.time + 301)
    ordered.set(wood=2)
    assert ordered.me.stats["gold"] == gold + 2


def test_a_dungeon_has_a_way_in_to_its_treasure_and_a_way_out(ordered):
    ordered.order("dig_dungeon", name="The Deeps", way="west")
    gate = ordered.named("The Deeps")
    assert gate.x < -5
    ordered.put(gate.x, gate.y)
    assert use(ordered, gate).success
    me, cache = ordered.me, ordered.named("Hidden cache")
    assert me.place == cache.place == ordered.named("Old Moulder").place == "the_deeps"
    assert routes.way_to(
        lambda x, y: ordered.engine.land.is_open(me.place, x, y), (me.x, me.y), (cache.x, cache.y)
    )
    assert use(ordered, ordered.named("Way out")).success
    assert ordered.me.place == "emberwick"


def test_a_frozen_sea_lies_to_the_north_and_covers_nothing_that_was_there(ordered):
    land = ordered.engine.land
    fixed = {
        e.id: land.terrain_at(e.place, e.x, e.y)
        for e in ordered.world.entities.values()
        if e.fixed and e.place
    }
    ordered.order("raise_land", ground="ice", scenery="iceberg", name="The Frozen Sea", site="north")
    sea = ordered.named("The Frozen Sea")
    assert sea.y < -2 * abs(sea.x)
    assert land.terrain_at(sea.place, sea.x, sea.y) == "the frozen sea ice"
    now = (ordered.world.entities[key] for key in fixed)
    assert fixed == {e.id: land.terrain_at(e.place, e.x, e.y) for e in now}
    ordered.put(sea.x, sea.y)
    ordered.wait(3)
    assert any(event.text == "🗺️ This is The Frozen Sea." for event in ordered.events)


def test_the_helm_is_found_and_moved_to_the_highest_ground(ordered):
    assert "Hermit Chest" in ordered.order("find_thing", subject="the helm of wisdom").answer
    assert not ordered.banners
    ordered.order("move_thing", subject="Helm of Wisdom", to="the highest peak")
    chest = ordered.named("Hermit Chest")
    assert ordered.engine.land.terrain_at(chest.place, chest.x, chest.y) in ("snow", "crystal")
    ordered.put(chest.x, chest.y)
    use(ordered, chest)
    ordered.order("move_thing", subject="helm", to="home")
    assert not ordered.held("Helm of Wisdom")
    assert math.dist((0, 0), (ordered.named("Hidden cache").x, ordered.named("Hidden cache").y)) < 4


def test_a_destination_is_a_direction_a_land_a_place_or_beside_someone(ordered):
    def moved(to):
        assert ordered.order("move_thing", subject="the cat", to=to).stage == "done"
        return ordered.named("Cat")

    assert (cat := moved("the northwest")).x < 0 > cat.y
    assert moved("deep in Frostcap").y < -90
    assert moved("the Dozy Owl").place == "the_dozy_owl"
    assert ordered.world.gap(moved("next to Marigold"), ordered.named("Marigold")) < 3


def test_what_is_not_there_is_not_mistaken_for_something_else(ordered):
    answer = ordered.order("move_thing", subject="Crown of Ages", to="here")
    assert (answer.stage, answer.answer) == ("refused", "Nothing in this world is called Crown of Ages.")


def test_a_refuge_heals_and_drives_foes_off(ordered):
    ordered.order("send_foe", name="Greyfang", might="strong")
    ordered.set(hp=30)
    ordered.order("grant_respite")
    assert ordered.me.stats["hp"] > 60
    assert ordered.world.gap(ordered.me, ordered.named("Greyfang")) > 4


@pytest.mark.parametrize("kind", ["shipped", "released", "rooms"])
def test_every_act_on_offer_can_be_carried_out(kind, village, tmp_path, monkeypatch):
    (rooms := tmp_path / "rooms.txt").write_text(ROOMS)
    folder = {
        "shipped": lambda: village,
        "released": lambda: released_world(tmp_path),
        "rooms": lambda: tmp_path / "new",
    }
    monkeypatch.setattr(forms, "OFFERED_TO_THE_HOST", 99)
    with staged(folder[kind](), monkeypatch, prompt=rooms if kind == "rooms" else None) as stage:
        stage.director.rest(True)
        stage.order("bring_stranger", name="Odo")
        done = {"bring_stranger", "remove_thing"}
        lacks, every = (
            stage.director.repertoire.texts["lacks"].values(),
            list(shapes(stage.server.requests[-1])),
        )
        for act in [*every, *every]:  # some are possible only after another
            if act in done:
                continue
            given = {"subject": "Odo"} if act.endswith("thing") else {"name": act.title()}
            given |= {"boon": "quicker"} if act == "temper_artifact" else {}
            answer = stage.order(act, **given)
            if answer.answer in lacks:
                continue
            assert answer.stage == "done", (act, answer.answer)
            done.add(act)
            stage.wait(4, minds=True)
            if task := stage.held("Task"):
                with stage.engine.upkeep():
                    stage.world.remove(task.id)
                stage.set(task="")
        assert stage.failures == []
        left_out = {tool.name for tool in stage.realm.tools.list_tools(["acts"])} - done
        assert left_out == (NEED_MORE_THAN_ROOMS if kind == "rooms" else set())
