import json

from game.cli import main


def test_tools_lists_a_worlds_library(village, capsys):
    assert main(["tools", "--world", str(village), "--json"]) == 0
    listed = {tool["name"]: tool for tool in json.loads(capsys.readouterr().out)}
    assert listed["gather"]["tags"] == ["life"]


def test_a_users_own_source_is_tried_on_the_proving_ground_and_not_kept(village, tmp_path, capsys):
    source = "def tax(world: World, user: Entity, target: Entity):\n    target['gold'] -= 3"
    (path := tmp_path / "tax.py").write_text(source)
    assert main(["tools", str(path), "--world", str(village)]) == 0
    assert "The target loses 3 gold" in capsys.readouterr().out
    assert main(["tools", "tax", "--world", str(village)]) == 1


def test_a_source_that_fails_is_reported_with_its_line(village, tmp_path, capsys):
    (path := tmp_path / "tax.py").write_text("def tax(world: World, user: Entity):\n    user['tin'] -= 3")
    assert main(["tools", str(path), "--world", str(village)]) == 1
    assert "line 2" in capsys.readouterr().out


def test_the_terminal_shows_what_the_codex_knows(village, capsys):
    assert main(["tools", "--find", "GATHER", "--world", str(village), "--json"]) == 0
    found = {tool["name"]: tool for tool in json.loads(capsys.readouterr().out)}
    assert "walk" not in found and (found["gather"]["version"], found["gather"]["wisher"]) == (1, "")
    main(["tools", "gather", "--world", str(village)])
    assert "Versions: 1 (ready-made)" in capsys.readouterr().out
