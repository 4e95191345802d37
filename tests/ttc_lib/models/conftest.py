import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from ttc_lib.models.weights import gguf_file


@pytest.fixture(scope="session")
def small_spec():
    return "builtin:HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def small_gguf(small_spec):
    return gguf_file(small_spec.removeprefix("builtin:"), lambda *_: None)


@pytest.fixture
def tiny_llama(tmp_path):
    """A folder with a random one-layer model, its weights in two files, and a SentencePiece vocabulary."""
    folder = tmp_path / "tiny"
    folder.mkdir()
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), "▁a", "▁ab", "▁", "a", "b"]
    files = {
        "config": {
            "model_type": "llama",
            "vocab_size": len(tokens),
            "hidden_size": 64,
            "intermediate_size": 48,
            "num_hidden_layers": 1,
            "num_attention_heads": 2,
            "max_position_embeddings": 8192,
            "rms_norm_eps": 1e-5,
            "rope_parameters": {"rope_theta": 5000, "rope_type": "default"},
        },
        "tokenizer": {
            "added_tokens": [{"id": n, "content": tokens[n], "special": True} for n in range(3)],
            "model": {"byte_fallback": True, "vocab": {token: n for n, token in enumerate(tokens)}},
        },
        "tokenizer_config": {
            "bos_token": "<s>",
            "eos_token": "</s>",
            "chat_template": "{% for message in messages %}{{ message.content }}{% endfor %}",
        },
    }
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    layer = {f"self_attn.{part}_proj": (64, 64) for part in "qkvo"}
    layer |= {"mlp.up_proj": (48, 64), "mlp.gate_proj": (48, 64), "mlp.down_proj": (64, 48)}
    layer |= {"input_layernorm": (64,), "post_attention_layernorm": (64,)}
    shards = [{f"layers.0.{name}": shape for name, shape in layer.items()}]
    shards.append({"embed_tokens": (len(tokens), 64), "norm": (64,)})
    chance = np.random.default_rng(1)
    for number, shapes in enumerate(shards, 1):
        tensors = {
            f"model.{name}.weight": chance.normal(0, 0.1, shape).astype("f2")
            for name, shape in shapes.items()
        }
        save_file(tensors, folder / f"model-0000{number}-of-00002.safetensors")
    return folder
