"""Converting llama or qwen2 safetensors to an 8-bit GGUF file, one tensor at a time and without torch."""

import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from safetensors import SafetensorError, safe_open

from ttc_lib.downloads import OnProgress
from ttc_lib.errors import ModelError

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "qwen2": gguf.MODEL_ARCH.QWEN2}
Amend = Callable[[str, np.ndarray], np.ndarray]
"""Takes a tensor's name and values, and gives the values to store."""
_TYPES = gguf.GGMLQuantizationType
_USE_GGUF = "Use a GGUF file or repository of this model instead."


def read_config(folder: Path) -> dict[str, Any]:
    """The model's configuration, if it is of a kind that can be converted."""
    config = _read(folder / "config.json")
    if config.get("model_type") not in ARCHITECTURES:
        raise ModelError(
            f"Only llama and qwen2 models can be converted, not {config.get('model_type')}. {_USE_GGUF}"
        )
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    if rope.get("rope_type", rope.get("type", "default")) != "default" or "quantization_config" in config:
        raise ModelError(
            f"A model with scaled positions or quantised weights cannot be converted. {_USE_GGUF}"
        )
    defaults = {"rope_theta": rope.get("rope_theta", 10_000.0)}
    return defaults | {key: value for key, value in config.items() if value is not None}


def convert(
    folder: Path,
    target: Path,
    on_progress: OnProgress,
    amend: Amend = lambda _, values: values,
    metadata: Mapping[str, str] | None = None,
) -> None:
    config = read_config(folder)
    writer = gguf.GGUFWriter(target, config["model_type"])
    try:
        for key, text in (metadata or {}).items():
            writer.add_string(key, text)
        config.setdefault("num_key_value_heads", config["num_attention_heads"])
        _describe_model(writer, config)
        _describe_tokenizer(writer, folder, config)
        _write_tensors(writer, folder, config, amend, on_progress)
    except (KeyError, ValueError, SafetensorError) as error:
        raise ModelError(f"The model in {folder} is incomplete or damaged ({error!r}). {_USE_GGUF}") from None
    finally:
        writer.close()


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    head_size = config.get("head_dim", config["hidden_size"] // config["num_attention_heads"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(config["rope_theta"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer, size = _read(folder / "tokenizer.json"), config["vocab_size"]
    pieces = tokenizer["model"].get("byte_fallback", False)  # SentencePiece, as in Llama 2
    tokens, kinds = [f"[PAD{number}]" for number in range(size)], [gguf.TokenType.UNUSED] * size
    for token, number in tokenizer["model"]["vocab"].items():
        is_byte = pieces and len(token) == 6 and token.startswith("<0x")
        tokens[number], kinds[number] = token, gguf.TokenType.BYTE if is_byte else gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("llama" if pieces else "gpt2")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    if pieces:
        writer.add_token_scores([-float(number) for number in range(size)])  # ids follow the order of merging
    elif config["model_type"] == "qwen2":
        writer.add_tokenizer_pre("qwen2")
    else:
        splitting = json.dumps(tokenizer["pre_tokenizer"])
        writer.add_tokenizer_pre(
            "smollm" if '"Digits"' in splitting else "llama-bpe" if "{1,3}" in splitting else "gpt-2"
        )
    # This adds the merges, the special tokens and the chat template.
    gguf.SpecialVocab(folder, load_merges=not pieces, n_vocab=size).add_to_gguf(writer, quiet=True)


def _write_tensors(
    writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any], amend: Amend, report: OnProgress
) -> None:
    import ml_dtypes  # noqa: F401  (teaches numpy bfloat16; its import stalls every other thread)

    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with ExitStack() as opened:
        files: list[Any] = [opened.enter_context(safe_open(p, "numpy")) for p in folder.glob("*.safetensors")]
        tensors = {key: file for file in files for key in file.keys() if "rotary_emb" not in key}  # noqa: SIM118
        if not tensors:
            raise ValueError("no .safetensors file")
        for key, file in tensors.items():
            if (name := names.get_name(key, try_suffixes=(".weight", ".bias"))) is None:
                raise KeyError(key)
            shape = file.get_slice(key).get_shape()
            size = int(np.prod(gguf.quant_shape_to_byte_shape(shape, _stored_as(shape))))
            writer.add_tensor_info(name, shape, np.dtype(np.float32), size, _stored_as(shape))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (key, file) in enumerate(tensors.items(), 1):
            values = amend(key, file.get_tensor(key).astype(np.float32))
            if config["model_type"] == "llama" and (count := heads.get(key.split(".")[-2])):
                # Hugging Face keeps the two halves of each rotation apart; a GGUF llama interleaves them.
                halves = values.reshape(count, 2, -1, *values.shape[1:])
                values = halves.swapaxes(1, 2).reshape(values.shape)
            writer.write_tensor_data(gguf.quantize(values, _stored_as(values.shape)))
            report("converting", done, len(tensors))


def _stored_as(shape: tuple[int, ...]) -> gguf.GGMLQuantizationType:
    return _TYPES.Q8_0 if len(shape) > 1 and shape[-1] % 32 == 0 else _TYPES.F32


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError) as error:
        raise ModelError(f"Could not read {path}: {error}. {_USE_GGUF}") from None
