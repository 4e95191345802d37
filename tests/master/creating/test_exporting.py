import json

import pytest

from game.cli import main
from game.host import models
from game.host.options import Options
from game.host.realm import Realm
from game.master.creating.exporting import export
from game.master.world_file import WorldFileError
from tests.master.creating.scripted_author import MODEL, scripted_author


def picture(realm):
    world = realm.world
    things = [
        (each.name, each.place, each.x, each.y, each.look, each.binding and each.binding.tool, each.nature)
        for each in world.entities.values()
        if not world.bearer(each).player
    ]
    land = [realm.engine.land.chunk(next(iter(world.places)), cx, 5) for cx in range(-6, 6)]
    own = (tool for tool in realm.tools.list_tools() if tool.how != "ready-made")
    tools = {tool.name: (tool.how, tool.source, tool.description.replace("’", "'")) for tool in own}
    return sorted(things, key=repr), dict(world.terrains), dict(world.places), dict(world.tiles), land, tools


def test_the_file_makes_the_same_world_with_no_model_and_keeps_its_labels(made, made_once, tmp_path, capsys):
    file = made_once / "file" / "world.txt"
    assert main(["check", str(file)]) == 0 and "well formed" in capsys.readouterr().out
    with Realm(Options(tmp_path / "again", file, model="none")) as again:
        for part, expected in zip(picture(again), picture(made), strict=True):
            assert part == expected
        assert sum(tool.how in ("written", "reused") for tool in again.tools.list_tools()) == 9


def test_an_earlier_file_is_never_overwritten(made, tmp_path):
    (tmp_path / "world.txt").write_text("mine")
    with pytest.raises(WorldFileError, match="is taken"):
        export(made.master.creator.book, tmp_path)
    assert (tmp_path / "world.txt").read_text() == "mine"


def test_make_exports_a_finished_world_with_no_model(made_once, tmp_path, capsys):
    asked = ["make", "--world", str(made_once / "world"), "--model", "none", "--out", str(tmp_path), "--json"]
    assert main(asked) == 0
    assert json.loads(capsys.readouterr().out)["tools"]["written"] >= 5
    assert (tmp_path / "world.txt").read_bytes() == (made_once / "file" / "world.txt").read_bytes()


def test_make_stops_when_the_budget_is_spent(tmp_path, monkeypatch, capsys):
    models.prefer(models.Preferences(budget=0))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-paid")
    with scripted_author(monkeypatch) as paid:
        assert main(["make", "--theme", "clouds", "--world", str(tmp_path / "new"), "--model", MODEL]) == 1
    assert "budget of 0 tokens" in capsys.readouterr().err and paid.requests == []


@pytest.mark.parametrize(
    ("theme", "cause"), [("clouds", "needs a model"), ("?!", "few words"), ("a" * 121, "120")]
)
def test_make_says_what_it_lacks(tmp_path, capsys, theme, cause):
    assert main(["make", "--theme", theme, "--world", str(tmp_path / "new"), "--model", "none"]) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / "new").exists() == (theme == "clouds")
