from functools import partial

import pytest

from tests.scripted_model import CutOff
from tests.ttc_lib.making.replies import code
from ttc_lib import ToolError
from ttc_lib.making.cases import agrees

square = partial(code, heading="square(n: int) -> int")


def cases(**results):
    asserts = "".join(f"assert square({name[1:]}) == {result}\n" for name, result in results.items())
    return f"```python\n{asserts}```"


def test_with_no_examples_the_model_writes_cases_without_seeing_the_code(tools, script):
    server = script([square("n + n"), cases(_2=4, _3=9), square("n * n")])
    tool = tools.create_tool("square", "Square a number")
    assert (tool.checked_by, tool.examples) == ("the model's cases", (({"n": 2}, 4), ({"n": 3}, 9)))
    assert tools.execute_tool("square", {"n": 5}) == "25"
    assert "n + n" not in str(server.requests[1])
    assert "9" not in str(server.requests[2]["messages"]), "nor does the writer see the cases"


def test_attempts_that_agree_outvote_a_wrong_case_which_is_not_kept(tools, script):
    script([square("n + n"), cases(_2=4, _3=9, _4=15), square("n * n"), square("n**2")])
    tool = tools.create_tool("square", "Square a number", attempts=3)
    assert (tool.source, len(tool.examples)) == ("def square(n: int) -> int:\n    return n * n", 2)
    assert tool.checked_by == "half of the model's cases, and a vote"


@pytest.mark.parametrize(
    "replies",
    [
        [square("n * n"), cases(_2=4, _3=9, _4=15), square("n"), square("n")],
        [square("n + n"), cases(_2=4, _3=9, _4=16), square("n + n"), square("2 * n")],
        [square("n // 0"), cases(_2=4, _3=9), square("n // 0"), square("n // 0")],
        [square("n * n"), "No."] * 3,
        [square("n * n"), "```python\nassert square(print(1)) == 1\nassert square('a') == 1\n```"] * 3,
    ],
)
def test_with_no_vote_too_few_cases_met_or_no_cases_nothing_is_stored(tools, script, replies):
    script(replies)
    with pytest.raises(ToolError, match="No square passed"):
        tools.create_tool("square", "Square a number", attempts=3)
    assert tools.list_tools() == []


def test_refusing_an_input_of_the_models_only_misses_that_case(tools, script):
    strict = "def square(n: int):\n    if n > 9: raise ValueError('Too large')\n    return n * n"
    script([strict, cases(_2=4, _3=9, _10=100), strict])
    assert len(tools.create_tool("square", "Square a digit", attempts=2).examples) == 2


def test_the_whole_lines_of_an_endless_list_of_cases_count(tools, script):
    script(
        [
            square("n * n"),
            CutOff("```python\nassert square(1) == 1\nassert square(n=2) == 4\nassert square(4) == 1"),
        ]
    )
    assert len(tools.create_tool("square", "Square a number").examples) == 2


def test_a_tool_of_chance_is_only_run_and_says_so(tools, script):
    script([square("random.randint(1, n)"), cases(_20=4, _30=9)])
    tool = tools.create_tool("square", "Pick a square of a board")
    assert (tool.checked_by, tool.examples) == ("a run on the model's inputs", ())


@pytest.mark.parametrize(
    ("result", "expected", "verdict"),
    [
        (0.1 + 0.2, 0.3, True),
        ([1.0, {"a": 2}], [1, {"a": 2.0}], True),
        (4, "4", True),
        ("True", True, True),
        (True, 1, False),
        ("04", "4", False),
        (10**20, 10**20 + 1, False),
        ([1], [1, 2], False),
    ],
)
def test_results_are_compared_as_a_caller_would(result, expected, verdict):
    assert agrees(result, expected) is verdict
