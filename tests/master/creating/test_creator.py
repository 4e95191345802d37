import threading
from collections import Counter

import pytest

from game.engine.records import Effect, Proof
from game.host import paths
from game.host.options import Options
from game.host.realm import Realm
from game.master.creating import creator
from game.master.creating.exporting import export
from game.master.forge import Forge, Forged
from game.master.herald import Herald
from game.master.triggers import When
from game.master.world_file import WorldFileError
from tests.master.creating.scripted_author import dutiful, go_on, making, scripted_author
from tests.scripted_model import HttpError
from tests.world.table import Table
from ttc_lib import ToolError


def labels(realm, kind=None):
    return Counter(m.how for m in realm.master.creator.news().made[1:] if kind in (None, m.kind))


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
            assert realm.master.creator.book.chapters[:3] == earlier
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
    """The forge has tests of its own, so here it grants one charm and then nothing."""
    source = "def grit(world: World, user: Entity) -> str:\n    user['mana'] += 7\n    return ''"
    proof = Proof("written", (Effect("user", "stat", "mana", 7),), {"mana": 14})

    def grant(forge, order):
        if "grit" in realm.tools:
            raise ToolError("Nothing passed.")
        tool = realm.tools.add_tool(source, order.wish, how="written")
        return Forged(tool, "Grit", "🪨", proof, 3, None, When("falls", "hp", 1, "Whenever you lose hp"))

    monkeypatch.setattr(Forge, "grant", grant)
    with scripted_author(monkeypatch), making(tmp_path / "world", "clouds", large=True) as realm:
        go_on(realm)
        book = realm.master.creator.book
    counts = [len(book.designs(kind)) for kind in ("land", "creature", "villager", "treasure")]
    assert counts == [7, 10, 8, 7] and "does without" not in caplog.text
    with Realm(Options(tmp_path / "again", export(book, tmp_path / "file"), model="none")) as again:
        game = Table(again.world, again.engine.toolbox)
        assert game.use(f"{book.outline['treasures'][0]} box").success
        game.set(mana=0)
        game.set(hp=50)
        assert game.stat("mana") == 7 and again.tools.get_tool("grit").how == "written"
