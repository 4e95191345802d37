"""Asking before a command replaces or removes a world."""

from argparse import Namespace

from game.engine.save_file import SaveError


def confirm(question: str, asked: Namespace) -> None:
    """Raises SaveError unless the answer is yes."""
    try:
        agreed = asked.yes or input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        raise SaveError(
            "\nNobody answered, so nothing was changed. To go ahead unasked, add --yes."
        ) from None
    if not agreed:
        raise SaveError("Nothing was changed.")
