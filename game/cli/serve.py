"""`serve`: a world with no window."""

import asyncio
import gc
import logging
import signal
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack

from game.cli.arguments import options
from game.host import paths
from game.host.hosting import host
from game.host.lan import network
from game.host.launching.joining import host_token_file

OPEN_FILES = 4096  # macOS starts a program with 256, and each guest takes one

log = logging.getLogger(__name__)


def run(asked: Namespace) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", force=True)
    logging.getLogger("game").setLevel(logging.INFO)
    stop = threading.Event()
    _set_on_signals(stop)
    sys.setswitchinterval(0.0003)  # or players wait for the threads that save
    with ExitStack() as cleanup:

        def on_ready(port: int, host_token: str, code: str) -> None:
            token_file = host_token_file(port)
            paths.write_private(token_file, host_token)
            cleanup.callback(token_file.unlink, missing_ok=True)
            print(f"Serving on http://127.0.0.1:{port}. The host token is in {token_file}.")
            print(f"To attach a window as the host, run: wishforge --join localhost:{port}")
            print(_invitation(asked.lan, port, code), flush=True)
            gc.freeze()  # looking through all that was imported would stop play for a tenth of a second
            gc.set_threshold(10_000, 3, 10)  # a crowd's messages, which free themselves, would set it off

        with _runner() as runner:
            runner.run(host(options(asked), stop, on_ready))
    log.info("The world is closed.")


def _set_on_signals(stop: threading.Event) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if number := getattr(signal, name, None):
            under_nohup = name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
            if not under_nohup:
                signal.signal(number, lambda *_: stop.set())


def _invitation(lan: bool, port: int, code: str) -> str:
    if not lan:
        return (
            f"Only this machine can join. With --lan, or Open to friends, others can, with the code {code}."
        )
    addresses = " or ".join(f"{address.ip}:{port}" for address in network.own_addresses())
    return (
        f"Friends can join at {addresses or 'this machine, once it is on a network,'} with the code {code}."
    )


def _runner() -> asyncio.Runner:
    if sys.platform == "win32":
        return asyncio.Runner()
    import resource

    import uvloop

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= now < OPEN_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES if most < 0 else min(most, OPEN_FILES), most))
    return asyncio.Runner(loop_factory=uvloop.new_event_loop)
