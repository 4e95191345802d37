import json

import pytest

from tests.scripted_services import Hub
from ttc_lib import CannotSleep, ModelError
from ttc_lib.models.metadata import ORIGIN, read_metadata
from ttc_lib.models.weights import gguf_file
from ttc_lib.sleeping.origins import find_weights

CODER = "Qwen/Qwen2.5-Coder-1.5B-Instruct"
CONFIG = {"model_type": "qwen2", "hidden_size": 1536, "intermediate_size": 8960}
CONFIG |= {"num_hidden_layers": 28, "num_attention_heads": 12}
METADATA = {"general.architecture": "qwen2", "qwen2.embedding_length": 1536, "qwen2.block_count": 28}
METADATA |= {"qwen2.feed_forward_length": 8960, "qwen2.attention.head_count": 12}
PARENT = {"general.base_model.0.repo_url": f"https://huggingface.co/{CODER}"}


@pytest.fixture
def hub(monkeypatch, tmp_path):
    files = {"config.json": json.dumps(CONFIG).encode(), "model.safetensors": bytes(5000)}
    with Hub(f"{CODER}/", files) as hub:
        hub.stand_in(monkeypatch, tmp_path)
        yield hub


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (CODER, {}),
        (f"{CODER}-GGUF", {}),
        (f"{CODER}-GGUF:qwen2.5-coder-1.5b-instruct-q4_k_m.gguf", {}),
        ("qwen2.5-coder:1.5b-instruct-q8_0", {}),
        ("qwen2.5-coder:latest", {}),
        (f"hf.co/{CODER}-GGUF:Q4_K_M", {}),
        ("/models/Qwen2.5-Coder-1.5B-Instruct.Q5_K_S.gguf", {}),
        ("mine:latest", {"general.name": "Qwen2.5 Coder 1.5B Instruct", **PARENT}),
        ("/models/any.gguf", {ORIGIN: CODER}),
    ],
)
def test_the_weights_of_a_model_are_found_and_sized_but_not_fetched(hub, name, said):
    weights = find_weights(name, METADATA | said)
    assert (weights.source, weights.download) == (CODER, 5000)
    assert len(hub.starts) == 1, "the configuration alone"


def test_the_card_of_a_gguf_repository_leads_to_the_weights(hub):
    hub.repo = "Coder-1.5B-Instruct"
    hub.files["README.md"] = f"---\nbase_model:\n- {CODER}\n---".encode()
    name = "someone/Qwen2.5-Coder-1.5B-Instruct-GGUF:any.gguf"
    assert find_weights(name, METADATA).source == CODER


@pytest.mark.parametrize(
    ("name", "said", "reason"),
    [
        ("qwen2.5-coder-pirate:1.5b", {"general.name": "Pirate Coder", **PARENT}, "Nothing says which"),
        ("qwen2.5-coder:1.5b-base", {}, "Nothing says which"),
        ("qwen2.5-coder:1.5b", {"qwen2.block_count": 20}, "another shape"),
        ("qwen2.5:1.5b", {}, "Could not download Qwen/Qwen2.5-1.5B-Instruct"),
        ("gemma3:1b", {"general.architecture": "gemma3"}, "Only llama and qwen2"),
    ],
)
def test_weights_that_may_be_another_models_are_not_taken(hub, name, said, reason):
    with pytest.raises(CannotSleep, match=reason):
        find_weights(name, METADATA | said)


def test_weights_that_are_named_must_still_have_the_shape_of_the_file(tiny_qwen, tmp_path):
    file = gguf_file(str(tiny_qwen), lambda *_: None)
    assert find_weights(str(file), read_metadata(file), tiny_qwen).source == str(tiny_qwen)
    with pytest.raises(CannotSleep, match="another shape"):
        find_weights("any", METADATA, tiny_qwen)
    (tmp_path / "half.gguf").write_bytes(file.read_bytes()[:900])
    with pytest.raises(ModelError, match="not a whole GGUF"):
        read_metadata(tmp_path / "half.gguf")
