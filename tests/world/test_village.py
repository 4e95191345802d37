"""The shipped villagers, with no model."""

import re
from collections import Counter
from pathlib import Path

import pytest

from game.engine import admission, limits
from game.engine import engine as engine_module
from game.engine.errors import Failure, Refusal
from game.engine.players import is_villager
from game.host.options import Options
from game.host.realm import Realm
from tests.world.table import Table

TOOLS = Path(__file__).parents[2] / "assets" / "tools"


def who(game, name):
    return game.world.named(name)[0].id


def gather(game, *names, at=(0, 20)):
    souls = [who(game, name) for name in names]
    for step, soul in enumerate(souls):
        game.put(at[0] + step, at[1], soul=soul)
    return souls


def liking(game, soul, other):
    return game[soul].opinions.get(other, game[soul].opinions[""])


def records(game):
    return Counter(event.effect for event in game.events if event.kind == "record")


def start(game, name, *builders):
    game.run("start_project", builders=list(builders), name=name)
    return game.world.named(name)[0].id


def test_there_are_a_hundred_names_and_a_hundred_traits_a_third_of_them_wicked():
    names = re.search(r'NAMES = """(.*?)"""', (TOOLS / "making/add_villager.py").read_text("utf-8"), re.S)[1]
    tables = (TOOLS / "village/pick_traits.py").read_text("utf-8").split("WICKED = ")
    decent, wicked = (set(re.findall(r'^    "(.*?)": \{', part, re.M)) for part in tables)
    assert (len(set(names.split())), len(decent | wicked), len(wicked)) == (100, 100, 33)


def test_a_theft_that_one_saw_changes_the_opinion_of_one_who_only_heard_of_it(calm):
    thief, victim, witness = gather(calm, "Tuppence", "Nettle", "Marigold")
    [absent] = gather(calm, "Old Barley", at=(0, 40))
    assert calm.use("Pilfer", victim, soul=thief).success
    assert liking(calm, victim, thief) < liking(calm, witness, thief) < liking(calm, absent, thief) == 0.25
    calm.put(1, 40, soul=witness)
    calm.run(
        "add_artifact", name="Tale", look="💬", tool="gossip", holder=witness, options={"reach": "world"}
    )
    assert calm.use("Tale", absent, soul=witness).success
    calm.wait(20)
    assert re.search(r"Tuppence .* Nettle", calm.said("say"))
    assert liking(calm, absent, thief) < 0.1
    assert [m.teller for m in calm.world.memories[absent] if m.kind == "theft"] == ["Marigold"]


def test_memory_is_bounded_and_keeps_what_matters(calm):
    thief, victim = gather(calm, "Tuppence", "Nettle")
    calm.use("Pilfer", victim, soul=thief)
    calm.put(0, 21)
    calm.wished("for n in range(60):\n    world.record('noise', f'Noise {n}.')")
    kinds = Counter(memory.kind for memory in calm.world.memories[victim])
    assert kinds == {"theft": 1, "feud": 1, "noise": limits.MEMORIES - 2}


def test_a_project_is_built_tile_by_tile_by_those_who_fetch_the_wood(calm):
    calm.repeal("Chat", "Taunt", "Pilfer", "Dare")  # so that nobody falls out
    start(calm, "windbreak", who(calm, "Old Barley"), who(calm, "Marigold"))
    calm.wake_minds()
    built = set()
    while not records(calm)["project_finished"] + records(calm)["project_abandoned"]:
        calm.wait(2)
        built.add(sum(calm.tile(x, -7) == "hedge" for x in range(2, 8)))
    assert len(built) > 4
    assert max(built) == 6
    start(calm, "windbreak", who(calm, "Nettle"))
    assert records(calm)["project_started"] == 1


def test_builders_who_fall_out_leave_it_half_built(calm):
    one, other = gather(calm, "Old Barley", "Nettle", at=(2, -6))
    plot = start(calm, "windbreak", one, other)
    calm.set(one, wood=2)
    assert calm.use("Mallet", plot, soul=one).success
    calm.run("nudge", target=one, deed="feud")
    calm.wait(11)
    assert "fell out, and left the windbreak half built" in calm.said("record")
    assert (calm.tile(2, -7), calm.tile(3, -7), calm[one].goal, calm[other].goal) == (
        "hedge",
        "grass",
        None,
        None,
    )


def test_a_villager_who_keeps_lacking_something_wishes_at_the_well(calm):
    poor = who(calm, "Nettle")
    calm.set(poor, gold=0)
    while not calm[poor].goal:
        calm.wait(15)
    calm.wake_minds()
    calm.wait(30)
    assert [(r.kind, r.soul) for r in calm.world.requests.values()] == [("plea", poor)]


def test_a_player_joins_a_talk_from_offered_replies(calm):
    one, other = gather(calm, "Marigold", "Nettle")
    calm.put(0, 22)
    calm.run("converse", one=one, other=other, lines=["Hm.", "Hm?"], summary="They hummed.")
    assert calm.use("Talk", one).success
    card = calm.artifact("Marigold")
    assert (card.binding.slot, len(card.binding.choices["choice"])) == ("offer", 4)
    assert calm.use("Marigold", "Take a side").success
    assert liking(calm, one, calm.id) > 0.25 > liking(calm, other, calm.id)
    assert "Marigold" not in calm.held()


@pytest.mark.parametrize("choice", ["Any news?", "Let us build", "Kind word", "Insult", "I will help"])
def test_a_villager_answers_each_reply(calm, choice):
    [villager] = gather(calm, "Marigold", at=(1, 1))
    calm.set(wood=2)
    if choice == "I will help":
        start(calm, "garden", villager)
    calm.use("Talk", villager)
    assert calm.use("Marigold", choice).success
    calm.wait(3)
    assert [event.source for event in calm.events if event.kind == "say"] == [calm.id, villager]


def test_only_the_host_can_nudge_and_from_anywhere(calm):
    nudges, villager = admission.nudges(calm.world), who(calm, "Nettle")
    calm.put(0, 0, "herb_hut")
    assert len(nudges) == 5
    for nudge in nudges:
        assert not calm.engine.use(calm.id, nudge.id, {"target": villager}).success
        assert calm.engine.use(calm.id, nudge.id, {"target": villager}, as_host=True).success
    assert records(calm).keys() >= {"friendship", "feud", "project_started", "windfall", "newcomer"}


def test_a_player_takes_over_a_villager_and_no_other_soul(calm):
    villager, other = who(calm, "Nettle"), calm.engine.join("other")
    calm.wake_minds()
    calm.minds.leave(other)
    for soul in (other, calm.id, who(calm, "Sheep"), "nobody"):
        with pytest.raises(Refusal):
            calm.engine.take_over("first", soul)
    calm.engine.take_over("first", villager)
    assert (calm.engine.join("first"), calm[villager].name) == (villager, "Nettle")
    assert {"Boots", "Map", "Talk"} <= set(calm.held(villager))
    assert not {"Pilfer", "Living", "Legs"} & set(calm.held(villager))
    assert (calm.stat("wishes", villager), calm.stat("wishes"), bool(calm.me.away)) == (3, 0, True)
    with pytest.raises(Refusal, match="already"):
        calm.engine.take_over("first", who(calm, "Marigold"))
    where = calm[villager].x, calm[villager].y
    calm.wait(15)
    assert (calm[villager].x, calm[villager].y) == where


def test_an_absent_player_goes_on_with_its_habits_and_earns_no_wishes_by_them(calm):
    calm.wake_minds()
    calm.put(-9, -4)
    for x in (-10, -11, -12):
        calm.put(x, -4)
        assert calm.use("Gather", [x, -5]).success
    calm.wait(1)
    calm.minds.leave(calm.id)
    before = calm.me.stats
    calm.wait(60)
    news = calm.minds.arrive(calm.id)
    assert calm.stat("wood") > before["wood"]
    assert calm.stat("stardust") == before["stardust"]
    assert news[0].startswith("You used Gather")


def test_ten_minutes_of_village_life_leave_a_new_player_in_peace(game):
    before = game.me
    game.wake_minds()
    game.wait(600)
    assert records(game)["conversation"] >= 8
    assert (game.stat("gold"), game.stat("hp")) == (before.stats["gold"], before.stats["hp"])
    assert not [each for each in game.world.held(game.id) if each.binding.slot == "offer"]
    assert sum(event.kind == "say" for event in game.events) < 600 / 3
    assert all(game.minds.report(soul.id)["why"] for soul in game.world.souls())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 6))
def test_half_an_hour_has_talk_projects_a_friendship_and_a_feud(shipped, seed):
    game = Table(*shipped, seed=seed)
    game.wake_minds()
    game.wait(1800)
    assert records(game) >= Counter(conversation=20, project_finished=2, friendship=1, feud=1)
    assert game.failures == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Una and Old Hob became firm friends.", "Old Hob and I became firm friends."),
        ("Una, Ned and Old Hob finished the bridge.", "We finished the bridge."),
        ("Una and Kit fell out.", "You and I fell out."),
        ("Kit slipped 2 gold out of Una's pocket.", "You slipped 2 gold out of my pocket."),
    ],
)
def test_a_soul_speaks_of_itself_and_its_listener_in_its_own_words(game, text, words):
    assert game.run("own_words", text=text, speaker="Una", listener="Kit") == words


def test_every_stat_that_the_worlds_tools_write_is_declared(game):
    sources = [path for path in TOOLS.glob("*/*.py") if path.parent.name not in ("powers", "rooms")]
    text = "".join(path.read_text("utf-8") for path in sources if path.stem != "dress")
    text = re.sub(r"(?m)^ *(look|args)[\[.].*", "", text)  # these dicts are not entities
    written = set(re.findall(r'\["(\w+)"\] [-+]?= ', text))
    for fields in re.findall(r"\.update\(\s*\{(.*?)\}\s*\)", re.sub(r"json.dumps\(.*?\)", "", text), re.S):
        written.update(re.findall(r'"(\w+)":', fields))
    # A tool that any world may be given declares its own, when it first runs.
    own = r'define_stat\(("\w+").*guarded=True|for stat in \((.*)\):\n.*define_stat\(stat.*guarded=True'
    written -= set(re.findall(r"\w+", " ".join(map(" ".join, re.findall(own, text)))))
    assert written - {"name", "description"} - game.world.stats.keys() == set()
    loose = {name for name, stat in game.world.stats.items() if not (stat.weight or stat.guarded)}
    assert loose == set()


def test_a_hurt_animal_heals_by_itself(game):
    [sheep] = [each.id for each in game.world.named("Sheep")]
    for _ in range(2):
        game.put(game.me.x + 1, game.me.y, game.me.place, sheep)
        assert game.wished("target['hp'] -= 5", target=sheep).success
    assert game.stat("hp", sheep) == 90 and list(game.held(sheep)).count("Rest") == 1
    game.wait(25)
    assert game.stat("hp", sheep) == 100


def test_a_villager_who_is_taken_over_gets_boots_though_the_welcome_first_runs_out_of_time(
    village, monkeypatch
):
    run_tool, slow = engine_module.run_tool, ["welcome"]

    def once_too_slow(work, code, *rest):
        if code.name in slow:
            raise Failure(f"{slow.pop()} ran out of time.")
        return run_tool(work, code, *rest)

    monkeypatch.setattr(engine_module, "run_tool", once_too_slow)
    with Realm(Options(village, model="none")) as realm:
        soul = next(soul.id for soul in realm.world.souls() if is_villager(soul))
        realm.engine.take_over("me", soul)
        assert not slow and "Boots" in [held.name for held in realm.world.held(soul)]
