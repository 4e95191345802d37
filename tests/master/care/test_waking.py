"""A model that dies, stalls, raves or runs up a bill, and what the Game Master makes of that."""

import itertools
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import psutil
import pytest

from game.master.care import vigil, waking
from game.master.care.budget import Budget, OverBudget
from game.master.care.waking import Waking, greet
from game.protocol.waking import public_name
from tests.playing import until
from tests.scripted_model import CutOff, HttpError, ScriptedModel
from ttc_lib import BadReply, Cancelled, ModelError
from ttc_lib.models import waiting

AWAKE = {"awake": True}
QUESTION = [{"role": "user", "content": "one two three"}]


@pytest.fixture
def master(tools, tmp_path, monkeypatch):
    monkeypatch.setattr(waking, "PAUSES", (0.05,))
    monkeypatch.setattr(waking, "LOOK_EVERY", 0.02)
    with closing(Waking(tools)) as master:
        master.budget = Budget(tmp_path / "tokens.json", 1000)
        yield master


@pytest.fixture
def server():
    with ScriptedModel(lambda _: AWAKE) as server:
        yield server


def woken(master, server, key=None):
    master.wake(f"openai:scripted@{server.url}", key=key)
    return until(lambda: master.model)


def becomes(master, state):
    return until(lambda: (now := master.state()).state == state and now)


def test_it_thinks_whoever_asks_and_the_request_can_be_read_as_it_runs(master, server, tools):
    model, go_on = woken(master, server), threading.Event()
    tools.add_tool("def shout(text: str) -> str:\n    return text.upper()", "Shout")

    def slowly():
        yield "Half"
        go_on.wait(20)
        yield " and half"

    def work():
        tools.search("shout")
        model.chat(QUESTION)
        model.watcher.note("rejected", "It did nothing.")

    server.answer = lambda _: slowly()
    (worker := threading.Thread(target=work)).start()
    (record,) = until(lambda: [each for each in master.exchanges.since(0) if each.reply])
    assert (master.state().state, record.state, record.reply) == ("thinking", "running", "Half")
    go_on.set()
    worker.join()
    seen = record.view(whole=True)
    assert (seen.retrieved, seen.prompt, seen.reply) == ("shout", "[user]\none two three", "Half and half")
    assert (seen.prompt_tokens, seen.reply_tokens, seen.trial) == (3, 2, "Rejected: It did nothing.")
    assert master.state().state == "ready"


@pytest.mark.parametrize(
    ("fault", "why"),
    [("stall", "said nothing"), (CutOff("{", finish=None), "broke off"), (HttpError(401), "refused the key")],
)
def test_a_model_that_fails_says_why_and_is_brought_back_with_nobody_asking(
    master, server, monkeypatch, fault, why
):
    model, healed = woken(master, server), threading.Event()
    greet(model)
    monkeypatch.setattr(vigil, "SILENCE", 1.0)
    server.answer = lambda _: AWAKE if healed.is_set() or (fault == "stall" and healed.wait(20)) else fault
    with pytest.raises(ModelError, match=why):
        model.chat(QUESTION)
    assert master.state().state == "failing" and why in master.state().detail and master.model is None
    healed.set()
    becomes(master, "ready")
    assert master.model is model


def test_an_endpoint_that_only_keeps_the_line_open_has_stalled(master, server, monkeypatch):
    def nothing():
        while not server.hung_up.wait(0.05):
            yield ""

    monkeypatch.setattr(vigil, "SILENCE", 0.5)
    server.answer = lambda _: nothing()
    with pytest.raises(ModelError, match="said nothing"):
        woken(master, server).chat(QUESTION, timeout=20)


def test_an_endpoint_that_trickles_words_has_stalled(master, server, monkeypatch):
    def trickle():
        while not server.hung_up.wait(0.1):
            yield " and"

    monkeypatch.setattr(vigil, "SILENCE", 1.0)
    monkeypatch.setattr(vigil, "WRITES_A_SECOND", 1000)
    server.answer = lambda _: trickle()
    with pytest.raises(ModelError, match="too slowly"):
        woken(master, server).chat(QUESTION, timeout=20)


def test_an_endpoint_that_asks_for_a_long_wait_is_failing_at_once(master, server):
    server.answer = lambda _: HttpError(429, headers={"Retry-After": "500"})
    give_up = threading.Event()
    (alarm := threading.Timer(20, give_up.set)).start()
    with pytest.raises(ModelError, match="busy"):
        woken(master, server).chat(QUESTION, cancel=give_up)
    alarm.cancel()


def test_an_endpoint_that_ignores_max_tokens_is_cut_off_within_the_budget(master, server):
    server.answer = lambda _: "word " * 5000
    with pytest.raises(BadReply, match="cut off"):
        woken(master, server, "key").chat(QUESTION, max_tokens=100)
    assert master.budget.spent < 200


def test_players_are_not_shown_a_prompt_that_an_error_quotes(master, server):
    server.answer = lambda request: HttpError(404, f"Bad input: {request['messages']}")
    with pytest.raises(ModelError, match="Bad input") as raised:
        woken(master, server).chat([{"role": "user", "content": "The treasure lies under the third oak."}])
    assert "treasure" not in str(raised.value) + master.state().detail


def test_an_endpoint_is_ready_only_once_it_has_listed_the_model_or_answered(master, server):
    assert woken(master, server) and server.requests == []
    master.wake(f"openai:unlisted@{server.url}")
    assert until(lambda: master.model) and len(server.requests) == 1
    server.answer = lambda _: HttpError(404, "No such model")
    master.wake(f"openai:misspelt@{server.url}")
    until(lambda: not master.loading)
    assert master.state().state == "failing" and "No such model" in master.state().detail


def test_a_process_that_is_frozen_is_not_waited_for_and_one_at_work_is(monkeypatch):
    monkeypatch.setattr(waiting, "STILL_SECONDS", 0.3)
    polls = itertools.count(1)

    def works(seconds):
        end = time.process_time() + 0.05
        while time.process_time() < end:
            pass
        return next(polls) == 4

    assert waiting.answers(os.getpid(), works, 600)
    with psutil.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as frozen:
        frozen.suspend()
        assert not waiting.answers(frozen.pid, threading.Event().wait, 600)
        frozen.kill()


def test_one_bad_answer_is_no_sickness_but_a_run_of_them_is(master, server):
    model, states = woken(master, server), []
    server.answer = lambda _: "\x00 lorem }{"
    for _ in range(vigil.RUBBISH):
        with pytest.raises(ModelError):
            greet(model)
        states.append(master.state().state)
    assert states == ["ready", "ready", "failing"] and "no sense" in master.state().detail
    server.answer = lambda _: AWAKE
    becomes(master, "ready")


def test_a_cancelled_request_is_not_held_against_the_model_but_is_paid_for(master, server):
    model, cancel = woken(master, server, "key"), threading.Event()
    with pytest.raises(Cancelled):
        model.chat(QUESTION, cancel=cancel, on_text=lambda _: cancel.set())
    assert master.state().state == "ready" and 3 < master.budget.spent < 20


def test_no_request_is_sent_that_could_pass_the_budget_and_a_higher_one_wakes_it(master, server, tools):
    model = woken(master, server, "key")
    server.answer = lambda _: "word " * 200
    with pytest.raises(OverBudget, match="1,000 tokens"):
        for _ in range(10):
            model.chat(QUESTION, max_tokens=250)
    assert len(server.requests) == 4 and master.budget.spent == 4 * 204
    assert master.state().state == "asleep" and master.model is None
    until(lambda: tools.model is None)
    master.budget.limit = 2000
    until(lambda: tools.model is master.model is model)


def test_a_model_on_this_machine_with_no_key_is_not_metered(master, server):
    master.budget.limit = 0
    greet(woken(master, server))
    assert (master.metered, master.budget.spent) == (False, 0)


def test_all_of_a_users_games_share_one_count_and_it_starts_afresh_each_day(tmp_path):
    (file := tmp_path / "tokens.json").write_text(json.dumps({"2020-01-01": 900}))
    one, other = Budget(file, 1000), Budget(file, 1000)
    one.reserve(600)
    with pytest.raises(OverBudget):
        other.reserve(600)


def test_tokens_that_cannot_be_counted_are_not_spent(master, server, tmp_path):
    (tmp_path / "in the way").touch()
    master.budget = Budget(tmp_path / "in the way" / "tokens.json", 1000)
    with pytest.raises(ModelError, match="cannot be counted"):
        greet(woken(master, server, "key"))
    assert server.requests == []


def test_a_model_that_was_put_to_sleep_cannot_be_asked_by_whoever_still_holds_it(master, server, tools):
    model = woken(master, server)
    master.rest("It is tired.")
    assert (master.state().state, master.state().detail, tools.model) == ("asleep", "It is tired.", None)
    with pytest.raises(ModelError, match="put to sleep"):
        greet(model)
    assert server.requests == []


@pytest.mark.slow
@pytest.mark.parametrize("blow", ["kill", "suspend"])
def test_the_real_runner_comes_back_when_it_is_killed_or_frozen_in_an_answer(master, monkeypatch, blow):
    monkeypatch.setattr(vigil, "SILENCE", 8.0)
    master.wake("builtin:HuggingFaceTB/SmolLM2-135M-Instruct")
    model = until(lambda: master.model, 300)
    first = psutil.Process(model.pid)

    def strike(_):
        with suppress(psutil.NoSuchProcess):
            getattr(first, blow)()

    with pytest.raises(ModelError):
        model.chat([{"role": "user", "content": "Tell a long story."}], on_text=strike)
    until(lambda: master.state().state == "ready", 60)
    assert model.pid not in (None, first.pid) and not first.is_running()
    second = model.pid
    psutil.Process(second).kill()  # and now while it is idle
    until(lambda: model.pid not in (None, second) and master.state().state == "ready", 60)


@pytest.mark.parametrize(
    ("model", "shown"),
    [
        ("builtin:/home/host/sleeps/woken.gguf", "builtin:woken.gguf"),
        ("builtin:C:\\Users\\host\\woken.gguf", "builtin:woken.gguf"),
        ("builtin:host/woken.gguf", "builtin:woken.gguf"),
        ("builtin:owner/repo:q8.gguf", "builtin:owner/repo:q8.gguf"),
        ("ollama:team/coder:7b@http://box:11434", "ollama:team/coder:7b"),
    ],
)
def test_guests_are_told_a_model_without_its_folder_or_address(model, shown):
    assert public_name(model) == shown


def test_a_model_whose_file_is_gone_does_not_show_guests_its_folder(master, tmp_path):
    master.wake(f"builtin:{tmp_path / 'woken.gguf'}")
    until(lambda: master.state().state == "failing")
    assert "woken.gguf" in master.state().detail and str(tmp_path) not in repr(master.state())
