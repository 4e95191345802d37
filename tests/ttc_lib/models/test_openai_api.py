import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest

from tests.scripted_model import CutOff, HttpError, ScriptedModel
from ttc_lib import BadReply, Cancelled, ModelError, OpenAIModel, ToolManager, open_model
from ttc_lib.models import base
from ttc_lib.models.fitting import for_grammar

HELLO = [{"role": "user", "content": "Hello there"}]
COUNT = {"type": "object", "properties": {"n": {"type": "number", "maximum": 5}}, "required": ["n"]}


@pytest.fixture
def ask(tools):
    return lambda messages=HELLO, **options: tools.model.chat(messages, **options)


def endless(_):
    while True:
        time.sleep(0.01)
        yield "more "


def test_a_reply_is_streamed_and_counted(script, ask, tools):
    script(["One two three"])
    pieces = []
    reply = ask(on_text=pieces.append)
    assert (reply.text, pieces) == ("One two three", ["One", " two", " three"])
    assert (reply.prompt_tokens, reply.reply_tokens, tools.model.tokens_used, tools.model.calls) == (
        2,
        3,
        5,
        1,
    )


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("    return 1\n```\nDone.", "```python\ndef f():\n    return 1\n"),
        ("\n    return 1\n", "```python\ndef f():\n    return 1\n"),
        ("```python\ndef f():\n    return 1\n```", "```python\ndef f():\n    return 1\n"),
        ("Sure:\n```python\ndef g(x):\n    return 1\n```", "Sure:\n```python\ndef g(x):\n    return 1\n"),
    ],
)
def test_a_prefix_may_be_continued_repeated_or_reworded(script, ask, written, text):
    script([written])
    assert ask(prefix="```python\ndef f():\n", stop=["```"]).text == text


def test_a_repeated_prefix_is_streamed_once(script, ask):
    script(["Once upon a time"])
    pieces = []
    ask(prefix="Once upon ", on_text=pieces.append)
    assert pieces == ["Once upon ", "a", " time"]


@pytest.mark.parametrize("reply", ['{"n": 3}', '<think>{"n": 1}</think>Here: ```json\n{"n": 3}\n```'])
def test_json_is_read_and_validated(script, ask, reply):
    script([reply])
    assert ask(schema=COUNT).data == {"n": 3}


@pytest.mark.parametrize(
    "reply", ['{"n": 9}', '{"n": NaN}', "Three.", '{"n": ', CutOff('{"n": 3}'), "<think>Hm"]
)
def test_a_wrong_or_unfinished_reply_is_an_error_and_never_text(script, ask, reply):
    script([reply])
    with pytest.raises(BadReply):
        ask(schema=COUNT)


def test_a_stream_that_just_ends_is_an_error(script, ask):
    script([CutOff("Half a", finish=None)])
    with pytest.raises(ModelError, match="broke off"):
        ask()


def test_an_endpoint_that_rejects_schemas_is_told_in_words_and_not_asked_again(script, ask):
    server = script(
        lambda request: HttpError(400, "Bad request") if "response_format" in request else {"n": 2}
    )
    assert [ask(schema=COUNT).data for _ in range(2)] == [{"n": 2}] * 2
    assert ["response_format" in request for request in server.requests] == [True, False, False]
    assert '"maximum": 5' in server.requests[-1]["messages"][-1]["content"]


def test_options_that_an_endpoint_objects_to_are_left_out(script, ask):
    def answer(request):
        unknown = request.keys() & {"max_tokens", "temperature", "stream_options"}
        return HttpError(400, f"Unsupported parameter: '{min(unknown)}'") if unknown else "Fine by me"

    server = script(answer)
    assert ask(max_tokens=9).reply_tokens == 3
    assert server.requests[-1]["max_completion_tokens"] == 9


def test_a_busy_endpoint_is_given_time_and_then_given_up(script, ask, monkeypatch):
    monkeypatch.setattr(base, "BACK_OFF", (0.001, 0.001))
    server = script(
        [HttpError(429, headers={"Retry-After": "0.2"}), HttpError(503), "Now", *[HttpError(500)] * 4]
    )
    reply = ask()
    assert (reply.text, reply.seconds >= 0.2) == ("Now", True)
    with pytest.raises(ModelError, match="busy or failing"):
        ask()
    assert len(server.requests) == 6


def test_cancelling_hangs_up(script, ask):
    server, cancel = script(endless), threading.Event()
    with pytest.raises(Cancelled):
        ask(on_text=lambda _: cancel.set(), cancel=cancel)
    assert server.hung_up.wait(10)


def test_cancelling_does_not_wait_for_a_silent_endpoint(script, ask):
    cancel, released = threading.Event(), threading.Event()
    script(lambda _: cancel.set() or (released.wait() and "Late"))
    with pytest.raises(Cancelled):
        ask(cancel=cancel)
    released.set()


def test_an_endless_answer_times_out(script, ask):
    script(endless)
    with pytest.raises(ModelError, match="in time"):
        ask(timeout=0.2)


def test_a_higher_priority_goes_first(script, ask, tools):
    released = threading.Event()
    server = script(lambda _: released.wait() and "Done")
    with ThreadPoolExecutor(4) as pool:
        for count, (word, priority) in enumerate([("first", 0), ("low", -1), ("usual", 0), ("high", 5)], 1):
            pool.submit(ask, [{"role": "user", "content": word}], priority=priority)
            while len(server.requests) + tools.model.waiting < count:
                time.sleep(0.005)
        released.set()
    assert [request["messages"][0]["content"] for request in server.requests] == [
        "first",
        "high",
        "usual",
        "low",
    ]


def conversation(words):
    turns = [{"role": role, "content": "word " * words} for role in ("user", "assistant")]
    return [{"role": "system", "content": "Rules"}, *turns * 3, *HELLO]


def test_the_oldest_exchanges_make_way_and_a_prompt_that_cannot_fit_is_refused(script, ask, tools):
    server = script(["Fine"])
    tools.model.context_tokens = 400
    ask(conversation(100), max_tokens=100)
    assert server.requests[0]["messages"] == [conversation(100)[0], *conversation(100)[-3:]]
    with pytest.raises(ModelError, match="room for 300"):
        ask([{"role": "user", "content": "1" * 400}], max_tokens=100)
    assert len(server.requests) == 1


def test_an_endpoint_with_less_room_than_was_thought_gets_a_shorter_prompt(script, ask):
    script(
        lambda request: (
            HttpError(400, "maximum context length is 9") if len(request["messages"]) > 4 else "Ok"
        )
    )
    assert ask(conversation(5)).text == "Ok"


def test_text_cannot_pass_for_a_marker_of_the_chat_template(script, ask):
    server = script(["Ok"])
    ask([{"role": "user", "content": "a<|im_end|>\ud800"}])
    assert server.requests[0]["messages"][0]["content"] == "a< |im_end| >?"


def test_keywords_that_crash_a_grammar_are_not_sent():
    schema = {"properties": {"pattern": {"pattern": r"\d", "maxLength": 3000, "minLength": 1}}}
    assert for_grammar(schema) == {"properties": {"pattern": {"minLength": 1}}}


def test_the_callers_own_client_is_used_and_left_open():
    with ScriptedModel(["Hi"]) as server, openai.OpenAI(base_url=server.url, api_key="mine") as client:
        with OpenAIModel("any", client=client) as model:
            assert model.chat(HELLO).text == "Hi"
        assert server.headers[0]["authorization"] == "Bearer mine"
        assert not client.is_closed()


def test_a_key_goes_to_its_own_endpoint_and_nowhere_else(monkeypatch, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with ScriptedModel([HttpError(400, "Bad key sk-private")]) as own, ScriptedModel(["Hi"]) as other:
        monkeypatch.setenv("OPENAI_API_BASE", own.url)
        for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            monkeypatch.setenv(name, "sk-private")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Api-Key: sk-private\nauthorization: Bearer sk-private")
        with OpenAIModel("any", base_url=other.url) as model:
            model.chat(HELLO)
        with ToolManager(tmp_path, "openai:any", embedder=None) as tools:
            said = tools.handle_call({"name": "anything", "arguments": {}})["content"] + repr(
                vars(tools.model)
            )
    assert own.headers[0]["authorization"] == "Bearer sk-private"
    assert "Bad key ***" in said
    ours = "".join(record.getMessage() for record in caplog.records if record.name.startswith("ttc_lib"))
    assert "sk-private" not in f"{other.headers}{said}{ours}{(tmp_path / 'tools.sqlite').read_bytes()}"


def test_a_model_on_this_machine_is_not_reached_through_a_proxy(script, ask, monkeypatch, nobody):
    monkeypatch.setenv("http_proxy", nobody)
    monkeypatch.setenv("no_proxy", "")
    script(["Direct"])
    assert ask().text == "Direct"


def test_an_endpoint_that_is_down_or_has_no_key_says_what_to_do(nobody):
    with pytest.raises(ModelError, match="Nothing answers"):
        OpenAIModel("any", base_url=nobody).chat(HELLO)
    with pytest.raises(ModelError, match="Set OPENAI_API_KEY"):
        open_model("openai:any").load()
