import os
import signal
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from ttc_lib import BadReply, BuiltinModel, Cancelled, ModelError, open_model
from ttc_lib.downloads import cache_folder
from ttc_lib.models.runner import Runner
from ttc_lib.models.weights import gguf_file

CHOICE = {"type": "object", "properties": {"pick": {"enum": ["a", "b"]}}, "required": ["pick"]}
CHOICE["additionalProperties"] = False


def asking(text):
    return [{"role": "user", "content": text}]


@pytest.fixture
def tiny_gguf(tiny_llama):
    return gguf_file(str(tiny_llama), lambda *_: None)


def test_a_runner_that_died_is_started_again(tiny_llama):
    with BuiltinModel(str(tiny_llama), threads=1) as model:
        assert model.chat(asking("ab ab"), schema=CHOICE).prompt_tokens == 3, "<s> and two words"
        os.kill(model.pid, signal.SIGTERM)
        assert model.chat(asking("ab"), schema=CHOICE).data["pick"] in "ab"
    assert model.pid is None


def test_the_runner_wants_its_key_and_yields_to_its_parent(tiny_gguf, tmp_path):
    runner = Runner(tiny_gguf, 512, 1, tmp_path)
    try:
        assert runner.url.startswith("http://127.0.0.1:")
        with pytest.raises(urllib.error.HTTPError, match="401"):
            urllib.request.urlopen(f"{runner.url}/v1/chat/completions", b"{}")
        if sys.platform != "win32":
            assert os.getpriority(os.PRIO_PROCESS, runner.pid) == min(
                os.getpriority(os.PRIO_PROCESS, 0) + 5, 19
            )
    finally:
        runner.stop()


def test_a_kept_start_is_not_read_again_after_a_restart_unless_its_file_is_damaged(tiny_llama):
    def tokens_spared():
        with BuiltinModel(str(tiny_llama), threads=1) as model:
            start = [{"role": "system", "content": "ab " * 100}]
            return model.chat(start + asking("a"), schema=CHOICE, keep=1).cached_tokens

    assert tokens_spared() == 0
    assert tokens_spared() >= 100
    [kept] = cache_folder("readings").iterdir()
    kept.write_bytes(kept.read_bytes()[:500])
    assert tokens_spared() == 0
    assert tokens_spared() >= 100


def test_a_dictated_answer_comes_with_its_likelihood(tiny_llama):
    with BuiltinModel(str(tiny_llama), threads=1) as model:
        short, long = (model.chat(asking("ab"), dictated=text) for text in ("ab ab", "ab ab ab ab ab ab"))
    assert long.text.split() == ["ab"] * 6
    assert long.likelihood < short.likelihood < 0


def test_a_truncated_file_is_an_error_that_names_it(tiny_gguf, tmp_path):
    (tmp_path / "half.gguf").write_bytes(tiny_gguf.read_bytes()[:20_000])
    with pytest.raises(ModelError, match=r"could not load .*half\.gguf"):
        open_model(f"builtin:{tmp_path / 'half.gguf'}").load()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_an_unguarded_script_runs_once_hears_nothing_and_takes_its_runner_with_it(tiny_gguf, tmp_path):
    (tmp_path / "script.py").write_text(
        f"""
import os, sys
sys.path.insert(0, {str(Path.cwd())!r})
import ttc_lib
print("once", flush=True)
model = ttc_lib.open_model("builtin:{tiny_gguf}")
model.load()
print(model.pid, flush=True)
os._exit(0)
"""
    )
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=True
    )
    once, pid = done.stdout.split()
    assert (once, done.stderr) == ("once", "")
    for _ in range(200):
        try:
            if ") Z " in Path(f"/proc/{pid}/stat").read_text():
                return
        except OSError:
            return
        time.sleep(0.05)
    pytest.fail("the runner outlived its parent")


@pytest.fixture(scope="module")
def real(small_spec):
    with open_model(small_spec) as model:
        yield model


@pytest.mark.slow
def test_a_real_model_answers_streams_and_counts(real):
    pieces = []
    reply = real.chat(asking("What is the capital of France?"), on_text=pieces.append, stop=["."])
    assert "Paris" in reply.text
    assert "".join(pieces) == reply.text
    assert reply.prompt_tokens > reply.reply_tokens > 0
    with pytest.raises(BadReply, match="cut off"):
        real.chat(asking("Tell a long story."), max_tokens=5)


@pytest.mark.slow
def test_a_real_model_continues_a_prefix_that_ends_in_an_indent(real):
    prefix = "```python\ndef add(a, b):\n    "
    reply = real.chat(asking("Write a function that adds a and b."), prefix=prefix, stop=["```"])
    assert reply.text.startswith(prefix)
    assert "\n    return a + b" in reply.text


@pytest.mark.slow
def test_a_cancel_frees_a_real_model(real):
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        real.chat(asking("Count to 1000."), max_tokens=4000, on_text=lambda _: cancel.set(), cancel=cancel)
    assert real.chat(asking("Pick one."), schema=CHOICE, timeout=20).data["pick"] in "ab"


@pytest.mark.slow
def test_a_prompt_that_beats_the_estimate_is_refused_by_the_runner(small_gguf):
    with (
        BuiltinModel(str(small_gguf), context_tokens=512) as model,
        pytest.raises(ModelError, match="too long"),
    ):
        model.chat(asking("qzxjqzx " * 300), max_tokens=10)


@pytest.mark.slow
def test_a_real_model_writes_a_tool(tools):
    tools.model = "builtin:HuggingFaceTB/SmolLM2-360M-Instruct"
    examples = [({"text": "abc"}, "cba"), ({"text": "x y"}, "y x")]
    assert (
        tools.create_tool("reverse_text", "Reverse a text.", examples=examples, attempts=8).how == "written"
    )
    assert tools.execute_tool("reverse_text", {"text": "stressed"}) == "desserts"
