import json

import pytest

from game.cli import main
from game.host import paths
from tests.scripted_model import ScriptedModel
from tests.scripted_services import Ollama


@pytest.fixture(autouse=True)
def ollama(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with Ollama() as ollama:
        monkeypatch.setenv("OLLAMA_HOST", ollama.url)
        yield ollama


@pytest.fixture
def doctor(capsys):
    def examined(*arguments):
        code = main(["doctor", "--json", *arguments])
        report = json.loads(capsys.readouterr().out)
        assert report["ok"] == (code == 0)
        return report, {check["name"]: check for check in report["checks"]}

    return examined


def test_a_new_machine_is_sound_and_is_told_what_it_lacks(doctor, monkeypatch):
    with ScriptedModel() as paid:
        monkeypatch.setenv("OPENAI_API_BASE", paid.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-lying-about")
        report, checks = doctor()
    assert report["ok"] and report["model"]["state"] == "absent" and checks["sandbox"]["status"] == "ok"
    assert all(checks[name]["fix"] for name in ("model", "embedder", "display", "ollama", "endpoint"))
    assert paid.requests == [] and "sk-lying" not in json.dumps(report)


def test_a_model_is_ready_if_it_answers_and_failing_with_the_reason_if_not(doctor, ollama):
    ollama.models.append("small")
    assert doctor()[0]["model"] == {"state": "ready", "model": "ollama:small", "detail": ""}
    report, checks = doctor("--model", "ollama:smollm2:360m")
    assert not report["ok"] and report["model"]["state"] == "failing" and not ollama.pulled
    assert "Run: ollama pull smollm2:360m" in checks["model"]["fix"]


def test_a_paid_model_is_checked_without_spending_and_a_missing_one_without_downloading(doctor, monkeypatch):
    with ScriptedModel() as paid:
        monkeypatch.setenv("OPENAI_API_BASE", paid.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-paid")
        assert doctor("--model", "openai:scripted")[0]["model"]["state"] == "ready"
        assert "does not list" in doctor("--model", "openai:other")[0]["model"]["detail"]
    assert paid.requests == []
    assert "not been downloaded" in doctor("--model", "builtin")[0]["model"]["detail"]


def test_a_folder_that_cannot_be_written_is_a_fault(capsys):
    paths.worlds().parent.mkdir(parents=True)
    paths.worlds().touch()
    assert main(["doctor"]) == 1
    assert f"fault worlds     Nothing can be saved in {paths.worlds()}" in capsys.readouterr().out
