import threading

from game.host.options import Options
from game.host.realm import Realm
from game.host.saves import backups
from game.host.saves.sweeping import Sweep, may_sweep
from tests.saved_worlds import guest_of, released_world


def test_only_wished_tools_that_nothing_names_are_swept_and_the_library_stops_growing(tmp_path):
    folder, sizes = released_world(tmp_path), []
    with Realm(Options(folder, model="none")) as realm:

        def wished(name, body="return ''"):
            realm.tools.add_tool(f"def {name}(world: World) -> str:\n    {body}", tags=["wished"])

        assert not may_sweep(realm), "a wish is waiting"
        realm.master.wishes.cancel(guest_of(folder)["soul"])
        assert may_sweep(realm)
        ready_made = set(realm.tools.made_at())
        wished("inner")
        wished("outer", "return world.run('inner')")
        wished("caller", "world.later(99, 'outer')\n    return ''")
        assert realm.engine.execute("caller", {}).success
        for visit in range(6):
            for number in range(8):
                wished(f"whim_{visit}_{number}", f"return '{'ha' * 900}'")
            sweep = Sweep(realm, set(realm.tools.made_at()) - ready_made, 1)
            realm.keeper.forget_tools(sweep.unneeded()).result()
            realm.keeper.export(tmp_path / "now.zip").result()
            sizes.append(len(backups.unpack(tmp_path / "now.zip")[backups.TOOLS]))
        assert set(realm.tools.made_at()) == ready_made | {"inner", "outer", "whim_5_7"}
    assert max(sizes[3:]) <= max(sizes[:3])


def test_nothing_can_be_bound_to_a_tool_while_its_deletion_waits_for_the_disk(village, monkeypatch):
    disk = threading.Event()
    with Realm(Options(village, model="none")) as realm:
        realm.tools.add_tool("def whim() -> str:\n    return ''")
        realm.tools.add_tool("def bind(world: World) -> str:\n    world.later(99, 'whim')\n    return ''")
        delete = realm.tools.delete_tool
        monkeypatch.setattr(realm.tools, "delete_tool", lambda name: disk.wait(30) and delete(name))
        realm.keeper.forget_tools(["whim"])
        bound = realm.engine.execute("bind", {})
        disk.set()
    assert not bound.success and "whim" in bound.message
    with Realm(Options(village, model="none")) as realm:
        assert "whim" not in realm.tools


def test_a_sweep_reads_the_library_on_a_worker_and_heeds_what_happens_meanwhile(village, monkeypatch):
    with Realm(Options(village, model="none")) as realm:
        tools, readers = realm.tools, []
        for name in ("whim", "fancy"):
            tools.add_tool(f"def {name}() -> str:\n    return ''")
        tools.add_tool("def bind(world: World, tool: str) -> str:\n    world.later(99, tool)\n    return ''")
        read = tools.list_tools
        monkeypatch.setattr(tools, "list_tools", lambda *a: readers.append(threading.get_ident()) or read(*a))
        sweep = Sweep(realm, {"whim", "fancy"}, 0)
        assert sweep.unneeded() == ["whim", "fancy"]
        assert readers and threading.get_ident() not in readers
        assert realm.engine.execute("bind", {"tool": "whim"}).success
        assert sweep.unneeded() == ["fancy"]
        tools.add_tool("def caller(world: World) -> str:\n    return world.run('fancy')")
        assert sweep.unneeded() is None
