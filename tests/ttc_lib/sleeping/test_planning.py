import json
import sys
import tomllib
from pathlib import Path

import pytest

from ttc_lib import CannotSleep, Course, Lesson, Question, check_sleep, plan_sleep
from ttc_lib.sleeping import install
from ttc_lib.sleeping.jobs import Machine

LESSONS = [Lesson(f"request {number}", "an answer of some words " * 8) for number in range(5000)]
COURSE = Course("Be brief.", LESSONS, [Question("another", print)])
SMOL_360M = {"model_type": "llama", "hidden_size": 960, "intermediate_size": 2560, "vocab_size": 49152}
SMOL_360M |= {"num_hidden_layers": 32, "num_attention_heads": 15, "num_key_value_heads": 5}


@pytest.fixture
def plan_on(monkeypatch, tmp_path):
    """Plans for a machine that is described, so that torch need not be installed."""
    (tmp_path / "config.json").write_text(json.dumps(SMOL_360M | {"tie_word_embeddings": True}))
    monkeypatch.setattr(install, "EXTRA", {})

    def plan(operations=5e11, memory=8e9, course=COURSE, **options):
        machine = Machine("cpu", 2, operations, memory)
        monkeypatch.setattr("ttc_lib.sleeping.planning.in_child", lambda *_: [machine])
        return plan_sleep(f"builtin:{tmp_path}", course, threads=1, **options)

    return plan


def test_the_plan_says_what_it_takes_and_how_much_fits_in_the_time(plan_on):
    whole, hurried = plan_on(minutes=600), plan_on(minutes=5)
    assert whole.parameters == pytest.approx(361_821_120, rel=0.001)
    assert whole.passes == 2 and 20 < whole.minutes < 90
    assert hurried.minutes == pytest.approx(5) and hurried.passes < 0.5
    assert "% of 5,000 lessons for about 5 minutes on 1 core" in str(hurried)
    assert "1 question, for roughly 1 minute more" in str(whole)
    longer = plan_on(course=Course("Be brief.", LESSONS, COURSE.exam * 24))
    assert longer.exam_minutes == pytest.approx(24 * whole.exam_minutes) and longer.exam_minutes > 2
    assert "no download" in str(whole) and "%" not in str(whole)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"memory": 1e9}, "GB of memory, and 1.0 GB are free"),
        ({"operations": 1e10}, "too slow"),
        ({"course": Course("p", LESSONS)}, "exam"),
        ({"course": Course("p", [Lesson("another", "a")], COURSE.exam)}, "nothing to learn"),
        ({"minutes": 0}, "above zero"),
        ({"minutes": float("nan")}, "above zero"),
        ({"weights": "/no/such/folder"}, "holds no safetensors"),
    ],
)
def test_a_sleep_that_cannot_work_is_declined(plan_on, options, reason):
    with pytest.raises(CannotSleep, match=reason):
        plan_on(**options)


@pytest.mark.parametrize("spec", ["openai:gpt-4.1", "ollama:gpt-oss:120b-cloud", "none"])
def test_a_hosted_model_or_none_cannot_sleep(spec):
    with pytest.raises(CannotSleep, match=r"hosted|no model") as raised:
        check_sleep(spec)
    assert not raised.value.missing_extra


def test_without_the_extra_the_error_gives_the_command_but_not_in_an_executable(monkeypatch):
    monkeypatch.setitem(sys.modules, "peft", None)
    with pytest.raises(CannotSleep, match=r"\n.*python.* -m ttc_lib.sleeping.install$") as raised:
        check_sleep("builtin")
    assert raised.value.missing_extra
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(CannotSleep, match="executable cannot train"):
        check_sleep("builtin")


def test_the_command_installs_the_extra_of_the_package():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert list(map("".join, install.EXTRA.items())) == project["optional-dependencies"]["sleep"]
