import sqlite3
from contextlib import closing

import pytest

from game.engine import formats
from game.engine.saves import FILE, Save
from tests.saved_worlds import FORMATS, released_world, shapes


def format_of(folder):
    with closing(sqlite3.connect(folder / FILE)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_no_stored_record_changes_without_a_new_format():
    assert shapes.present() == shapes.recorded(formats.FORMAT), (
        "See 'Changing the format' in docs/architecture.md."
    )


@pytest.mark.parametrize("version", range(1, formats.FORMAT))
def test_each_older_format_has_a_played_world_and_a_migration_that_is_enough(version):
    assert version in FORMATS
    if formats.MIGRATIONS[version] is formats.only_additions:
        assert list(shapes.more_than_additions(shapes.recorded(version), shapes.recorded(version + 1))) == []


@pytest.mark.parametrize(
    ("name", "shape", "finding"),
    [
        ("Entity.kept", None, "is gone"),
        ("Entity.kind", {"forms": ["'soul'"]}, "has another type"),
        ("Binding.range", {"forms": ["Float"], "default": 8.0}, "has another default"),
        ("Entity.age", {"forms": ["Int"]}, "has no default"),
    ],
)
def test_a_change_that_older_records_would_not_survive_is_found(name, shape, finding):
    changed = {key: value for key, value in (shapes.recorded(1) | {name: shape}).items() if value}
    assert list(shapes.more_than_additions(shapes.recorded(1), changed)) == [f"{name} {finding}"]


def test_migrations_run_in_turn_and_reach_the_disk_with_the_first_write(tmp_path, monkeypatch):
    def rename(records):
        records["entities", "master"]["name"] = "Keeper"
        return {at: record for at, record in records.items() if at[0] != "chronicle"}

    monkeypatch.setitem(formats.MIGRATIONS, formats.FORMAT, rename)
    monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
    folder = released_world(tmp_path)
    with closing(Save(folder)) as save:
        save.load()
    assert format_of(folder) == 1
    with closing(Save(folder)) as save:
        save.write(save.load()).result()
    assert format_of(folder) == formats.FORMAT
    with closing(Save(folder)) as save:
        world = save.load()
    assert (world.entities["master"].name, len(world.chronicle), len(world.entities)) == ("Keeper", 0, 528)
