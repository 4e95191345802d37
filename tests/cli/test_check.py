import json

from game.cli import main


def test_check_lists_the_commands_as_json(tmp_path, capsys):
    (path := tmp_path / "w.txt").write_text("\nEXECUTE TOOL name='hail' args='{\"times\": 2}'")
    assert main(["check", str(path), "--json"]) == 0
    [command] = json.loads(capsys.readouterr().out)
    assert (command["line"], command["command"], command["args"]) == (2, "EXECUTE", {"times": 2})


def test_check_with_run_finds_what_only_making_the_world_can(tmp_path, capsys):
    (path := tmp_path / "w.txt").write_text("CREATE TOOL name='fly'")
    assert main(["check", str(path)]) == 0
    assert main(["check", str(path), "--run"]) == 1
    assert "w.txt, line 1: there is no source for fly" in capsys.readouterr().err
