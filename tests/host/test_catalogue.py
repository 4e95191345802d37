import pytest

from game.host.catalogue import Machine, choices
from tests.scripted_services import Ollama


@pytest.mark.parametrize(
    ("machine", "best"),
    [
        (Machine(32, 16), "Qwen2.5 Coder 7B"),
        (Machine(12, 8), "Qwen3 4B"),
        (Machine(32, 2), "Qwen2.5 Coder 1.5B"),
        (Machine(4, 4), "Qwen2.5 Coder 1.5B"),
        (Machine(2, 4), "SmolLM2 360M"),
    ],
)
def test_the_first_choice_is_the_largest_that_suits_the_machine(no_ollama, machine, best):
    first = choices(machine)[0]
    assert first.title == best and f"{first.size / 1e9:.1f} GB" in first.detail


def test_after_a_refusal_the_next_choice_comes_from_another_publisher(no_ollama):
    machine = Machine(32, 16)
    refused = choices(machine)[0].model
    offered = choices(machine, refused={refused})
    assert offered[0].title == "SmolLM2 1.7B" and offered[-1].model == refused


def test_a_running_ollama_comes_first_with_what_it_has_and_then_what_it_could_fetch(monkeypatch):
    with Ollama(["llama3:8b", "nomic-embed-text"]) as ollama:
        monkeypatch.setenv("OLLAMA_HOST", ollama.url)
        has, fetches, *_ = choices(Machine(8, 4))
    assert (has.model, has.size, fetches.model) == ("ollama:llama3:8b", 0, "ollama:qwen2.5-coder:1.5b")
    assert fetches.size and not ollama.pulled
