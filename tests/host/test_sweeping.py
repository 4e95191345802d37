from game.host import backups
from game.host.options import Options
from game.host.realm import Realm
from game.host.sweeping import sweep_tools
from tests.saved_worlds import guest_of, released_world


def test_only_wished_tools_that_nothing_names_are_swept_and_the_library_stops_growing(tmp_path):
    folder, sizes = released_world(tmp_path), []
    with Realm(Options(folder, model="none")) as realm:

        def wished(name, body="return ''"):
            realm.tools.add_tool(f"def {name}(world: World) -> str:\n    {body}", tags=["wished"])

        assert sweep_tools(realm, keep=0) is None, "a wish is waiting"
        realm.master.wishes.cancel(guest_of(folder)["soul"])
        ready_made = set(realm.tools.made_at())
        wished("inner")
        wished("outer", "return world.run('inner')")
        wished("caller", "world.later(99, 'outer')\n    return ''")
        assert realm.engine.execute("caller", {}).success
        for visit in range(6):
            for number in range(8):
                wished(f"whim_{visit}_{number}", f"return '{'ha' * 900}'")
            sweep_tools(realm, keep=1).result()
            realm.keeper.export(tmp_path / "now.zip").result()
            sizes.append(len(backups.unpack(tmp_path / "now.zip")[backups.TOOLS]))
        assert set(realm.tools.made_at()) == ready_made | {"inner", "outer", "whim_5_7"}
    assert max(sizes[3:]) <= max(sizes[:3])
