import json

import ollama
import openai.types.chat
import pytest

SHOUT = 'def shout(text: str) -> str:\n    """Write a text in capitals."""\n    return text.upper()'
HALF = ["def half(n: int):\n    return n / 2", "```python\nassert half(4) == 2\nassert half(1) == 0.5\n```"]


def call(name, **arguments):
    return {"id": "7", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}


def test_a_tool_is_a_definition_that_both_clients_take(tools):
    tools.add_tool(SHOUT)
    for tool in tools.get_available_tools("shout"):
        assert ollama.Tool.model_validate(tool.to_ollama()).function.name == tool.name
        assert (
            openai.types.chat.ChatCompletionFunctionTool(**tool.to_openai()).function.parameters
            == tool.parameters
        )


def test_each_clients_call_gets_the_message_that_it_expects(tools):
    tools.add_tool(SHOUT)
    theirs = openai.types.chat.ChatCompletionMessageFunctionToolCall(**call("shout", text="a"))
    assert tools.handle_call(theirs) == {"role": "tool", "tool_call_id": "7", "content": "A"}
    theirs = ollama.Message.ToolCall(function={"name": "shout", "arguments": {"text": 1}})
    assert tools.handle_call(theirs) == {"role": "tool", "tool_name": "shout", "content": "1"}
    assert tools.handle_call('<tool_call>{"name": "shout", "arguments": {"text": "b"}}')["content"] == "B"


@pytest.mark.parametrize(
    ("raw", "problem"),
    [
        (call("shout"), "text is missing"),
        ({"function": {"name": "shout", "arguments": "{"}}, "broken JSON"),
        (None, "needs a name"),
        (call("tool_creation", new_tool_name="x", new_tool_description="Any"), "needs a model"),
        (call("divide", a=1), "no tool named"),
        (call("shouts", text="a"), "Use shout(text: string)"),
        (call("write_in_capitals", text="a"), "Use shout(text: string)"),
    ],
)
def test_a_failure_is_a_message_for_the_model(tools, raw, problem):
    tools.add_tool(SHOUT)
    assert problem in tools.handle_call(raw)["content"]


@pytest.mark.parametrize(
    "parameters", [None, {"n": "int"}, '{"properties": {"n": {"type": "integer"}}}', {"n": 4}]
)
def test_tool_creation_makes_a_tool_from_a_models_loose_arguments(tools, script, parameters):
    script(HALF)
    raw = call(
        "tool_creation", new_tool_name=" half!", new_tool_description="Halve", new_tool_parameters=parameters
    )
    assert tools.handle_call(raw)["content"] == "The tool half(n: integer) is ready: Halve"
    assert tools.execute_tool("half", {"n": 3}) == "1.5"


def test_tool_creation_never_replaces_a_tool(tools):
    tools.add_tool(SHOUT)
    said = tools.execute_tool("tool_creation", {"new_tool_name": "shout", "new_tool_description": "Whisper"})
    assert "exists already" in said
    assert tools.get_tool("shout").version == 1


def test_a_missing_tool_with_no_likeness_is_made_and_then_called(tools, script):
    tools.add_tool(SHOUT)
    server = script(HALF)
    assert tools.handle_call(call("half", n=9), context="What is half of 9?")["content"] == "4.5"
    assert "What is half of 9?" in server.requests[0]["messages"][-1]["content"]
