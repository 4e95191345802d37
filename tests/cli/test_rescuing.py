import io
import shlex

import pytest

from game.cli import main
from game.engine.saves import FILE
from game.host.saves import backups


@pytest.fixture
def run(monkeypatch, capsys):
    def answering(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(list(map(str, arguments))), "".join(capsys.readouterr())

    return answering


def test_a_damaged_world_names_the_command_that_mends_it(village, run):
    (village / FILE).write_bytes(b"rubbish" * 999)
    simulate = "simulate", "--minutes", 0, "--world", village, "--model", "none"
    status, said = run("", *simulate)
    assert status == 1 and backups.listed(village)[0].when in said
    mend = shlex.split(said.partition("run: wishforge ")[2])
    assert run("n\n", *mend)[0] == run("", *simulate)[0] == 1
    status, said = run("y\n", *mend)
    assert status == 0 and "set-aside" in said
    assert run("", *simulate)[0] == 0


def test_an_earlier_backup_can_be_chosen_from_the_list(village, run):
    listed = run("", "restore", "--world", village, "--list")[1].splitlines()
    assert run("", "restore", "--world", village, "--yes", "--backup", listed[-1].split("  ")[1])[0] == 0
    status, said = run("", "restore", "--world", village, "--yes", "--backup", village / FILE)
    assert status == 1 and "cannot be read" in said


def test_deleting_asks_first_and_silence_is_no(village, run):
    for typed in ("", "\n", "no\n"):
        status, said = run(typed, "delete", "--world", village)
        assert status == 1 and "cannot be undone" in said and (village / FILE).exists()
    assert run("yes\n", "delete", "--world", village)[0] == 0
    assert not village.exists()
