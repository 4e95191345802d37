import os
import subprocess
import sys

import gguf
import pytest

from tests.scripted_services import Hub
from ttc_lib import Cancelled, ModelError
from ttc_lib.models.weights import DEFAULT_MODELS, gguf_file


def quietly(*_):
    pass


def test_a_folder_is_converted_once_with_its_chat_template(tiny_llama):
    reports = []
    files = {gguf_file(str(tiny_llama), lambda *report: reports.append(report)) for _ in range(2)}
    assert reports == [("converting", done, 11) for done in range(1, 12)]
    fields = gguf.GGUFReader(files.pop()).fields
    assert "message.content" in fields["tokenizer.chat_template"].contents()
    assert fields["llama.rope.freq_base"].contents() == 5000


def test_an_interrupted_conversion_leaves_nothing(tiny_llama, monkeypatch, tmp_path):
    def give_up(*_):
        raise Cancelled

    monkeypatch.setenv("TTC_CACHE_DIR", str(tmp_path))
    with pytest.raises(Cancelled):
        gguf_file(str(tiny_llama), give_up)
    assert [file for file in (tmp_path / "models").iterdir() if file.suffix != ".lock"] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("config.json", b'"llama"', b'"gpt2"', "Only llama"),
        ("config.json", b'"default"', b'"llama3"', "scaled positions"),
        ("config.json", b"hidden_size", b"other", "incomplete or damaged"),
        ("tokenizer.json", b"{", b"", "Could not read"),
        ("model-00001-of-00002.safetensors", b"{", b"", "incomplete or damaged"),
    ],
)
def test_a_model_that_cannot_be_converted_is_refused(tiny_llama, file, old, new, reason):
    (tiny_llama / file).write_bytes((tiny_llama / file).read_bytes().replace(old, new))
    with pytest.raises(ModelError, match=reason):
        gguf_file(str(tiny_llama), quietly)


@pytest.mark.parametrize("source", ["missing.gguf", "models/missing.gguf", "/no/such/folder"])
def test_a_missing_path_is_not_taken_for_a_repository(source):
    with pytest.raises(ModelError, match="Check the path"):
        gguf_file(source, quietly)


@pytest.mark.parametrize("kind", ["gguf", "safetensors"])
def test_a_repository_is_fetched_with_progress_and_then_works_offline(tiny_llama, tmp_path, kind):
    """With no model named, the default that the hub refuses gives way to the next."""
    hub = Hub(DEFAULT_MODELS[1], {file.name: file.read_bytes() for file in tiny_llama.iterdir()})
    if kind == "gguf":
        hub.files = {
            "t-f16.gguf": b"large",
            "t-q4_k_m.gguf": gguf_file(str(tiny_llama), quietly).read_bytes(),
        }
    settings = {"HF_ENDPOINT": hub.url, "HF_HUB_DISABLE_XET": "1"}
    settings |= {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "0"}
    settings |= {"TTC_CACHE_DIR": str(tmp_path / "cache"), "HF_TOKEN": ""}

    def load(spec):
        program = f"import ttc_lib as t; t.open_model({spec}, on_progress=print).load()"
        return subprocess.check_output([sys.executable, "-c", program], env=os.environ | settings, text=True)

    with hub:
        first = load("'builtin'")
    size = max(map(len, hub.files.values()))
    assert f"downloading {size} {size}\n" in first
    assert ("converting" in first) == (kind == "safetensors")
    assert load("t.find_model()") == "loading 0 1\nloading 1 1\n"
