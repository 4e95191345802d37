import pytest

from tests.scripted_model import ScriptedModel
from tests.scripted_services import Ollama
from ttc_lib import ModelError, open_model
from ttc_lib.downloads import DownloadRefused
from ttc_lib.models.endpoints import Endpoint
from ttc_lib.models.services import pull, survey


def test_an_ollama_is_told_by_its_answer_and_lists_its_chat_models_best_first():
    with Ollama(["llama3:8b", "nomic-embed-text", "qwen2.5-coder:7b"]) as ollama:
        kind, endpoint, names = survey(ollama.url.removeprefix("http://"), "sesame")
    assert (kind, endpoint.url, names) == ("ollama", ollama.url, ["qwen2.5-coder:7b", "llama3:8b"])
    assert ollama.keys == {"Bearer sesame"}


def test_another_endpoint_is_found_without_its_v1_and_is_asked_no_question():
    with ScriptedModel() as server:
        kind, endpoint, names = survey(server.url.removesuffix("/v1"))
    assert (kind, endpoint.url, names, server.requests) == ("openai", server.url, ["scripted"], [])


@pytest.mark.parametrize(
    ("before", "after", "key", "reason"),
    [
        ("ftp://", "", None, "not an address"),
        ("http://", "x", None, "not an address"),
        ("http://me:secret@", "", None, "address alone"),
        ("http://", "/v1?key=secret", None, "address alone"),
        ("http://", "", "secret…", "letters that no key has"),
    ],
)
def test_a_bad_entry_is_refused_before_anything_is_sent(before, after, key, reason):
    with Ollama() as ollama, pytest.raises(ModelError, match=reason) as raised:
        survey(before + ollama.url.removeprefix("http://") + after, key)
    assert not ollama.keys and "secret" not in str(raised.value)


def test_a_key_goes_to_another_machine_in_the_clear_only_if_that_is_spelt_out(monkeypatch):
    monkeypatch.setattr(Endpoint, "is_remote", True)
    with Ollama() as ollama, pytest.raises(ModelError, match="begin the address with https"):
        survey(ollama.url.removeprefix("http://"), "sesame")
    assert not ollama.keys


def test_a_spec_may_carry_its_address_and_the_environments_key_stays_home(monkeypatch):
    with ScriptedModel() as usual, ScriptedModel(["Hello"]) as entered:
        monkeypatch.setenv("OPENAI_API_BASE", usual.url)
        monkeypatch.setenv("OPENAI_API_KEY", "lying-about")
        with open_model(f"openai:@cf/odd@name@{entered.url}") as model:
            model.chat([{"role": "user", "content": "Hi"}])
    assert entered.requests[0]["model"] == "@cf/odd@name" and "lying-about" not in str(entered.headers)


def test_a_pull_counts_all_layers_together_and_one_that_is_refused_says_so():
    reports = []
    with Ollama(pullable=["small"]) as ollama:
        ollama.may_finish.set()
        pull(Endpoint(ollama.url), "small", lambda stage, *counts: reports.append(counts))
        with pytest.raises(DownloadRefused, match="403"):
            pull(Endpoint(ollama.url), "barred", lambda *_: None)
    assert reports == sorted(reports) and reports[-1] == (Ollama.SIZE + 100,) * 2
