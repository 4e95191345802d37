import os
import signal
import time

import pytest

from ttc_lib import HostApi, Sandbox, ToolError, ToolTimeout

ASKING = HostApi(prelude="secret = 1\ndef invoke(tool, payload, ask):\n    return tool(ask)")


def body(*lines):
    return "def tool(ask):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(ASKING, seconds=0.1, max_crossings=50) as opened:
        yield opened


def run(sandbox, *lines, **options):
    return sandbox.run("tool", body(*lines), None, **options)


@pytest.mark.parametrize(
    "lines",
    [
        ["while True: pass"],
        ["while True:", "    try: [].pop()", "    except BaseException: pass"],
        ["n = 7", "while True: n = n * n"],
        ["return max(range(10**13))"],
        ["while True:", "    for _ in range(600_000): pass", "    ask(0)"],
    ],
)
def test_a_runaway_is_stopped_and_the_next_call_works(sandbox, lines):
    with pytest.raises(ToolTimeout):
        run(sandbox, *lines, ask=lambda value: value)
    assert run(sandbox, "return 1") == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["a = 0", "return 5 // a"], r"line 3 \(return 5 // a\): ZeroDivisionError"),
        (["return [1] * 10**10"], "too much memory"),
        (["return tool(ask)"], "RecursionError"),
        (["return open('notes.txt').read()"], "no files"),
        (["import os", "return os.getenv('PATH')"], "environment"),
        (["import datetime", "return str(datetime.date.today())"], "clock"),
        (["return secret"], "'secret' is not defined"),
        (["return float('nan')"], "not JSON compliant"),
        (["return 'x' * 5_000_000"], "more than 4 MB"),
        (["while True: ask(1)"], "more than 50 times"),
        (["a = [1]", "del a[0]"], r"Use \.pop"),
        (["return 'a'.translate(str.maketrans('a', 'b'))"], r"Use \.replace"),
        (["return ("], "SyntaxError"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_call_works(sandbox, lines, cause):
    with pytest.raises(ToolError, match=cause):
        run(sandbox, *lines, ask=lambda value: value)
    assert run(sandbox, "return 1") == 1


def test_a_tool_and_its_host_exchange_json(sandbox):
    assert run(sandbox, "return ask({'n': [1, 'é']})", ask=lambda value: value["n"][::-1]) == ["é", 1]


def test_the_hosts_exception_ends_the_call_whatever_the_tool_catches(sandbox):
    refusal, asked = LookupError("no"), []

    def ask(value):
        asked.append(value)
        raise refusal

    with pytest.raises(LookupError) as raised:
        run(sandbox, "try: ask(1)", "except BaseException: ask(2)", ask=ask)
    assert raised.value is refusal
    assert asked == [1]
    assert run(sandbox, "return 1") == 1


def test_work_that_a_tool_causes_in_its_host_counts_against_its_time(sandbox):
    def costly(_):
        started = time.thread_time()
        while time.thread_time() - started < 0.02:
            pass

    with pytest.raises(ToolTimeout):
        run(sandbox, "for _ in range(40): ask(0)", ask=costly)


def test_waiting_for_a_host_function_does_not_count_against_a_tools_time():
    with Sandbox(HostApi({"slow": lambda: time.sleep(0.15)}), seconds=0.1) as sandbox:
        assert sandbox.run("f", "def f():\n    slow()\n    return 1", {}) == 1


def test_nothing_carries_over_between_calls(sandbox):
    source = (
        "seen = []\ndef tool(ask, mine=[]):\n    seen.append(1)\n    mine.append(1)\n    return seen + mine"
    )
    assert [sandbox.run("tool", source, None) for _ in range(2)] == [[1, 1], [1, 1]]
    draw = ("import random", "drawn = random.random()", "random.seed(5)", "return drawn")
    assert len({run(sandbox, *draw) for _ in range(3)}) == 3


@pytest.mark.parametrize("memory", [4 << 20, 1 << 30])
def test_what_earlier_calls_compiled_does_not_fill_the_sandbox(memory):
    source = "def f():\n    return len([" + "lambda: 1, " * 200 + "])"
    with Sandbox(memory=memory) as sandbox:
        assert {sandbox.run("f", source, {}) for _ in range(400)} == {200}


def test_a_seed_gives_the_same_chance_in_any_process(sandbox):
    draw = ("import random", "return [random.random(), random.Random().random()]")
    with Sandbox(ASKING) as other:
        assert run(sandbox, *draw, seed=7) == run(other, *draw, seed=7) != run(other, *draw, seed=8)


def test_next_takes_a_generator_expression(sandbox):
    lines = ("odd = (n for n in range(4) if n % 2)", "return [next(odd), next(odd), next(odd, 'end')]")
    assert run(sandbox, *lines) == [1, 3, "end"]


def test_oversized_arguments_are_refused(sandbox):
    with pytest.raises(ToolError, match="over 4 MB"):
        sandbox.run("tool", body("return 1"), "x" * 5_000_000)


def test_print_goes_nowhere(sandbox, capfd):
    run(sandbox, "print('hello')")
    assert capfd.readouterr() == ("", "")


def test_a_killed_worker_is_replaced(sandbox):
    run(sandbox, "return 1")
    os.kill(sandbox.worker_pid, signal.SIGTERM)
    assert run(sandbox, "return 2") == 2


def test_a_nested_call_is_refused_rather_than_stuck(sandbox):
    with pytest.raises(ToolError, match="middle of a call"):
        run(sandbox, "return ask(0)", ask=lambda _: run(sandbox, "return 1"))


def test_a_broken_prelude_is_reported():
    with Sandbox(HostApi(prelude="1 / 0")) as sandbox, pytest.raises(ToolError, match="prelude"):
        run(sandbox, "return 1")
