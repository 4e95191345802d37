import json
import re
import threading
from collections import Counter

import pytest

from game.host import founding, paths
from game.host.options import Options
from game.host.realm import Realm
from game.master import world_file
from game.master.creating import creator
from game.master.creating.book import UNASKED
from game.master.creating.exporting import export
from game.master.herald import Herald
from game.master.world_file import WorldFileError
from tests.master.creating.scripted_author import dutiful, go_on, making, scripted_author
from tests.master.scripted_master import code, scripted_master
from tests.scripted_model import HttpError
from tests.world.table import Table


def labels(realm, kind=None):
    asked = [each for each in realm.master.creator.book.chapters if each.told and each.kind not in UNASKED]
    return Counter(made.how for each in asked for made in each.made if kind in (None, made.kind))


def test_tools_come_shelf_by_shelf_to_a_player_who_is_already_there(tmp_path, monkeypatch, caplog):
    at_first = []

    def begin(theme, engine, tools, assets):
        at_first.extend(tool.name for tool in tools.get_available_tools("walk", k=500))
        creator.begin(theme, engine, tools, assets)

    monkeypatch.setattr(founding, "begin", begin)
    with making(tmp_path, "clouds", model="none") as realm:
        news, game = realm.master.creator.news, Table(realm.world, realm.engine.toolbox)
        assert at_first == ["tool_creation"] and len(realm.tools.list_tools()) < 35
        assert game.walk(2, 1) and game.use("Wishing Well", "a hat").success and not game.failures
        early = realm.engine.join("early")
        go_on(realm, lambda: news(has_model=False).state == "waiting")
        shelves = [made for made in news().made if made.kind == "tools"]
        listed = [name for made in shelves for name in re.findall(r"\w+", made.detail)[2:]]
        assert sorted(listed) == sorted(tool.name for tool in realm.tools.list_tools())
        assert {made.how for made in shelves} == {"ready-made"} and len(shelves) > 5
        late = realm.engine.join("late")
        kits = [[held.name for held in realm.world.held(soul)] for soul in (early, late)]
        assert "Gather" in kits[0] and kits[0] == kits[1]
    assert "does without" not in caplog.text


def test_the_world_is_played_while_the_model_stalls_and_goes_on_at_the_next_start(
    tmp_path, monkeypatch, caplog
):
    stalled, released = threading.Event(), threading.Event()

    def stalls_at_the_first_tool(request):
        if not request.get("response_format") and not stalled.is_set():
            stalled.set()
            released.wait(30)
        return dutiful(request)

    with scripted_author(monkeypatch, stalls_at_the_first_tool):
        with making(tmp_path, "clouds") as realm:
            go_on(realm, stalled.is_set)
            game = Table(realm.world, realm.engine.toolbox)
            assert game.walk(2, 1) and game.use("Wishing Well", "a hat").success
            earlier = realm.master.creator.book.chapters
        released.set()
        with making(tmp_path) as realm:
            go_on(realm)
            assert realm.master.creator.book.chapters[: len(earlier)] == earlier
            assert labels(realm).keys() - {"reused"} == {"designed", "written"}
    assert "does without" not in caplog.text


def test_a_model_that_is_down_is_waited_for_and_the_host_may_finish_without_it(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(creator, "FIRST_PAUSE", 0)
    answers = iter([dutiful, dutiful])
    down = scripted_author(
        monkeypatch, lambda request: next(answers, lambda _: HttpError(400, "gone"))(request)
    )
    with down, making(tmp_path, "clouds") as realm:
        go_on(realm, lambda: realm.master.creator.trouble)
        news = realm.master.creator.news()
        assert news.state == "waiting" and "gone" in news.note and labels(realm) == {"designed": 1}
        realm.master.creator.hurry()
        go_on(realm)
        assert labels(realm).keys() == {"designed", "ready-made"} and labels(realm)["designed"] == 1
        assert {tool.how for tool in realm.tools.list_tools()} == {"ready-made"}
    assert "does without" not in caplog.text


def test_rubbish_is_never_passed_off_as_a_design_or_a_tool(tmp_path, monkeypatch):
    with scripted_author(monkeypatch, lambda _: "beep {") as _, making(tmp_path, "clouds") as realm:
        go_on(realm, lambda: realm.master.waking.state().state == "failing" or labels(realm))
        realm.master.creator.hurry()
        go_on(realm)
        assert labels(realm).keys() == {"ready-made"}


@pytest.mark.parametrize("name", ["Hammer", "'\" # $x {a} \\ é" + "W" * 140], ids=["common", "long and odd"])
def test_whatever_the_model_calls_things_each_is_made_and_has_a_name_of_its_own(
    tmp_path, monkeypatch, caplog, name
):
    def named(schema, number=""):
        if schema["type"] == "object":
            return {field: named(part) for field, part in schema["properties"].items()}
        if schema["type"] == "array":
            return [named(schema["items"], str(n or "")) for n in range(schema["minItems"])]
        return schema["enum"][0] if "enum" in schema else f"{number}{name}"[: schema["maxLength"]].ljust(8)

    def answer(request):
        shape = request.get("response_format")
        return named(shape["json_schema"]["schema"]) if shape else dutiful(request)

    with scripted_author(monkeypatch, answer), making(tmp_path / "world", "clouds") as realm:
        go_on(realm)
        book = realm.master.creator.book
        names = Counter(each.name for each in realm.world.entities.values() if each.holder == "master")
    assert "does without" not in caplog.text
    assert [each for each, count in names.items() if count > 1 and name[:6] in each] == []
    assert all(chapter.model for chapter in book.chapters if chapter.kind not in UNASKED)
    lines = [[line.name, line.args] for chapter in book.chapters for line in chapter.commands]
    read = [[line.name, line.args] for line in world_file.read(export(book, tmp_path / "file"))]
    assert read == json.loads(json.dumps(lines))


def test_a_shared_world_whose_record_is_spoiled_is_still_played_and_exports_nothing(made, tmp_path):
    key = next(key for key, text in made.world.making.items() if '"how":"written","text"' in text)
    with made.engine.upkeep():
        made.world.making.put(key, made.world.making[key].replace('"written","text"', '"../..","text"'))
    again = creator.Creator(made.engine, made.tools, paths.ASSETS, Herald())
    again.step(None)
    assert not again.unfinished
    with pytest.raises(WorldFileError):
        export(again.book, tmp_path / "out")


@pytest.mark.slow
def test_a_large_model_makes_more_and_what_it_invents_is_exported(tmp_path, monkeypatch, caplog):
    """Its first invention is a charm that passes the real forge, and no later one does anything."""
    inventions = iter(["a pebble that pays me for my speed each time I am hurt"])

    def answer(request):
        asked = request.get("response_format", {}).get("json_schema", {}).get("schema", {}).get("properties")
        latest = json.dumps(request["messages"][-1])
        if asked and "wish" in asked:
            return {"wish": next(inventions, "an idle trinket")}
        if "pebble" in latest:
            return pebble.answer(request)
        return idle.answer(request) if "idle trinket" in latest else dutiful(request)

    pays, claims = code("user['gold'] += user['speed'] * 2", ""), ["give gold to me", "each time I am hurt"]
    with (
        scripted_master(monkeypatch, claims, [pays]) as pebble,
        scripted_master(monkeypatch, ["something else"], [code("pass", "")]) as idle,
        scripted_author(monkeypatch, answer),
        making(tmp_path / "world", "clouds", large=True) as realm,
    ):
        go_on(realm)
        book = realm.master.creator.book
    counts = [len(book.designs(kind)) for kind in ("land", "creature", "villager", "treasure")]
    assert counts == [7, 10, 8, 7] and "does without" not in caplog.text
    with Realm(Options(tmp_path / "again", export(book, tmp_path / "file"), model="none")) as again:
        game = Table(again.world, again.engine.toolbox)
        assert game.use(f"{book.outline['treasures'][0]} box").success
        gold = game.stat("gold")
        game.set(hp=50)
        assert game.stat("gold") == gold + 2 * game.stat("speed")
        assert again.tools.get_tool("wished").how == "written"
    assert ["wish" in design for design in book.designs("treasure")] == [True] + [False] * 6


@pytest.mark.slow
def test_no_text_of_a_made_world_has_two_articles_before_a_name(tmp_path, monkeypatch):
    def grand(request):
        answer = dutiful(request)
        if isinstance(answer, dict) and "boss" in answer:
            answer |= {part: [f"The {name}" for name in answer[part]] for part in ("creatures", "treasures")}
            answer["boss"] = "The Kraken King"
        return answer

    with scripted_author(monkeypatch, grand), making(tmp_path / "world", "a reef") as realm:
        creator = realm.master.creator
        go_on(realm, lambda: creator.book.designs("outline"))
        creator.hurry()
        go_on(realm)
        text = export(creator.book, tmp_path / "file").read_text(encoding="utf-8")
    assert "Beat the Kraken King" in text and not re.search(r"\b[Tt]he The\b", text)
