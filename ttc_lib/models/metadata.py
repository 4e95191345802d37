"""What a GGUF file says of itself."""

import struct
from pathlib import Path
from typing import Any, BinaryIO

from ttc_lib.errors import ModelError

# A model that has slept carries these. Ollama passes them on, as it does every key that is not a list.
TAUGHT = "general.ttc.taught"  # the system prompt of its course
ORIGIN = "general.ttc.origin"  # the repository or folder of the weights that it was trained from
TEMPLATE = "general.ttc.template"  # the chat template that it was trained on, in Ollama's language

_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_TEXT, _LIST = 8, 9
_LONGEST_TEXT = 1 << 24


def read_metadata(path: Path) -> dict[str, Any]:
    """Every key but the lists. The gguf package would spend seconds on the vocabulary."""
    try:
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise ValueError("it does not begin as one does")
            _number(file, "I"), _number(file, "Q")  # its version, and how many tensors it has
            pairs = [(_value(file, _TEXT), _value(file, _number(file, "I"))) for _ in range(_number(file))]
    except (OSError, ValueError, KeyError, OverflowError, RecursionError, struct.error) as error:
        raise ModelError(f"{path} is not a whole GGUF file ({error}). Fetch it again.") from None
    return {key: value for key, value in pairs if value is not None}


def _value(file: BinaryIO, kind: int) -> Any:
    if kind == _TEXT:
        if (length := _number(file)) > _LONGEST_TEXT:
            raise ValueError("a text in it is too long")
        return file.read(length).decode(errors="replace")
    if kind != _LIST:
        return _number(file, _NUMBERS[kind])
    kind, count = _number(file, "I"), _number(file)
    if kind in _NUMBERS:
        file.seek(count * struct.calcsize(_NUMBERS[kind]), 1)
    else:
        for _ in range(count):
            _value(file, kind)
    return None


def _number(file: BinaryIO, code: str = "Q") -> Any:
    return struct.unpack(f"<{code}", file.read(struct.calcsize(code)))[0]
