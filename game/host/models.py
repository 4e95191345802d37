"""The user's choice of model. It is the user's, and is never saved in a world."""

from game.host import paths
from game.protocol.waking import ModelChoice
from ttc_lib import find_model

CHOICES = [
    ModelChoice("builtin", "Qwen2.5 Coder 1.5B", "A 1.1 GB download. It runs on this machine."),
    ModelChoice(
        "builtin:HuggingFaceTB/SmolLM2-1.7B-Instruct",
        "SmolLM2 1.7B",
        "A 3.4 GB download. It runs on this machine.",
    ),
]


def chosen(asked: str | None) -> str:
    saved = paths.settings("model.txt")
    return asked or find_model(saved.read_text(encoding="utf-8").strip() if saved.exists() else None)


def remember(spec: str) -> None:
    paths.write_private(paths.settings("model.txt"), spec)
