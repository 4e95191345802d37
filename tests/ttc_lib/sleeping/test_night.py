"""Whole sleeps, with torch. The Ollama must be on PATH."""

import subprocess
import sys
import threading
import time
from functools import partial

import ollama
import psutil
import pytest

from tests.ttc_lib.test_docs import examples
from ttc_lib import (
    BuiltinModel,
    Cancelled,
    CannotSleep,
    Course,
    Lesson,
    Question,
    open_model,
    sleep,
    sleep_reports,
)
from ttc_lib.models.weights import gguf_file
from ttc_lib.sleeping.shelf import shelf

pytestmark = pytest.mark.slow
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPT = "Write the call."


def says(request, answer, model, cancel=None):
    chat = [{"role": "system", "content": PROMPT}, {"role": "user", "content": request}]
    return model.chat(chat, max_tokens=12, cancel=cancel).text == answer


def course_of(taught, asked):
    exam = [Question(request, partial(says, request, answer)) for request, answer in asked.items()]
    return Course(PROMPT, [Lesson(*pair, "kept") for pair in taught.items()], exam)


def summons(words):
    return {f"a {word}": f"summon({word})" for word in words.split()}


def always(answer):
    return {f"the {number}": answer for number in range(200)}


SUMMONING = course_of(summons("cat dog tree boat king bird lamp"), summons("horse stone river"))


def kept_files():
    return sorted(path.suffix or path.name for path in shelf().rglob("*") if path.suffix != ".lock")


def test_the_135m_learns_and_is_then_served_by_the_built_in_runner():
    heard = []
    report = sleep(f"builtin:{SMALL}", SUMMONING, minutes=2, on_progress=heard.append)
    assert (report.adopted, report.old_score, report.new_score) == (True, 0, 3)
    assert (report.old_model, report.lessons) == (f"builtin:{SMALL}", {"kept": 7})
    assert report.losses[-1] < report.losses[0] / 10
    fractions = [progress.fraction for progress in heard]
    assert fractions == sorted(fractions) and fractions[-1] == pytest.approx(1)
    assert sleep_reports() == [report] and kept_files() == [".gguf", ".json"]
    with open_model(report.model) as model:
        assert says("a wolf", "summon(wolf)", model) and model.taught == PROMPT


def test_the_135m_learns_and_is_then_served_by_ollama(serve, tmp_path):
    settings = {"OLLAMA_HOST": "127.0.0.1:{port}", "HOME": tmp_path, "OLLAMA_NO_CLOUD": 1}
    with serve(["ollama", "serve"], "/api/version", OLLAMA_MODELS=tmp_path, **settings) as url:
        client = ollama.Client(url)
        client.create("smollm2:135m", files={"m.gguf": client.create_blob(gguf_file(SMALL, lambda *_: None))})
        client.copy("smollm2:135m", "left:over")
        (shelf() / "unfinished").mkdir(parents=True)
        (shelf() / "unfinished" / "on_trial.txt").write_text(f"ollama:left:over@{url}")

        report = sleep(f"ollama:smollm2:135m@{url}", SUMMONING, minutes=2)
        assert (report.adopted, report.weights, report.new_score) == (True, SMALL, 3)
        assert report.old_model == f"ollama:smollm2:135m@{url}"
        assert {f"ollama:{entry.model}@{url}" for entry in client.list().models} == {
            report.model,
            report.old_model,
        }
        assert kept_files() == [".json"]
        with open_model(report.model) as model:
            assert says("a wolf", "summon(wolf)", model) and model.taught == PROMPT


def test_a_qwen2_learns_and_the_exam_then_keeps_it_over_one_that_learned_worse(tiny_qwen):
    asked = {"the 500": "yes", "the 777": "yes"}
    first = sleep(f"builtin:{tiny_qwen}", course_of(always("yes"), asked))
    assert (first.adopted, first.new_score) == (True, 2)
    with open_model(first.model) as model:
        second = sleep(model, course_of(always("no"), asked))
        assert (second.adopted, second.model, second.old_score, second.new_score) == (
            False,
            first.model,
            2,
            0,
        )
        assert second.weights == str(tiny_qwen), "it starts from the original weights"
        assert model.pid is None and says("the 5", "yes", model)
    assert sleep_reports() == [second, first] and kept_files() == [".gguf", ".json", ".json"]


def test_the_manuals_example_of_sleep_runs(tiny_qwen, tools, script, capsys):
    script(["def twice(n: int) -> int:\n    return 2 * n"])
    tools.create_tool("twice", "Double a number", examples=[({"n": 2}, 4)])
    tools.model = f"builtin:{tiny_qwen}"
    (example,) = (each for each in examples("ttc_lib.md") if "sleep(" in each)
    exec(example, {"tools": tools})
    plan, report = capsys.readouterr().out.splitlines()
    assert "on 7 lessons" in plan and "no better" in report


def test_a_cancel_ends_training_at_once_and_meanwhile_no_second_sleep_starts(tiny_qwen):
    cancel, course, seen = threading.Event(), course_of(always("yes"), {"a": "b"}), {}
    others = set(psutil.Process().children())

    def on_progress(progress):
        if progress.loss and not seen:
            children = set(psutil.Process().children()) - others
            (seen["trainer"],) = (child for child in children if child.nice() > psutil.Process().nice())
            with pytest.raises(CannotSleep, match="Another sleep"):
                sleep(f"builtin:{tiny_qwen}", course)
            cancel.set()

    with pytest.raises(Cancelled):
        sleep(BuiltinModel(str(tiny_qwen)), course, on_progress=on_progress, cancel=cancel)
    assert ended([seen["trainer"]]) and kept_files() == []


def test_training_ends_with_a_killed_parent_and_the_next_sleep_clears_up(tiny_qwen):
    program = f"""
from ttc_lib import Course, Lesson, Question, sleep
course = Course("p", [Lesson(f"{{n}} " * 40, "b") for n in range(3000)], [Question("c", print)])
sleep("builtin:{tiny_qwen}", course, on_progress=lambda step: step.loss and print(flush=True))
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert ended(children)
    assert kept_files() == [".partial", "unfinished"]
    with pytest.raises(CannotSleep, match="nothing to learn"):
        sleep(f"builtin:{tiny_qwen}", Course("p", []))
    assert kept_files() == []


def ended(processes):
    deadline = time.monotonic() + 10
    while any(map(working, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not any(map(working, processes))


def working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
