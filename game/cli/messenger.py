"""Telling the user that Wishforge has failed. A process of its own does it, since a crashed one cannot."""

import os
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from game.cli import crashes

FLAG = "--messenger"
_NATIVE = "Wishforge has crashed, in a driver or one of its libraries."
_COLUMNS = 90


def tell(message: str, *, box: bool) -> None:
    """With `box`, a user who has no terminal is shown it in a window, which may outlast the game."""
    print(message, file=sys.stderr, flush=True)
    if box and not sys.stderr.isatty():
        with suppress(OSError):
            pipe = _start(box=True).stdin
            assert pipe
            with pipe:
                pipe.write(message.encode(errors="backslashreplace"))


@contextmanager
def standing_by(*, box: bool) -> Iterator[None]:
    """Should this process die meanwhile of a fault in native code, the user is told."""
    with _start(box=box and not sys.stderr.isatty()) as messenger:
        try:
            yield
        finally:
            messenger.kill()


def deliver(log_size: str, how: str) -> None:
    """The messenger's own life. Its input ends with a message, or with the process that started it."""
    message = sys.stdin.buffer.read().decode(errors="replace")
    if not message and crashes.crashed_natively(int(log_size)):
        message = crashes.apology(_NATIVE)
        print(message, file=sys.stderr, flush=True)
    if message and how == "box":
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # whoever reads the game's errors need not wait for OK
        _show(message)


def _start(*, box: bool) -> subprocess.Popen[bytes]:
    frozen = getattr(sys, "frozen", False)
    program = [sys.executable] if frozen else [sys.executable, "-c", "from game.cli import main; main()"]
    return subprocess.Popen(
        [*program, FLAG, str(crashes.log_size()), "box" if box else "text"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=sys.__stderr__ or subprocess.DEVNULL,
        cwd=None if frozen else Path(__file__).parents[2],
        # Ctrl-C is for the game.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _show(message: str) -> None:
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or the box would outlast a request to end
    import_module("game.client")  # it keeps pygame's greeting off standard output
    import pygame

    lines = (textwrap.fill(line, _COLUMNS, break_on_hyphens=False) for line in message.splitlines()[:30])
    with suppress(pygame.error):  # there is no display
        pygame.display.init()
        if pygame.display.get_driver() not in ("offscreen", "dummy"):
            pygame.display.message_box("Wishforge has a problem", "\n".join(lines), "error")
