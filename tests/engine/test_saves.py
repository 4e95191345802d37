import sqlite3
from contextlib import closing

import pytest

from game.engine.engine import Engine
from game.engine.save_file import SaveError
from game.engine.saves import FILE, Save


def test_a_saved_world_goes_on_just_as_the_running_one_does(yard, tmp_path):
    with closing(Save(tmp_path)) as save:
        save.write(yard.world, whole=True)
        yard.engine.on_commit.append(save.notice)
        gift = yard.tool("user['gold'] += 1")
        yard.use(f"world.later(3, '{gift}')\nworld.boost(user, 'speed', 2, 2)\nworld.set_tile(5, 5, 'wall')")
        yard.use("world.remove(target)\nworld.walk_to(user, -9, 3, 'speed')", yard.villager)
        yard.wait(0.5)
        save.write(yard.world).result()
    with closing(Save(tmp_path)) as save:
        loaded = save.load()
    assert loaded.digest() == yard.world.digest()
    Engine(loaded, yard.engine.toolbox).advance(10)
    yard.engine.advance(10)
    soul = loaded.entities[yard.ann]
    assert (soul.x, soul.y, soul.stats["gold"], soul.stats["speed"]) == (-9, 3, 11, 4)
    assert soul.stats == yard[yard.ann].stats


def test_a_world_is_opened_by_one_at_a_time(tmp_path):
    with closing(Save(tmp_path)), pytest.raises(SaveError, match="open in another"):
        Save(tmp_path)
    Save(tmp_path).close()


def test_a_newer_or_damaged_save_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    for content, why in (((tmp_path / FILE).read_bytes(), "newer"), (b"rubbish" * 999, "cannot be read")):
        (tmp_path / FILE).write_bytes(content)
        with pytest.raises(SaveError, match=why):
            Save(tmp_path)
        assert (tmp_path / FILE).read_bytes() == content


@pytest.mark.parametrize("stats", [{"gold": float("nan")}, {"motto": "\ud800"}])
def test_a_record_that_would_not_load_pauses_saving_until_it_is_put_right(yard, tmp_path, stats):
    with closing(Save(tmp_path)) as save:
        yard.engine.on_commit.append(save.notice)
        save.write(yard.world, whole=True).result()
        sound = yard.world.digest()
        with yard.engine.upkeep():
            yard.world.update(yard.ann, stats=stats)
            yard.world.update(yard.bob, name="Robert")
        assert yard.ann in str(save.write(yard.world).exception()) and save.load().digest() == sound
        with yard.engine.upkeep():
            yard.world.update(yard.ann, stats={})
        save.write(yard.world, insist=True).result()
        assert save.load().entities[yard.bob].name == "Robert" and not save.trouble
