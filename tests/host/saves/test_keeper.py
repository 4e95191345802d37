"""An open world and a disk that is slow or will not take more. test_full_disk.py fills a real one."""

import shutil
import threading
from contextlib import closing

import pytest

from game.engine.save_file import SaveError
from game.engine.saves import FILE, Save
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, keeper
from tests.killing import equipped_world, generous_master, wish
from tests.master.scripted_master import MODEL
from tests.playing import ROOT, hosting, until
from tests.saved_worlds import guest_of
from ttc_lib.store import NotStored


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(keeper, "SAVE_EVERY", 0.02)


def limit(database, full):
    """SQLite then fails as it does on a full disk, whenever the file would grow."""
    database.execute(f"PRAGMA max_page_count = {1 if full else 1 << 30}")


def crowd(realm):
    return [realm.engine.join(f"guest {number}") for number in range(12)]


def test_while_the_disk_hangs_play_goes_on_under_a_warning_and_all_is_saved_after(village, monkeypatch):
    monkeypatch.setattr(keeper, "SLOW_SECONDS", 0.1)
    answers = threading.Event()
    with Realm(Options(village, model="none")) as realm:
        for database in (realm._save._database, realm.tools._store._db):
            database.set_trace_callback(lambda statement: statement == "COMMIT" and answers.wait(60))
        storing = threading.Thread(target=realm.tools.add_tool, args=["def slow() -> int:\n    return 1"])
        storing.start()
        until(lambda: realm.keeper.step() or realm.keeper.paused == "the disk is not answering")
        souls = crowd(realm)  # their laws run tools that have yet to be read from the library
        realm.master.step()
        assert all(realm.world.entities[soul].place for soul in souls) and storing.is_alive()
        answers.set()
        storing.join()
        until(lambda: realm.keeper.step() or not realm.keeper.paused)
    with closing(Save(village)) as save:
        assert set(souls) <= save.load().entities.keys()


def test_tools_that_cannot_be_stored_pause_saving_too_and_no_call_goes_unlogged(village):
    with Realm(Options(village, model="none")) as realm:
        limit(realm.tools._store._db, full=True)
        with pytest.raises(NotStored):
            realm.tools.add_tool(f"def wordy() -> str:\n    return '{'a' * 9000}'")
        for _ in range(2000):
            realm.tools.log_call("counted", True)
        assert "counted" not in realm.tools.usage()
        until(lambda: realm.keeper.step() or realm.keeper.paused == "the disk is full")
        limit(realm.tools._store._db, full=False)
        until(lambda: realm.keeper.step() or not realm.keeper.paused)
        assert realm.tools.usage()["counted"].calls == 2000


def test_a_last_save_that_fails_is_reported_and_leaves_the_one_before(village):
    with pytest.raises(SaveError, match="disk is full"), Realm(Options(village, model="none")) as realm:
        realm.save().result()
        before = realm.world.digest()
        limit(realm._save._database, full=True)
        crowd(realm)
    with closing(Save(village)) as save:
        assert save.load().digest() == before
    assert backups.listed(village)


def test_a_world_is_backed_up_while_it_is_played(village, monkeypatch):
    monkeypatch.setattr(keeper, "BACK_UP_EVERY", 0.2)
    [first] = backups.listed(village)
    with Realm(Options(village, model="none")) as realm:
        soul = realm.engine.join("ann")
        until(lambda: realm.keeper.step() or backups.listed(village)[0] != first)
        assert f'"id":"{soul}"'.encode() in backups.unpack(backups.listed(village)[0].path)[FILE]


def test_a_folder_carries_no_key_setting_token_or_path_and_plays_on_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "sk-for-my-eyes-only")
    folder = equipped_world(tmp_path / "here")
    token = guest_of(folder)["token"]
    with generous_master(), hosting(folder, MODEL) as hosted:
        hosted.join(hosted.host_token)
        wish(guest := hosted.join(token), "a stone to take along")
        guest.action(slot="offer")
    assert {file.name for file in folder.iterdir()} == {*backups.FILES, backups.FOLDER}
    stored = [(folder / name).read_bytes() for name in backups.FILES]
    stored += [image for each in backups.listed(folder) for image in backups.unpack(each.path).values()]
    for private in (key, token, hosted.host_token, MODEL, "127.0.0.1", str(tmp_path), str(ROOT)):
        assert not any(private.encode() in content for content in stored), private
    moved = shutil.move(folder, tmp_path / "Tōkyō #2 (50%)")
    for kind in ("DATA", "CONFIG", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "another user"))
    with hosting(moved) as hosted:
        assert hosted.join(token).action(slot="offer")["description"] == "a stone to take along"
