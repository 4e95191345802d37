"""A tool that is compiled only once still remembers nothing."""

import pytest

from ttc_lib import Sandbox
from ttc_lib.stateless import is_stateless

REMEMBERING = {
    "a list": "seen = [0]\ndef f():\n    seen.append(1)\n    return len(seen)",
    "an item": "seen = [0]\ndef f():\n    seen[0] += 1\n    return seen[0]",
    "an item of an item": "seen = [[0]]\ndef f():\n    seen[0].append(1)\n    return len(seen[0])",
    "a list in a tuple": "seen = ([0],)\ndef f():\n    seen[0].append(1)\n    return len(seen[0])",
    "an alias": "seen = {'n': 0}\ndef f():\n    same = seen\n    same['n'] += 1\n    return same['n']",
    "a default": "def f(seen=[]):\n    seen.append(1)\n    return len(seen)",
    "a global": "n = 0\ndef f():\n    global n\n    n += 1\n    return n",
    "a class": "class A:\n    n = 0\ndef f():\n    A.n += 1\n    return A.n",
    "dice of its own": "import random\ndice = random.Random(1)\ndef f():\n    return dice.random()",
    "a decorator": (
        "def counted(g):\n    seen = []\n    return lambda: seen.append(1) or len(seen)\n"
        "@counted\ndef f():\n    pass"
    ),
}


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as opened:
        yield opened


@pytest.mark.parametrize("source", REMEMBERING.values(), ids=REMEMBERING)
def test_a_second_call_is_like_the_first(sandbox, source):
    assert sandbox.run("f", source, {}) == sandbox.run("f", source, {})


def test_a_tool_with_imports_and_tables_is_compiled_once_and_rolls_anew(sandbox):
    source = "import random\nWAYS = ['up', 'down']\ndef f(n=-1):\n    return WAYS[n] + str(random.random())"
    assert is_stateless(source)
    first, second, again = (sandbox.run("f", source, {}, seed=seed) for seed in (1, 2, 1))
    assert first == again != second


def test_tools_that_must_be_compiled_each_time_do_not_fill_the_sandbox():
    source = "seen = []\ndef f():\n    return len([seen, " + "lambda: 1, " * 200 + "])"
    with Sandbox(memory=4 << 20) as sandbox:
        assert {sandbox.run("f", source, {}) for _ in range(400)} == {201}
