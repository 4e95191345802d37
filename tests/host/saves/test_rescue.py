"""Backups, damage, copies and deletion, on the folder of a played world."""

import os
import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from game.engine.save_file import SaveError
from game.engine.saves import FILE, Save
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, rescue
from game.host.saves.backups import TOOLS
from game.host.saves.rescue import DamagedWorld
from tests.playing import wishforge
from tests.saved_worlds import released_world


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    folder = released_world(tmp_path_factory.mktemp("played"))
    with opened(folder) as realm:
        return folder, realm.world.digest()


@pytest.fixture
def folder(backed_up, tmp_path):
    return shutil.copytree(backed_up[0], tmp_path / "Old Town")


def opened(folder):
    return Realm(Options(folder, model="none"))


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def change_a_digit(folder):
    path = folder / FILE
    path.write_bytes(path.read_bytes().replace(b'"gold":18', b'"gold":78'))


DAMAGE = {
    "overwritten": lambda folder: (folder / FILE).write_bytes(b"rubbish" * 999),
    "cut short": lambda folder: os.truncate(folder / FILE, 100_000),
    "emptied": lambda folder: os.truncate(folder / FILE, 0),
    "missing": lambda folder: (folder / FILE).unlink(),
    "one digit": change_a_digit,
    "no records": lambda folder: run_sql(folder / FILE, "DELETE FROM records"),
    "tools cut short": lambda folder: os.truncate(folder / TOOLS, 50_000),
    "tools emptied": lambda folder: os.truncate(folder / TOOLS, 0),
    "tools missing": lambda folder: (folder / TOOLS).unlink(),
    "one tool missing": lambda folder: run_sql(folder / TOOLS, "DELETE FROM versions WHERE name = 'wished'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_world_is_untouched_until_its_backup_is_taken_and_then_kept_aside(
    folder, backed_up, damage
):
    DAMAGE[damage](folder)
    before = contents(folder)
    with pytest.raises(DamagedWorld, match="wishforge restore") as refusal:
        opened(folder)
    assert contents(folder) == before
    aside = rescue.restore(folder, refusal.value.backup.path)
    assert contents(aside) == {name: before[name] for name in (FILE, TOOLS) if name in before}
    with closing(Save(folder)) as save:
        assert save.load().digest() == backed_up[1]
    with opened(folder) as realm:
        assert "user['speed'] * 2" in realm.tools.get_tool("wished").source


def test_wherever_a_byte_is_changed_the_world_is_refused_or_is_the_same(folder, backed_up):
    sound, chance, refused = (folder / FILE).read_bytes(), random.Random(1), 0
    for at in [*range(16, 32), *chance.sample(range(len(sound)), 40)]:
        (folder / FILE).write_bytes(
            sound[:at] + bytes([sound[at] ^ 1 << chance.randrange(8)]) + sound[at + 1 :]
        )
        try:
            with closing(Save(folder)) as save:
                assert save.load().digest() == backed_up[1]
        except SaveError:
            refused += 1
    assert refused > 20


def test_a_backup_that_is_damaged_too_is_passed_over(folder):
    latest, earlier = backups.listed(folder)
    os.truncate(latest.path, 5000)
    assert rescue.last_good(folder) == earlier
    earlier.path.write_bytes(b"")
    change_a_digit(folder)
    before = contents(folder)
    with pytest.raises(DamagedWorld, match="no good backup"):
        opened(folder)
    with pytest.raises(SaveError, match="cannot be read"):
        rescue.restore(folder, latest.path)
    assert contents(folder) == before


def test_a_world_and_tools_that_disagree_never_become_a_backup(folder):
    run_sql(folder / TOOLS, "DELETE FROM versions WHERE name = 'wished'")
    before = backups.listed(folder)
    with pytest.raises(SaveError, match="wished is missing"):
        backups.make(folder, backups.with_tools(folder, (folder / FILE).read_bytes()))
    assert backups.listed(folder) == before


def test_the_latest_backups_are_kept_and_the_last_of_each_recent_day(folder):
    latest, lasting = backups.listed(folder)
    noon = time.time() // 86_400 * 86_400 - 43_200
    for moment in (noon - day * 86_400 - hour * 3600 for day in range(9) for hour in range(2)):
        (folder / backups.FOLDER / f"{backups.stamp(moment)}.zip").touch()
    backups.make(folder, backups.unpack(latest.path))
    kept = backups.listed(folder)
    assert kept[1:3] == [latest, lasting]
    assert [backup.made for backup in kept[3:]] == [noon - day * 86_400 for day in range(4)]


@pytest.mark.parametrize("name", [FILE, TOOLS])
@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_world_is_refused_untouched_and_is_not_called_damaged(folder, tmp_path, name, killed):
    with closing(sqlite3.connect(folder / name)) as database:
        database.execute("PRAGMA user_version = 99")
        if killed:  # that is still in the journal alone
            folder = shutil.copytree(folder, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    before = contents(folder)
    for attempt in (opened, rescue.restore):
        with pytest.raises(SaveError, match="newer Wishforge") as refusal:
            attempt(folder)
        assert not isinstance(refusal.value, DamagedWorld)
    assert contents(folder) == before


def test_an_open_world_is_refused_to_every_other_process_even_after_a_backup(folder):
    with opened(folder) as realm:
        realm.keeper.export(backups.kept(folder, "copy")).result()
        for attempt in (opened, rescue.restore, rescue.delete):
            with pytest.raises(SaveError, match="open in another"):
                attempt(folder)
        second = wishforge("simulate", "--minutes", 0, "--world", folder, check=False)
        assert second.returncode == 1 and "open in another" in second.stderr
        realm.save().result()


def test_an_export_takes_the_world_back_without_the_tools_that_came_since(folder):
    clean = backups.kept(folder, "clean")
    with opened(folder) as realm:
        realm.keeper.export(clean).result()
        realm.tools.add_tool("def later_on() -> str:\n    return ''")
        realm.engine.join("latecomer")
    assert rescue.restore(folder, clean, keep=False) is None
    with opened(folder) as realm:
        assert "later_on" not in realm.tools and "latecomer" not in realm.world.players


def test_deleting_takes_all_of_a_world_and_nothing_else(folder, tmp_path):
    rescue.restore(folder)
    shared = shutil.copytree(folder, tmp_path / "shared")
    rescue.delete(folder)
    assert not folder.exists()
    for name in ("notes.txt", "backups/photos.zip"):
        (shared / name).write_bytes(b"mine")
    rescue.delete(shared)
    assert list(contents(shared).values()) == [b"mine", b"mine"]
    with pytest.raises(SaveError, match="holds no world"):
        rescue.delete(shared)


def test_a_world_is_dated_by_its_journal_after_a_kill_and_by_its_backup_if_its_file_is_gone(folder):
    os.utime(folder / FILE, (100, 100))
    (journal := folder / f"{FILE}-wal").touch()
    assert rescue.last_played(folder) == journal.stat().st_mtime
    journal.unlink()
    (folder / FILE).unlink()
    assert rescue.last_played(folder) == backups.listed(folder)[0].made
    assert rescue.last_played(folder / "nowhere") is None
