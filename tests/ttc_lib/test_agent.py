import threading

import pytest

from tests.scripted_model import CutOff
from ttc_lib import Agent, Cancelled, ModelError

CUBE = "def cube(n: int) -> int:\n    return n**3"
CASES = "```python\nassert cube(2) == 8\nassert cube(3) == 27\n```"
CREATE = {"name": "tool_creation", "arguments": {"new_tool_name": "cube", "new_tool_description": "Cube it"}}


def cube(n):
    return {"name": "cube", "arguments": {"n": n}}


def offered(request):
    moves = request["response_format"]["json_schema"]["schema"]["anyOf"]
    return [move["properties"]["name"]["const"] for move in moves[:-1]]


def test_an_empty_agent_makes_a_tool_calls_it_and_answers(tools, script):
    server = script([CREATE, CUBE, CASES, cube(5), {"answer": 125}])
    seen = []
    run = Agent(tools, tags=["sums"]).run("What is 5 cubed?", on_step=seen.append)
    assert (run.answer, run.stopped, run.steps[1].result) == ("125", "answered", "125")
    assert seen == list(run.steps)
    assert offered(server.requests[0]) == ["tool_creation"]
    assert offered(server.requests[3]) == ["tool_creation", "cube"]
    assert tools.served_requests() == {"cube": ["What is 5 cubed?"]}


def test_a_call_of_a_tool_that_does_not_exist_makes_it(tools, script):
    script([cube(4), CUBE, CASES, "It is 64."])
    run = Agent(tools).run("What is 4 cubed?")
    assert (run.steps[0].result, run.answer) == ("64", "It is 64.")


def test_the_agent_stops_when_it_repeats_itself(tools, script):
    tools.add_tool(CUBE)
    script(lambda _: cube(2))
    run = Agent(tools).run("Cube 2")
    assert (run.answer, run.stopped, len(run.steps)) == (None, "repeated", 1)


def test_the_agent_stops_at_its_step_limit(tools, script):
    tools.add_tool(CUBE)
    script([cube(n) for n in range(9)])
    run = Agent(tools, max_steps=3).run("Cube everything")
    assert (run.stopped, len(run.steps)) == ("step limit", 3)


def test_a_mistake_is_told_to_the_model_and_never_becomes_the_answer(tools, script):
    tools.add_tool(CUBE)
    server = script([CutOff("The answer is"), cube("two"), cube(2), {"answer": "8"}])
    run = Agent(tools).run("Cube two")
    assert ([step.ok for step in run.steps], run.answer) == ([False, True], "8")
    assert "not of type 'integer'" in server.requests[2]["messages"][-1]["content"]


def test_cancelling_reaches_a_tool_that_is_being_made(tools, script):
    cancel = threading.Event()
    server = script(lambda _: CREATE if len(server.requests) == 1 else cancel.set() or CUBE)
    with pytest.raises(Cancelled):
        Agent(tools).run("Cube 2", cancel=cancel)
    assert tools.list_tools() == []


def test_an_agent_needs_a_model(tools):
    with pytest.raises(ModelError, match="needs a model"):
        Agent(tools).run("Hello")
