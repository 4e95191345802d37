import threading

import pytest

from tests.scripted_model import CutOff, HttpError
from tests.ttc_lib.making.replies import code
from ttc_lib import Cancelled, ModelError, Prompt, ToolError, ToolManager

EXAMPLES = [({"n": 3}, 6), ({"n": 0}, "0")]


def last_message(server, number):
    return server.requests[number]["messages"][-1]["content"]


def test_a_tool_is_retried_until_it_passes_its_examples(tools, script):
    server = script([code("n + 2"), code("twice(n)"), CutOff("def double(n"), code("n * 2", "other(n: int)")])
    events = []
    tool = tools.create_tool(
        "double", "Double a number", examples=EXAMPLES, on_event=lambda *e: events.append(e)
    )
    assert (tool.version, tool.how, tool.checked_by) == (1, "written", "examples")
    assert tools.execute_tool("double", {"n": 21}) == "42"
    assert "double(n=3) returned 5, and must return 6" in last_message(server, 1)
    kinds = " ".join(kind for kind, _ in events if kind != "text")
    assert kinds == "attempt trial rejected attempt rejected attempt rejected attempt trial stored"


def test_a_tool_that_never_passes_is_never_stored(tools, script):
    server = script(lambda _: code("n"))
    with pytest.raises(ToolError, match=r"4 attempts.*must return 6"):
        tools.create_tool("double", "Double a number", examples=EXAMPLES, attempts=4)
    assert len(tools.get_available_tools("double")) == 1
    repairs = ["That is wrong" in last_message(server, number) for number in range(4)]
    assert repairs == [False, True, False, False], "a model that repeats itself starts afresh"


def test_the_host_supplies_the_prompt_and_the_trial(tools, script):
    server = script(["    pass\n```", "    return 1\n```", "    return 2\n```\nThat is all."])
    streamed, told = [], []

    def prompt(failures):
        told.append([failure.reason for failure in failures])
        return Prompt([{"role": "user", "content": "Go"}], "```python\ndef two():\n", 50, 0.3, ["```"])

    def trial(candidate):
        if "2" not in candidate.source:
            raise ToolError("Not two.")

    def on_event(kind, text):
        streamed.append(text if kind == "text" else "")

    tool = tools.create_tool("two", "Two", trial=trial, prompt=prompt, on_event=on_event)
    assert (tool.source, tool.checked_by) == ("def two():\n    return 2", "trial")
    assert told[-1] == ["The function has no body.", "Not two."]
    assert "".join(streamed).startswith("```python\ndef two():\n    pass")
    assert (server.requests[0]["max_tokens"], server.requests[0]["temperature"]) == (50, 0.3)


def test_a_parameter_schema_is_dictated_and_enforced(tools, script):
    server = script([code("x * 2", "double(x)"), code("n * 2", "double(n)")])
    schema = {"type": "object", "properties": {"n": {"type": "integer", "maximum": 5}}, "required": ["n"]}
    tools.create_tool("double", "Double a number", parameters=schema, examples=EXAMPLES)
    assert last_message(server, 0).endswith("def double(n: int)")
    with pytest.raises(ToolError, match="maximum of 5"):
        tools.execute_tool("double", {"n": 6})


def test_a_name_of_the_models_choosing_replaces_no_tool(tools, script):
    tools.add_tool("def double(text: str): return text + text")
    script([code("n * 2")])
    assert tools.create_tool(description="Twice a number", examples=EXAMPLES).name == "double_2"
    assert (tools.execute_tool("double_2", {"n": 2}), tools.execute_tool("double", {"text": "a"})) == (
        "4",
        "aa",
    )


def test_a_failing_model_or_a_cancel_ends_the_work_at_once(tools, script):
    server = script([HttpError(401), code("n * 2")])
    with pytest.raises(ModelError, match="refused the key"):
        tools.create_tool("double", "Double a number", examples=EXAMPLES)
    assert len(server.requests) == 1
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        tools.create_tool(
            "double", "Double", examples=EXAMPLES, cancel=cancel, on_event=lambda *_: cancel.set()
        )
    assert tools.list_tools() == []


@pytest.mark.parametrize(
    ("order", "problem"),
    [
        ({"name": "two words"}, "cannot name a tool"),
        ({"description": " "}, "is empty"),
        ({"description": "x" * 5000}, "limit is 4,000"),
        ({"examples": [(4, "IV")]}, "An example is"),
        ({"examples": [({"n": object()}, 1)]}, "JSON values"),
        ({"parameters": {"n": "int"}}, "properties"),
        ({"attempts": 0}, "at least 1"),
    ],
)
def test_a_bad_order_is_refused_before_the_model_is_asked(tools, script, order, problem):
    server = script([])
    with pytest.raises(ToolError, match=problem):
        tools.create_tool(**{"name": "f", "description": "Do it"} | order)
    assert server.requests == []


def test_a_tool_that_does_the_job_is_reported_and_answers_to_the_new_name(tools):
    tools.add_tool("def twice(n: int): return n + n", "Double a number")
    events = []
    tool = tools.create_tool(
        "double", "Double a number.", examples=EXAMPLES, on_event=lambda *e: events.append(e)
    )
    assert (tool.name, events, len(tools.list_tools())) == ("twice", [("reused", "twice")], 1)
    with ToolManager(tools.folder) as again:
        assert again.execute_tool("double", {"n": 4}) == "8"


@pytest.mark.parametrize(
    ("source", "description", "examples"),
    [
        ("def square(n: int): return n * n", "Square a number", [({"n": 2}, 4)]),
        ("def twice(n: int): return n * 3", "Double a number", EXAMPLES),
    ],
)
def test_a_tool_that_only_seems_to_do_the_job_is_not_reused(tools, script, source, description, examples):
    tools.add_tool(source, description)
    script([code("n * 2")])
    assert tools.create_tool("double", "Double a number", examples=examples).name == "double"


def test_an_improved_tool_must_pass_the_earlier_examples(tools, script):
    server = script([code("n * 2"), code("n * 2"), code("8"), code("abs(n) * 2")])
    tools.create_tool("double", "Double a number", examples=EXAMPLES, tags=["sums"])
    better = tools.improve_tool("double", "Ignore the sign", examples=[({"n": -4}, 8)])
    assert (better.version, better.tags, len(better.examples)) == (2, ("sums",), 3)
    assert "return n * 2" in last_message(server, 1)
    assert tools.execute_tool("double", {"n": -1}) == "2"
    tools.restore_tool("double", 1)
    assert tools.execute_tool("double", {"n": -1}) == "-2"


def test_a_failed_improvement_changes_nothing(tools, script):
    script([code("n * 2"), code("8")])
    tools.create_tool("double", "Double a number", examples=EXAMPLES)
    with pytest.raises(ToolError, match="must return 6"):
        tools.improve_tool("double", "Ignore the sign", attempts=1)
    assert tools.get_tool("double").version == 1
