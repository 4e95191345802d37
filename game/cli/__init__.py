"""The command line. Each command imports what it needs, so that the window opens quickly."""

import importlib
import io
import logging
import multiprocessing
import os
import sys

from game.cli.arguments import parse


def main(argv: list[str] | None = None) -> int:
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows console may lack a name's letters
            stream.reconfigure(errors="backslashreplace")
    asked = parse(sys.argv[1:] if argv is None else argv)
    logging.basicConfig(format="%(message)s")
    try:
        importlib.import_module(f"game.cli.{asked.command}").run(asked)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails too
        return 141
    except Exception as error:
        from game.client.launcher import LaunchError
        from game.host.hosting import EXPECTED

        if not isinstance(error, (*EXPECTED, LaunchError)):
            raise
        print(error, file=sys.stderr)
        return 1
    return 0
