"""Against a real Ollama, which must be on PATH."""

import shutil
import threading
from pathlib import Path

import ollama
import pytest
from huggingface_hub import snapshot_download

from ttc_lib import Cancelled, ModelError, OllamaModel, OpenAIModel, ToolManager, find_model, open_model

pytestmark = pytest.mark.slow

CHATML = """{{- range $i, $_ := .Messages }}
{{- $last := eq (len (slice $.Messages $i)) 1 }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if not $last }}<|im_end|>
{{ else if ne .Role "assistant" }}<|im_end|>
<|im_start|>assistant
{{ end }}{{ end }}"""
CAPITAL = [{"role": "user", "content": "What is the capital of France?"}]
CITY = {"type": "object", "properties": {"city": {"enum": ["Paris", "Rome"]}}, "required": ["city"]}


@pytest.fixture(scope="module")
def daemon(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("ollama")
    settings = {"OLLAMA_HOST": "127.0.0.1:{port}", "OLLAMA_MODELS": home, "HOME": home, "OLLAMA_NO_CLOUD": 1}
    with serve(["ollama", "serve"], "/api/version", **settings) as url:
        yield url
    shutil.rmtree(home)


@pytest.fixture(autouse=True)
def running(daemon, small_gguf, monkeypatch, no_settings_of_the_user):
    monkeypatch.setenv("OLLAMA_HOST", daemon)
    with ollama.Client(daemon) as client:
        if client.list().models:
            return
        client.create("small", files={"small.gguf": client.create_blob(small_gguf)}, template=CHATML)
        wanted = ["*.json", "vocab.txt", "model.safetensors"]
        folder = Path(snapshot_download("sentence-transformers/all-MiniLM-L6-v2", allow_patterns=wanted))
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
        # MiniLM stands in for it under its name, so that the choice of an embedder is tested too.
        client.create(
            "nomic-embed-text", files={name: client.create_blob(path) for name, path in files.items()}
        )


def test_a_running_ollama_is_found_and_its_embedder_is_not_taken_for_a_chat_model():
    assert find_model() == "ollama:small:latest"
    with pytest.raises(ModelError, match="not a chat model"):
        open_model("ollama:nomic-embed-text").load()
    with pytest.raises(ModelError, match="Run: ollama pull absent"):
        open_model("ollama:absent").chat(CAPITAL)


def test_it_streams_counts_obeys_a_schema_and_continues_a_prefix():
    model, pieces = open_model("ollama:small"), []
    reply = model.chat(CAPITAL, on_text=pieces.append, stop=["."])
    assert "Paris" in reply.text == "".join(pieces)
    assert reply.prompt_tokens > reply.reply_tokens > 1
    risky = {"type": "string", "enum": ["1"], "pattern": r"\d", "maxLength": 3000}
    assert model.chat(CAPITAL, schema=risky).data == "1"
    assert model.chat(CAPITAL, prefix="It is the city of ", stop=[".", ","]).text == "It is the city of Paris"


def test_a_cancel_frees_the_model():
    model, cancel = open_model("ollama:small"), threading.Event()
    with pytest.raises(Cancelled):
        model.chat(
            CAPITAL,
            prefix="1 2 3 4 5",
            max_tokens=4000,
            on_text=lambda t: "6" in t and cancel.set(),
            cancel=cancel,
        )
    assert model.chat(CAPITAL, schema=CITY, timeout=30).data["city"] in ("Paris", "Rome")


def test_a_prompt_that_ollama_would_cut_in_silence_is_refused():
    with pytest.raises(ModelError, match="Shorten it"):
        OllamaModel("small", context_tokens=512).chat(
            [{"role": "user", "content": "qzxjqzx " * 300}], max_tokens=9
        )


def test_its_openai_endpoint_works_too(daemon):
    with OpenAIModel("small", base_url=f"{daemon}/v1") as model:
        assert model.chat(CAPITAL, schema=CITY).data["city"] in ("Paris", "Rome")


@pytest.mark.parametrize(
    ("embedder", "status"),
    [
        ("auto", "meaning (ollama:nomic-embed-text:latest) and keywords"),
        ("ollama:small", 'keywords only: "small" is not an embedding model'),
    ],
)
def test_it_embeds_with_an_embedding_model_only(tmp_path, embedder, status):
    with ToolManager(tmp_path, "ollama:small", embedder=embedder) as tools:
        tools.add_tool("def exchange(): return 1", "Change euros into dollars")
        tools.add_tool("def forecast(): return 1", "Tell whether it will rain tomorrow")
        best = tools.get_available_tools("Do I need an umbrella?")[1].name
        assert tools.retrieval.startswith(status)
        assert (best == "forecast") == (embedder == "auto")
