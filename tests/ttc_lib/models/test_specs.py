import pytest

from tests.scripted_model import HttpError, ScriptedModel
from ttc_lib import ModelError, OllamaModel, find_model, open_model
from ttc_lib.models.endpoints import ollama_endpoint
from ttc_lib.models.weights import gguf_parts


@pytest.mark.parametrize(
    "spec", ["builtin", "builtin:a/b", "builtin:C:\\m.gguf", "ollama:a:7b", "openai:a/b"]
)
def test_a_model_is_named_by_its_spec(spec):
    assert open_model(spec).name == spec


@pytest.mark.parametrize("spec", ["", "gpt-4", "ollama", "openai:", "none:x"])
def test_an_unknown_spec_lists_the_known_ones(spec):
    with pytest.raises(ModelError, match="Use none, builtin"):
        open_model(spec)


def test_each_source_of_a_model_outranks_those_below_it(monkeypatch, tmp_path):
    monkeypatch.setenv("TTC_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("OPENAI_API_KEY", "a key alone chooses nothing")
    assert open_model(find_model()) is None
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "a%2Fb.path").write_text(__file__)
    (tmp_path / "models" / "a%2Fgone.path").write_text(str(tmp_path / "gone.gguf"))
    assert find_model() == "builtin:a/b"
    assert find_model("ollama:saved") == "ollama:saved"
    for variable, spec in [
        ("MODEL_NAME", "openai:x"),
        ("OLLAMA_MODEL", "ollama:x"),
        ("WISHFORGE_MODEL", "x"),
    ]:
        monkeypatch.setenv(variable, "x")
        assert find_model("ollama:saved") == spec


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("box", "http://box:11434"),
        (":1234", "http://127.0.0.1:1234"),
        ("http://box", "http://box:80"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("[::1]:5", "http://[::1]:5"),
        ("https://box/ollama/v1/", "https://box:443/ollama"),
    ],
)
def test_ollamas_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert ollama_endpoint().url == url


def test_an_ollama_that_is_down_says_how_to_start_it():
    with pytest.raises(ModelError, match="Run: ollama serve"):
        open_model("ollama:any").load()


def test_ollamas_key_goes_only_to_the_host_that_the_environment_names(monkeypatch):
    with ScriptedModel(lambda _: HttpError(404)) as own, ScriptedModel(lambda _: HttpError(404)) as other:
        monkeypatch.setenv("OLLAMA_BASE_URL", own.url)
        monkeypatch.setenv("OLLAMA_API_KEY", "private")
        for host in (None, other.url):
            with pytest.raises(ModelError, match="Run: ollama pull any"):
                OllamaModel("any", host=host).load()
    assert [server.headers[0].get("authorization") for server in (own, other)] == ["Bearer private", None]


def test_the_best_gguf_file_of_a_repository_is_chosen_with_all_of_its_shards():
    shards = ["m-Q4_K_M-00001-of-00002.gguf", "m-Q4_K_M-00002-of-00002.gguf"]
    files = ["README.md", "mmproj-q4_k_m.gguf", "m-f16.gguf", "m-q8_0.gguf", *shards]
    assert gguf_parts(files) == gguf_parts(files, shards[0]) == shards
    assert gguf_parts([*files, "m-Q4_K_M.gguf"]) == ["m-Q4_K_M.gguf"]
    assert gguf_parts(files, "m-f16.gguf") == ["m-f16.gguf"]
    assert gguf_parts(["model.safetensors"]) == []
