"""The window, when a saved world is damaged, is to be deleted, or cannot be saved."""

import shutil
import sqlite3

import pytest

from game.client.scenes.play import Play
from game.client.sheets import rescuing
from game.engine.saves import FILE, Save
from game.host import paths
from game.host.options import Options
from game.host.saves import backups


@pytest.fixture
def saved(village):
    return shutil.copytree(village, paths.worlds() / "Old Town")


@pytest.fixture
def window(open_window):
    return lambda: open_window(Options(model="none", port=0))


def test_the_backup_of_a_damaged_world_is_offered_and_nothing_changes_until_it_is_taken(saved, window):
    (saved / FILE).write_bytes(rubbish := b"rubbish" * 999)
    player = window()
    player.tap("option/Continue", "option/Leave it as it is")
    assert (saved / FILE).read_bytes() == rubbish
    player.tap("option/Continue", "option/Go back to the backup")
    player.until(lambda: isinstance(player.shell.scene, Play), seconds=60)
    assert [file.read_bytes() for file in saved.glob(f"{backups.FOLDER}/set-aside-*/{FILE}")] == [rubbish]


def test_a_world_is_deleted_only_after_a_second_question(saved, window, monkeypatch):
    player, asking = window(), ("option/Saved worlds", "option/Delete a world…", "option/Old Town")
    player.tap(*asking, "option/Keep it")
    assert (saved / FILE).exists()
    monkeypatch.setattr(rescuing, "READING_SECONDS", 60)
    player.tap(*asking, "option/Delete it for good")
    assert player.sheet.title == "Delete Old Town?", "a double tap is no answer"
    monkeypatch.setattr(rescuing, "READING_SECONDS", 0)
    player.tap("option/Delete it for good")
    player.until(lambda: "option/New world" in player.zones and "option/Continue" not in player.zones)
    assert not saved.exists()


def test_a_warning_stands_on_screen_for_as_long_as_saving_is_paused(saved, window, monkeypatch):
    def full(save):
        raise sqlite3.OperationalError("database or disk is full")

    def warning():
        return [name for name in player.zones if name.endswith("saving")]

    player = window().enter()
    assert not warning()
    with monkeypatch.context() as patch:
        patch.setattr(Save, "_commit", full)
        player.until(warning)
        player.tap(*warning())
        assert "Make room" in player.sheet.note
        player.tap("option/Play on")
    player.until(lambda: not warning())
