import pytest

from ttc_lib import ToolError, ToolManager

DOUBLE = "def double(n: int) -> int:\n    return n * 2"


@pytest.fixture
def exported(tools, script, tmp_path):
    script([DOUBLE])
    tools.create_tool("double", "Twice a number,\nin é", examples=[({"n": 2}, 4)], tags=["sums"])
    (path,) = tools.export_tools(tmp_path / "out")
    return path


def test_a_tool_survives_export_and_import(tools, exported, tmp_path):
    with ToolManager(tmp_path / "other") as other:
        (copy,) = other.import_tools(exported.parent)
        assert other.execute_tool("double", {"n": 5}) == "10"
    kept = ("source", "description", "parameters", "tags", "examples")
    assert [getattr(copy, key) for key in kept] == [getattr(tools.get_tool("double"), key) for key in kept]
    assert copy.how == "imported"


def test_any_python_file_can_be_imported(tools, tmp_path):
    (tmp_path / "mine.py").write_text('def hail() -> str:\n    """Greet."""\n    return "hail"')
    assert tools.import_tools(tmp_path / "mine.py")[0].description == "Greet."


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("n * 2", "n * 3", "must return 4"),
        ("def double", "import os\ndef double", "cannot import os"),
        ('"format": 1', '"format": 2', "newer release"),
        ('"name": "double"', '"name": "../double"', "cannot name a tool"),
        ('{"format"', "{format", "Nothing was imported"),
    ],
)
def test_one_bad_file_stops_the_whole_import(exported, tmp_path, old, new, reason):
    exported.write_text(exported.read_text().replace(old, new))
    (exported.parent / "a_good_one.py").write_text("def good(): return 1")
    with ToolManager(tmp_path / "other") as other:
        with pytest.raises(ToolError, match=reason):
            other.import_tools(exported.parent)
        assert other.list_tools() == []
