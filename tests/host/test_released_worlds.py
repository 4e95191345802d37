"""Worlds that earlier releases saved open whole, and play on."""

import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from game.cli.simulate import live
from game.engine.saves import FILE, Save
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups, rescue
from tests.master.scripted_master import MODEL, code, scripted_master
from tests.playing import hosting, until
from tests.saved_worlds import FORMATS, guest_of, released_world


@pytest.fixture(params=FORMATS)
def folder(request, tmp_path):
    return released_world(tmp_path, request.param)


def rows(folder):
    with closing(sqlite3.connect(folder / FILE)) as database:
        found = database.execute("SELECT kind, key, record FROM records").fetchall()
    return {(kind, key): json.loads(record) for kind, key, record in found}


def test_every_record_is_read_as_it_was_saved(folder):
    stored = rows(folder)
    with closing(Save(folder)) as save:
        world = save.load()
    assert all(world.tables[name] for name in ("tiles", "timers", "memories", "requests", "players"))
    for (kind, key), record in stored.items():
        if table := world.tables.get(kind):
            assert table[key] == msgspec.json.decode(json.dumps(record), type=table.shape)
    assert sum(map(len, world.tables.values())) == len([at for at in stored if at[0] in world.tables])


def test_all_its_tools_pass_vetting_and_its_village_lives_on(folder):
    before, failures = rows(folder), []
    with Realm(Options(folder, model="none")) as realm:
        for name in realm.tools.made_at():
            for tool in realm.tools.versions(name):
                realm.tools.get_tool(name, tool.version)
        assert {key for kind, key in before if kind == "entities"} <= realm.world.entities.keys()
        realm.engine.on_outcome.append(lambda use, outcome: outcome.failed and failures.append(outcome))
        uses = realm.world.clock.uses
        live(realm, 30)
        soul = realm.world.entities[guest_of(folder)["soul"]]
        assert realm.world.clock.uses > uses + 20
        assert soul.stats["speed"] == 4 and soul.stats["gold"] >= 18 + 5, "its timers have rung"
    assert failures == []


def test_its_guest_comes_back_to_the_wished_artifact_and_the_waiting_wish(folder, monkeypatch):
    reply = code("user['gold'] += user['speed'] * 3", "")
    with scripted_master(monkeypatch, ["give gold to me"], [reply]), hosting(folder, MODEL) as hosted:
        guest = hosted.join(guest_of(folder)["token"])
        assert guest.soul == guest_of(folder)["soul"]
        assert guest.perform(guest.action(toolName="wished"))["success"]
        until(lambda: guest.stats["gold"] > 18)
        offer = guest.action(slot="offer", description="a second stone that pays me")
        assert guest.perform(offer, {"choice": "take it"})["success"]
        until(lambda: offer not in guest.actions)
        assert guest.perform(guest.action(description=offer["description"]))["success"]


def test_it_is_kept_as_it_was_for_as_long_as_the_world_is(tmp_path):
    folder = released_world(tmp_path)
    before = rows(folder)
    for _ in range(backups.LATEST_KEPT + 1):
        with Realm(Options(folder, model="none")):
            pass
    [lasting] = [backup for backup in backups.listed(folder) if backup.lasting]
    shutil.copy(lasting.path, tmp_path / "older.zip")
    rescue.restore(tmp_path / "elsewhere", tmp_path / "older.zip")
    assert rows(tmp_path / "elsewhere") == before


def test_every_shipped_upgrade_runs_in_it_and_none_runs_twice(folder, caplog):
    with Realm(Options(folder, model="none")) as realm:
        upgraded = realm.world.digest(), realm.world.clock.uses
    with Realm(Options(folder, model="none")) as realm:
        assert (realm.world.digest(), realm.world.clock.uses) == upgraded
    assert "upgrade" not in caplog.text


def test_its_trade_and_its_animals_get_the_present_tools(folder):
    with Realm(Options(folder, model="none")) as realm:
        world, engine = realm.world, realm.engine
        soul = engine.join("one")
        engine.join("other")
        [sheep] = world.named("Sheep")
        realm.tools.add_tool("def nick(target: Entity) -> str:\n    target['hp'] -= 4\n    return ''")
        assert engine.execute("nick", {"target": sheep.id}).success
        engine.advance(world.clock.time + 10)
        [trade] = [each.binding for each in world.held(soul) if each.name == "Trade"]
        assert "🪨 4 ore" not in trade.choices["give"] and "💎 1 gem" in trade.choices["ask_for"]
        assert world.entities[sheep.id].stats["hp"] == sheep.stats["hp"]
