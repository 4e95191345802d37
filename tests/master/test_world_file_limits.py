"""A world file, or a source beside it, that is past a limit is refused by name and line."""

import pytest

from game.engine import limits
from game.master import world_file
from game.master.genesis import read_source
from game.master.world_file import WorldFileError
from tests.yard import Yard
from ttc_lib import ToolError

LINE = "EXECUTE TOOL name='paint'\n"
TOO_MUCH = {
    "file": ("#\n" * world_file.LARGEST_FILE, "longer than its limit of 4,000,000 characters"),
    "line": (LINE + "#" * (world_file.LONGEST_LINE + 1), "line 2: it is longer than 50,000 characters"),
    "commands": (
        LINE * (world_file.MOST_COMMANDS + 1),
        "line 20001: a world file has 20,000 commands at most",
    ),
    "name": (f"CREATE TOOL name='{'a' * 65}'", "line 1: .* up to 64"),
}


@pytest.mark.parametrize(("text", "refusal"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_file_past_a_limit_is_refused(tmp_path, text, refusal):
    (path := tmp_path / "world.txt").write_text(text)
    with pytest.raises(WorldFileError, match=refusal):
        world_file.read(path)


def test_a_huge_source_is_refused_without_being_read(tmp_path):
    with (path := tmp_path / "huge.py").open("wb") as file:
        file.write(b"#" * 100_000 + b"\xff")
    with pytest.raises(ToolError, match=r"huge\.py is longer than its limit of 50,000 characters"):
        read_source(path)


def test_a_world_may_have_more_patterns_than_a_soul_can_carry(yard_parts):
    yard = Yard(*yard_parts)
    giving = "for n in range({}):\n    world.give(world.spawn(f'Cup {{n}}', 'C', 0, 0), world.find('{}'))"
    yard.decree(giving.format(limits.HELD + 1, "master"))
    assert yard.decree(f"return world.copy('cup {limits.HELD}')['name']") == f"Cup {limits.HELD}"
    refused = yard.engine.execute(yard.tool(giving.format(limits.HELD + 1, yard.ann)), {})
    assert refused.message == "Wanderer cannot carry any more: the limit is 256 things."
