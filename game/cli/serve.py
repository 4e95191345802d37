"""`serve`: a world with no window."""

import asyncio
import logging
import signal
import threading
from argparse import Namespace
from contextlib import ExitStack

from game.cli.arguments import options
from game.host import paths
from game.host.hosting import host


def run(asked: Namespace) -> None:
    logging.getLogger("game").setLevel(logging.INFO)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with ExitStack() as cleanup:

        def on_ready(port: int, host_token: str, code: str) -> None:
            token_file = paths.state(f"host-token-{port}")
            paths.write_private(token_file, host_token)
            cleanup.callback(token_file.unlink, missing_ok=True)
            print(f"Serving on http://127.0.0.1:{port}. The host token is in {token_file}.", flush=True)
            if asked.lan:
                print(f"Other machines can join on port {port} with the code {code}.", flush=True)

        asyncio.run(host(options(asked), stop, on_ready))
