import pytest

from ttc_lib import BadReply, Tool, ToolCall, read_calls

PAINT = Tool("paint", 1, "", "", {"properties": {"coats": {"type": "integer"}, "dry": {"type": "boolean"}}})
CALL = '{"name": "paint", "arguments": {"coats": 2}}'


@pytest.mark.parametrize(
    "reply",
    [
        CALL,
        f"[{CALL}]",
        f"<tool_call>{CALL}</tool_call>",
        f"Using {{braces}} now:\n```json\n{CALL}\n```",
        f'{{"tool_calls": [{{"type": "function", "function": {CALL}}}]}}',
        CALL.replace("arguments", "parameters"),
        CALL.replace("2", '"2"'),
        r'{"name": "paint", "arguments": "{\"coats\": 2}"}',
        f"<think>{CALL.replace('2', '9')}</think>{CALL}",
        f"or {CALL.replace('2', '9')}\n</think>\n{CALL}",
    ],
)
def test_a_call_is_read_in_any_wrapping(reply):
    assert read_calls(reply, [PAINT]) == [ToolCall("paint", {"coats": 2})]


def test_several_calls_are_read_in_order():
    reply = '{"name": "paint", "arguments": ""} {"name": "paint", "arguments": {"dry": "False"}}'
    assert [call.arguments for call in read_calls(reply, [PAINT])] == [{}, {"dry": False}]


@pytest.mark.parametrize("reply", ["The wall is blue.", '{"name": "Ada", "age": 36}', ""])
def test_an_answer_holds_no_call(reply):
    assert read_calls(reply, [PAINT]) == []


@pytest.mark.parametrize("reply", [CALL[:-1], f"<think>{CALL}", '{"name": "paint", "arguments": "{coats"}'])
def test_an_unfinished_reply_is_unusable(reply):
    with pytest.raises(BadReply):
        read_calls(reply, [PAINT])
