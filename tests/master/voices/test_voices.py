"""Talk and villagers' wishes, with a scripted model. It proves plumbing, never quality."""

import re
import threading
import time
from contextlib import contextmanager

import pytest

from game.cli.simulate import live
from game.engine.records import Entity, Memory, Request
from game.host import paths
from game.host.options import Options
from game.host.realm import Realm
from game.master.voices import voices
from game.master.voices.recall import Recall
from game.master.voices.talks import Brief, Playwright, Talk, read_lines
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.scripted_model import HttpError, ScriptedModel
from ttc_lib import open_model

LINES = [
    "Shall we raise a tall dovecote here?",
    "Doves are nothing but noise and feathers.",
    "Think of it.",
    "Well.",
]


def script(ending, lines=LINES):
    def answer(request):
        if request.get("response_format"):
            return {"emoji": "🕊️", "name": "Dovecote"}
        asked = [message["content"] for message in request["messages"] if message["role"] == "user"][-1]
        names = re.match(r"(.*?) is .*?\. (.*?) is ", asked).groups()
        spoken = [f"{names[turn % 2]}: {line}" for turn, line in enumerate(lines)]
        return "\n".join([*spoken, f"Afterwards, {names[1]} {ending}."])

    return answer


@contextmanager
def watched(village, monkeypatch, answer):
    with ScriptedModel(answer) as server:
        monkeypatch.setenv("OPENAI_API_BASE", server.url)
        monkeypatch.setattr(voices, "FIRST_PAUSE", 0)
        with Realm(Options(village, model="openai:scripted")) as realm:
            realm.player, realm.talks, realm.events, realm.server = realm.engine.join("ann"), [], [], server
            realm.master.voices.on_talk.append(lambda *ended: realm.talks.append(ended))
            realm.engine.on_commit.append(lambda commit: realm.events.extend(commit.events))
            yield realm


def until(realm, done):
    deadline = time.monotonic() + 30
    while not done():
        assert time.monotonic() < deadline
        if realm.master.voices.busy or realm.master.wishes.busy or realm.master.waking.loading:
            time.sleep(0.01)
            realm.master.step()
        else:
            live(realm, 0.25)


def said(realm, kind="say"):
    return [event.text for event in realm.events if event.kind == kind]


def test_a_written_talk_is_marked_and_starts_the_project_that_the_model_named(village, monkeypatch):
    monkeypatch.setattr(voices, "BUILDS", 1)
    monkeypatch.setattr(voices, "BUILDING_AIMS", ["invent"])
    with watched(village, monkeypatch, script("likes them more, and agrees to build the dovecote")) as realm:
        until(realm, lambda: any("began work on the dovecote" in line for line in said(realm, "record")))
        assert [line for line in said(realm) if line.startswith("✍️")] == [f"✍️ {line}" for line in LINES]
        [plot] = realm.world.named("dovecote")
        assert realm.world.entities[realm.talks[0][0].brief.other.id].goal.target == plot.id


def test_a_cold_talk_lowers_an_opinion_and_is_never_heard_twice(village, monkeypatch):
    monkeypatch.setattr(voices, "BUILDS", 0)
    with watched(village, monkeypatch, script("likes them less")) as realm:
        entities, swayed = realm.world.entities, []

        def note(commit):
            if any(event.emoji == "✍️" for event in commit.events):
                brief = realm.talks[0][0].brief
                before = commit.changes["entities"][brief.other.id].opinions.get(brief.one.id, 0.25)
                swayed.append(entities[brief.other.id].opinions[brief.one.id] < before)

        realm.engine.on_commit.append(note)
        until(realm, lambda: len(realm.talks) == 2 and swayed)
        assert swayed == [True]
        assert [problem for _, problem in realm.talks] == ["", "The talk repeats what was said before."]


def test_an_error_is_never_spoken(village, monkeypatch):
    with watched(village, monkeypatch, lambda _: HttpError(400, "out of order")) as realm:
        until(realm, lambda: realm.talks)
        live(realm, 5)
        assert "out of order" in realm.talks[0][1]
        assert not [line for line in said(realm) if "✍️" in line or "out of order" in line]


def test_a_players_wish_cuts_short_a_talk_and_a_villagers_wish(village, monkeypatch):
    release = threading.Event()

    def stalls(_):
        yield "Hm"
        release.wait(20)

    with watched(village, monkeypatch, stalls) as realm:
        until(realm, lambda: realm.server.requests)
        villager = realm.world.named("Nettle")[0].id
        realm.master.wishes.ask(villager, "a cat")
        realm.master.wishes.ask(realm.player, "a dog")
        until(realm, lambda: realm.talks)
        assert "cancelled" in realm.talks[0][1]
        assert [request.soul for request in realm.world.requests.values()] == [realm.player]
        release.set()


def test_a_villagers_wish_is_forged_and_taken(village, monkeypatch):
    monkeypatch.setattr(voices, "FIRST_PAUSE", 10_000)
    with (
        scripted_master(monkeypatch, ["give gold to me"], [code("user['gold'] += 2", "")]),
        Realm(Options(village, model=MODEL)) as realm,
    ):
        villager = realm.world.named("Nettle")[0]
        until(realm, lambda: realm.master.waking.model)  # or the plea is answered as with no model
        with realm.engine.upkeep():
            realm.world.requests.put("1", Request(1, "plea", villager.id, "give me 2 gold"))
        until(realm, lambda: any(each.binding.proof for each in realm.world.held(villager.id)))


def test_with_no_model_the_well_gives_a_villager_a_little(village):
    with Realm(Options(village, model="none")) as realm:
        villager = realm.world.named("Nettle")[0]
        with realm.engine.upkeep():
            realm.world.requests.put("1", Request(1, "plea", villager.id, "give me 2 gold"))
        realm.master.step()
        assert not realm.world.requests
        assert realm.world.entities[villager.id].stats["gold"] > villager.stats["gold"]


def test_lines_are_read_only_while_the_two_speak_in_turn():
    text = 'Sir Quill: "Good day."\n\nHob: Is it?\nHob: Hm.\nAfterwards, Hob likes him more.'
    assert read_lines(text, ("Sir Quill", "Hob")) == (["Good day.", "Is it?"], "")


@pytest.mark.parametrize(
    ("ending", "plan"),
    [("agrees to help", "bridge"), ("disagrees with her", ""), ("agrees not to build it", "")],
)
def test_only_one_who_agrees_starts_to_build(ending, plan):
    one, other = (Entity(name, 1, "soul", name) for name in ("Una", "Hob"))
    talk = Talk(Brief(one, other, (), "", 0, "asks", "propose", "bridge"))
    text = f" Help?\nHob: Why?\nUna: Mud.\nHob: Hm.\nAfterwards, Hob {ending}."
    with ScriptedModel(lambda request: "Una:" + text) as server:
        model = open_model(f"openai:scripted@{server.url}")
        Playwright(paths.ASSETS / "prompts").write(talk, model, Recall(None), threading.Event())
    assert (talk.plan, talk.warmth > 0) == (plan, bool(plan))


def memories(*rows):
    return [
        Memory(number, time, "", text, importance) for number, (time, text, importance) in enumerate(rows)
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [(0, "Hob sang.", 0.5), (0, "Hob lost his gold.", 0.5)],
        [(0, "Hob sang.", 0.3), (0, "Hob wept.", 0.8)],
        [(0, "Hob sang.", 0.5), (900, "Hob wept.", 0.5)],
    ],
)
def test_meaning_importance_and_recency_each_bring_a_memory_to_mind(rows):
    assert Recall(None).best(memories(*rows), "gold", 900).number == 1


@pytest.mark.slow
def test_a_memory_is_found_by_its_meaning_alone():
    rows = (
        (0, "Hob played a jig.", 0.5),
        (0, "Kit stole from a purse.", 0.5),
        (0, "Una gave Ned a poem.", 0.5),
    )
    assert Recall(None).best(memories(*rows), "is worried about thieves", 0).number == 1
