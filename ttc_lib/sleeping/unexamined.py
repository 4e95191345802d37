"""A trained model whose exam could not be held. It waits, so that the next sleep need not train it."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from ttc_lib.sleeping.course import Course
from ttc_lib.sleeping.shelf import shelf


class Training(msgspec.Struct, frozen=True):
    order: str
    losses: tuple[float, ...]
    seconds: float


def order_of(weights: str, course: Course, minutes: float) -> str:
    """The same for two sleeps that would train alike."""
    return hashlib.sha256(msgspec.json.encode([weights, float(minutes), course.chats()])).hexdigest()


def set_aside(file: Path, training: Training) -> bool:
    with suppress(OSError):
        model, record = _files()
        model.parent.mkdir(exist_ok=True)
        file.replace(model)
        record.write_bytes(msgspec.json.encode(training))
        return True
    return False


def take_up(order: str, file: Path) -> Training | None:
    """Move the waiting model to `file`, if it was trained to this order. Any other is deleted."""
    model, record = _files()
    try:
        with suppress(OSError, msgspec.DecodeError):
            if (training := msgspec.json.decode(record.read_bytes(), type=Training)).order == order:
                model.replace(file)
                return training
        return None
    finally:
        shutil.rmtree(model.parent, ignore_errors=True)


def _files() -> tuple[Path, Path]:
    folder = shelf() / "unexamined"
    return folder / "model.gguf", folder / "training.json"
