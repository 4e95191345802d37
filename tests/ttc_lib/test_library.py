import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ttc_lib import HostApi, ToolError, ToolManager, UnknownTool, store

TIMES = "def times(n: int, by: Annotated[int, 1, 9] = {}) -> int:\n    return n * by"


def edit(tools, statement, *values):
    with closing(sqlite3.connect(tools.folder / "tools.sqlite")) as db, db:
        db.execute(statement, values)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("'hi'", "hi"),
        ("4", "4"),
        ("None", "null"),
        ("{'é': (1, True)}", '{"é": [1, true]}'),
        ("{2, 1}", "[1, 2]"),
    ],
)
def test_results_are_text(tools, value, text):
    tools.add_tool(f"def give():\n    return {value}")
    assert tools.execute_tool("give") == text


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({}, "n is missing"),
        ({"n": "3"}, "not of type 'integer'"),
        ({"n": True}, "not of type 'integer'"),
        ({"n": 1, "by": 10}, "maximum of 9"),
        ({"n": 1, "extra": 1}, "no argument 'extra'"),
        ([1], "must be an object"),
    ],
)
def test_arguments_are_checked(tools, arguments, problem):
    tools.add_tool(TIMES.format(2))
    with pytest.raises(ToolError, match=rf"{problem}.*times\(n: integer, by\?: integer\)"):
        tools.execute_tool("times", arguments)


def test_a_whole_float_is_an_integer_and_none_is_the_default(tools):
    tools.add_tool(TIMES.format(2))
    assert tools.execute_tool("times", {"n": 3.0, "by": None}) == "6"


def test_a_given_schema_tightens_the_signature_and_survives_a_restart(tools):
    tools.add_tool(TIMES.format(2), parameters={"properties": {"n": {"minimum": 0}}})
    with ToolManager(tools.folder) as again, pytest.raises(ToolError, match="minimum of 0"):
        again.execute_tool("times", {"n": -1})


@pytest.mark.parametrize("entry", [{"$ref": "#/x"}, {"pattern": "a+"}, {"type": "whole"}, True])
def test_a_schema_that_cannot_be_checked_safely_is_refused(tools, entry):
    with pytest.raises(ToolError, match="schema"):
        tools.add_tool(TIMES.format(2), parameters={"properties": {"n": entry}})


def test_an_unknown_name_gets_suggestions(tools):
    tools.add_tool(TIMES.format(2))
    with pytest.raises(UnknownTool, match="Did you mean times"):
        tools.execute_tool("time", {})


def test_versions_stay_and_can_be_restored(tools):
    assert [tools.add_tool(TIMES.format(by)).version for by in (2, 2, 3)] == [1, 1, 2]
    assert tools.execute_tool("times", {"n": 1}) == "3"
    assert tools.get_tool("times", 1).source == TIMES.format(2)
    assert tools.restore_tool("times", 1).version == 3
    with ToolManager(tools.folder) as again:
        assert again.execute_tool("times", {"n": 1}) == "2"
        assert len(again.versions("times")) == 3
        with pytest.raises(ToolError, match="no version 9"):
            again.get_tool("times", 9)


def test_tools_are_listed_by_tag_and_deleted(tools):
    tools.add_tool("def b(): return 1", tags=["x", "y"])
    tools.add_tool("def a(): return 1", tags="x")
    assert [tool.name for tool in tools.list_tools(["x"])] == ["a", "b"]
    assert [tool.name for tool in tools.list_tools(["x", "y"])] == ["b"]
    tools.delete_tool("b")
    assert [tool.name for tool in tools.get_available_tools("b")] == ["tool_creation", "a"]
    with pytest.raises(UnknownTool):
        tools.get_tool("b", 1)


def test_tool_creation_is_first_whatever_happens_to_the_store(tools):
    with pytest.raises(ToolError, match="built in"):
        tools.delete_tool("tool_creation")
    edit(tools, "DELETE FROM versions")
    assert [tool.name for tool in tools.get_available_tools("anything")] == ["tool_creation"]


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("source", "import os\ndef times(n): return os.name"),
        ("parameters", '{"properties": {"n": {"$ref": "x"}}}'),
    ],
)
def test_a_stored_tool_is_vetted_again_and_never_offered_if_it_fails(tools, column, value):
    tools.add_tool(TIMES.format(2))
    edit(tools, f"UPDATE versions SET {column} = ?", value)
    with ToolManager(tools.folder, embedder=None) as again:
        assert len(again.get_available_tools("times")) == 1
        with pytest.raises(ToolError, match="does not pass vetting"):
            again.execute_tool("times", {"n": 1})


def test_a_newer_format_is_refused_untouched(tools):
    tools.close()
    edit(tools, "PRAGMA user_version = 99")
    before = (tools.folder / "tools.sqlite").read_bytes()
    with pytest.raises(ToolError, match="newer release"):
        ToolManager(tools.folder)
    assert [file.read_bytes() for file in tools.folder.iterdir()] == [before]


def test_a_file_that_is_no_library_is_refused_untouched(tmp_path):
    (tmp_path / "tools.sqlite").write_text("a shopping list" * 20)
    with pytest.raises(ToolError, match="not a database"):
        ToolManager(tmp_path)
    assert (tmp_path / "tools.sqlite").read_text() == "a shopping list" * 20


def test_a_closed_library_says_so(tools):
    tools.add_tool(TIMES.format(2))
    tools.close()
    for use in (
        lambda: tools.execute_tool("times", {"n": 1}),
        lambda: tools.search("x"),
        lambda: tools.vet(TIMES.format(2)),
    ):
        with pytest.raises(ToolError, match="closed"):
            use()


def test_every_call_is_logged_with_its_outcome(tools):
    tools.add_tool("def inverse(n: int): return 1 / n")
    tools.execute_tool("inverse", {"n": 2}, context="half")
    with pytest.raises(ToolError):
        tools.execute_tool("inverse", {"n": 0}, context="nothing")
    failed, worked = tools.recent_calls()
    assert (worked.ok, worked.context, failed.ok) == (True, "half", False)
    assert "ZeroDivisionError" in failed.error
    assert tools.served_requests() == {"inverse": ["half"]}


def test_the_log_is_bounded_and_its_totals_are_not(tools):
    for number in range(store.CALLS_KEPT + 50):
        tools.log_call("busy", number % 2 == 0, f"request {number} " + "x" * 1000)
    assert tools.usage() == {"busy": (store.CALLS_KEPT + 50, store.CALLS_KEPT // 2 + 25)}
    assert len(tools.recent_calls(limit=10**6)) == store.CALLS_KEPT
    assert [len(text) for text in tools.served_requests()["busy"]] == [500] * store.REQUESTS_KEPT


def test_a_call_does_not_wait_for_a_locked_database(tools):
    tools.add_tool(TIMES.format(2))
    with closing(sqlite3.connect(tools.folder / "tools.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert tools.execute_tool("times", {"n": 2}) == "4"
    assert tools.usage()["times"].calls == 1


def test_calls_on_several_threads_run_side_by_side(tmp_path):
    barrier = threading.Barrier(3, timeout=20)
    with ToolManager(tmp_path, api=HostApi({"meet": lambda: barrier.wait()})) as tools:
        tools.add_tool("def echo(n: int):\n    meet()\n    return n")
        with ThreadPoolExecutor(3) as pool:
            results = list(pool.map(lambda n: tools.execute_tool("echo", {"n": n}), range(9)))
    assert results == list("012345678")


def test_a_failing_host_function_fails_the_call_unless_the_tool_catches_it(tmp_path):
    with ToolManager(tmp_path, api=HostApi({"price": lambda item: {"tea": 3}[item]})) as tools:
        tools.add_tool("def strict(item: str): return price(item=item)")
        tools.add_tool("def lenient():\n    try: return price('gold')\n    except Exception: return 0")
        assert (tools.execute_tool("strict", {"item": "tea"}), tools.execute_tool("lenient")) == ("3", "0")
        with pytest.raises(ToolError, match="price failed: KeyError"):
            tools.execute_tool("strict", {"item": "gold"})


def test_a_search_notices_what_another_manager_has_changed(tools):
    tools.add_tool(TIMES.format(2))
    tools.get_available_tools("times")
    with ToolManager(tools.folder) as other:
        other.add_tool(TIMES.format(5))
        other.add_tool("def fresh(): return 1")
    assert [tool.version for tool in tools.get_available_tools("times")[1:]] == [2, 1]


def test_summaries_give_the_labels_of_each_latest_version_by_name(tools):
    assert tools.summaries() == []
    tools.add_tool("def zap() -> int:\n    return 1", "Old", tags=["old"])
    tools.add_tool("def zap() -> int:\n    return 2", '["é"] \\ 🪄\n', tags=["a", '"b"'], how="written")
    tools.add_tool("def arc() -> int:\n    return 1", "7")
    made = tools.made_at()
    assert tools.summaries() == [
        (t.name, t.version, t.description, t.tags, t.how, pytest.approx(made[t.name], abs=1e-3))
        for t in tools.list_tools()
    ]


def test_a_tool_is_listed_by_the_tags_of_its_latest_version_alone(tools):
    tools.add_tool("def zap() -> int:\n    return 1", tags=["old", "é"])
    tools.add_tool("def zap() -> int:\n    return 2", tags=["new", "é", "7"])
    found = [len(tools.list_tools(tags)) for tags in (["old"], ["new", "old"], ["ne"], ["é", "new", "7"])]
    assert found == [0, 0, 0, 1]
