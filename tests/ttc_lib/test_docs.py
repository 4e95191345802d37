"""Runs the examples of the manuals, with a scripted model in place of the one that they name."""

import re
from pathlib import Path

import ttc_lib
from tests.scripted_model import Calls, ScriptedModel
from ttc_lib.dialect import MODULES

DOCS = Path(__file__).parents[2] / "docs"
ROMAN = """def to_roman(n: int) -> str:
    text = ""
    for value, sign in [(1000, "M"), (900, "CM"), (90, "XC"), (9, "IX"), (4, "IV")]:
        text, n = text + sign * (n // value), n % value
    return text"""


def examples(page):
    text = (DOCS / page).read_text(encoding="utf-8").replace('"ollama:qwen2.5-coder:7b"', '"openai:scripted"')
    return re.findall(r"(?ms)^```python\n(.*?)^```", text)


def test_the_librarys_examples_run(tmp_path, monkeypatch):
    replies = [
        ROMAN,
        f'{ROMAN} or "N"',
        "def needs_coat(city: str) -> bool:\n    return temperature(city) < 10",
        {"name": "tool_creation", "arguments": {"new_tool_name": "cube", "new_tool_description": "Cube it"}},
        "def cube(n: int) -> int:\n    return n**3",
        "```python\nassert cube(2) == 8\nassert cube(3) == 27\n```",
        {"name": "cube", "arguments": {"n": 12}},
        {"answer": "1728"},
        Calls([("shout", {"text": "hello"})]),
        "HELLO",
        {"city": "Paris"},
    ]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ttc_lib.finder.open_embedder", lambda *_: None)  # spares the download of MiniLM
    with ScriptedModel(replies) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        first, *others = examples("ttc_lib.md")
        scope = {}
        exec(first, scope)
        with ttc_lib.ToolManager("my_tools", "openai:scripted") as scope["tools"]:
            for example in others:
                if "sleep(" not in example:  # sleeping/test_night.py runs that one
                    exec(example, scope)
    assert len(server.requests) == len(replies)
    assert "def temperature(city: str) -> float" in server.requests[2]["messages"][0]["content"]


def test_the_manual_lists_every_module_that_a_tool_may_import():
    listed = (DOCS / "ttc_lib.md").read_text(encoding="utf-8").split("A tool may import")[1].partition(".")[0]
    assert tuple(re.findall(r"`(\w+)`", listed)) == MODULES
