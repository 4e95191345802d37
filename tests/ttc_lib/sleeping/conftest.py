import json

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, trainers

CHATML = """{% for m in messages %}<|im_start|>{{ m.role }}
{{ m.content }}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""
QWEN_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+"
    r"|\s+(?!\S)|\s+"
)


@pytest.fixture(scope="session")
def tiny_qwen(tmp_path_factory):
    """A folder with a random qwen2 of two layers: biases, shared keys, tied embeddings and byte-level BPE."""
    folder = tmp_path_factory.mktemp("weights") / "Tiny-Qwen"
    folder.mkdir()
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(QWEN_WORDS), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False)
    tokenizer.train_from_iterator(["system user assistant\n\n\n  the river, yes no\n"], trainer)
    tokenizer.add_special_tokens(["<|endoftext|>", "<|im_start|>", "<|im_end|>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    size = tokenizer.get_vocab_size() + 5  # Qwen pads its vocabulary too
    config = {
        "model_type": "qwen2",
        "vocab_size": size,
        "hidden_size": 64,
        "intermediate_size": 96,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "max_position_embeddings": 8192,
        "rms_norm_eps": 1e-6,
        "rope_theta": 500.0,
        "tie_word_embeddings": True,
    }
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer_config.json").write_text(
        json.dumps({"eos_token": "<|im_end|>", "chat_template": CHATML})
    )
    layer = {"self_attn.o_proj.weight": (64, 64), "mlp.down_proj.weight": (64, 96)}
    layer |= {f"mlp.{part}_proj.weight": (96, 64) for part in ("up", "gate")}
    layer |= {f"{part}_layernorm.weight": (64,) for part in ("input", "post_attention")}
    for part, rows in {"q": 64, "k": 32, "v": 32}.items():
        layer |= {f"self_attn.{part}_proj.weight": (rows, 64), f"self_attn.{part}_proj.bias": (rows,)}
    shapes = {f"layers.{number}.{name}": shape for name, shape in layer.items() for number in (0, 1)}
    shapes |= {"embed_tokens.weight": (size, 64), "norm.weight": (64,)}
    chance = np.random.default_rng(1)
    tensors = {
        f"model.{name}": chance.normal("norm" in name, 0.15, shape).astype("f4")
        for name, shape in shapes.items()
    }
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    return folder
