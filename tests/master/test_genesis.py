import json

import pytest

from game.engine.admission import usable
from game.host.options import Options
from game.host.realm import Realm
from game.master.world_file import WorldFileError
from game.server.views import action_view


def execute(tool, **args):
    return f"EXECUTE TOOL name='{tool}' args='{json.dumps(args)}'\n"


TOOLS = "create_location link_exit create_soul create_artifact give_artifact_to_soul move_soul"
ROOMS = "".join(
    [
        *(f"CREATE TOOL name='{name}'\n" for name in [*TOOLS.split(), "describe_location", "look_around"]),
        execute("create_location", name="Mill  Yard", description="Flour everywhere."),
        execute("create_location", name="Loft", description="Sacks and mice."),
        execute("create_location", name="Cellar", description="Damp."),
        execute("link_exit", fromLocationId="mill_yard", direction="North", toLocationId="loft"),
        execute("link_exit", fromLocationId="loft", direction="down", toLocationId="cellar"),
        execute("create_soul", name="The Miller", locationId="loft"),
        execute("create_artifact", name="Clogs", description="For walking.", linkedToolName="move_soul"),
        execute("create_artifact", name="Lens", description="For looking.", linkedToolName="look_around"),
        execute("create_artifact", name="Specs", description="His own.", linkedToolName="look_around"),
        execute("give_artifact_to_soul", soulId="The Miller", artifactId="specs"),
    ]
)


def make(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    return Realm(Options(tmp_path / "world", path, seed=1, model="none"))


def test_a_file_of_rooms_lets_a_player_go_from_room_to_room_and_look_around(tmp_path):
    with make(tmp_path, ROOMS) as realm:
        engine, me = realm.engine, realm.engine.join("me")

        def actions():
            return {
                each.name: action_view(engine, each) for each in usable(realm.world, realm.world.entities[me])
            }

        def use(name, **args):
            return engine.use(me, actions()[name].artifact_id, args)

        assert list(actions()) == ["Boots", "Map", "Clogs", "Lens"]
        assert actions()["Clogs"].parameters["properties"]["targetLocationId"]["enum"] == ["loft"]
        assert not use("Clogs", targetLocationId="cellar").success
        assert use("Clogs", targetLocationId="loft").success
        assert (
            use("Lens").message == "Loft. Sacks and mice. Here: Wanderer, The Miller. Exits: down to Cellar."
        )
        use("Map", tile=[5, -4])  # the doorway
        engine.advance(5)
        assert realm.world.entities[me].place == "cellar"
        assert not use("Clogs", targetLocationId="cellar").success


def test_a_source_beside_the_file_wins_over_a_ready_made_one(tmp_path):
    (tmp_path / "tools").mkdir()
    source = "def create_location(world: World, name: str):\n    world.make_place(name + ' Isle', 'floor')"
    (tmp_path / "tools" / "create_location.py").write_text(source)
    with make(
        tmp_path, "CREATE TOOL name='create_location'\n" + execute("create_location", name="Far")
    ) as realm:
        assert list(realm.world.places) == ["far_isle"]


def test_a_line_that_describes_a_ready_made_tool_differently_is_told_so(tmp_path, caplog):
    with make(tmp_path, ROOMS + "CREATE TOOL name='walk' description='Fly.'"):
        assert "line 19: walk is ready-made, and differs" in caplog.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("CREATE TOOL name='fly' description='Fly.'", "no source for fly. Put it in tools/fly.py"),
        (execute("paint"), "before any CREATE TOOL line"),
        (execute("create_soul", name="Cat", locationId="roof"), "no place 'roof'"),
        (execute("create_soul", name="Cat"), "also needs locationId"),
    ],
)
def test_a_mistake_names_its_line_and_leaves_no_world(tmp_path, line, cause):
    with pytest.raises(WorldFileError, match=r"mine\.txt, line 19: ") as caught:
        make(tmp_path, ROOMS + line)
    assert cause in str(caught.value)
    assert not (tmp_path / "world").exists()


def test_a_file_that_makes_no_place_is_refused(tmp_path):
    with pytest.raises(WorldFileError, match="makes no place"):
        make(tmp_path, "# nothing yet")
