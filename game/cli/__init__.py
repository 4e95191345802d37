"""The command line. Each command imports what it needs, so that the window opens quickly."""

import importlib
import logging
import multiprocessing
import os
import sys
from argparse import Namespace
from contextlib import nullcontext
from functools import partial

from game.cli import crashes, messenger
from game.cli.arguments import parse
from game.cli.ending import as_whole_program
from game.cli.streams import mend_streams


def main(argv: list[str] | None = None) -> int:
    return as_whole_program(lambda: _command(sys.argv[1:])) if argv is None else _command(argv)


def _command(arguments: list[str]) -> int:
    mend_streams()
    multiprocessing.freeze_support()
    if len(arguments) == 3 and arguments[0] == messenger.FLAG:
        messenger.deliver(*arguments[1:])
        return 0
    asked = parse(arguments)
    logging.basicConfig(format="%(message)s")
    tell = partial(messenger.tell, box=asked.command == "play" and not asked.screenshot)
    with crashes.recorded(tell):
        try:
            _run(asked)
        except KeyboardInterrupt:
            return 130
        except Exception as error:
            if isinstance(error, BrokenPipeError) and asked.command != "play":  # as under `| head`
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails too
                return 141
            tell(str(error) if _is_foreseen(error) else crashes.report(error))
            return 1
    return 0


def _run(asked: Namespace) -> None:
    # `play` sees to that itself, since a kiosk that crashes starts again without a word.
    with nullcontext() if asked.command == "play" else messenger.standing_by(box=False):
        importlib.import_module(f"game.cli.{asked.command}").run(asked)


def _is_foreseen(error: Exception) -> bool:
    """Then its message says all that its reader needs."""
    from game.client.launcher import LaunchError

    if isinstance(error, (LaunchError, ImportError)):  # after an ImportError, the next line may raise another
        return isinstance(error, LaunchError)
    from game.host.errors import EXPECTED

    return isinstance(error, EXPECTED)
