"""The window's launcher. It hosts on a second thread, and imports nothing heavy until then."""

import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from urllib.parse import quote, urlsplit

from game.client.launcher import LaunchError, SavedWorld, Ticket
from game.host import paths, saved
from game.host.options import Options, saved_worlds, unused_folder
from game.protocol import DEFAULT_PORT

log = logging.getLogger(__name__)


class LocalLauncher:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._fault: str | None = None
        self._leave_seat: Callable[[], None] = lambda: None

    def worlds(self) -> list[SavedWorld]:
        return [SavedWorld(folder.name, played) for folder, played in saved_worlds().items()]

    def discover(self) -> list[str]:
        return [f"localhost:{self._options.port or DEFAULT_PORT}"]

    def host(self, name: str | None) -> Ticket:
        return self._host(replace(self._options, world=paths.worlds() / name) if name else self._options)

    def create(self, theme: str | None = None) -> Ticket:
        prompt = None if theme else self._options.prompt
        return self._host(replace(self._options, world=unused_folder(), prompt=prompt, theme=theme))

    def join(self, address: str) -> Ticket:
        from filelock import FileLock, Timeout

        self.stop()
        url = _url(address)
        paths.state("seats").mkdir(parents=True, exist_ok=True)
        # Each window that joins one address from this machine has a seat, and so a soul, of its own.
        for number in range(1, sys.maxsize):
            seat = paths.state("seats") / f"{quote(url, safe='')}-{number}"
            lock = FileLock(f"{seat}.lock", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            break
        self._leave_seat = lock.release
        token = seat.read_text(encoding="utf-8") if seat.exists() else ""
        return Ticket(url, token, partial(paths.write_private, seat))

    def delete(self, name: str) -> None:
        self.stop()
        saved.delete(name)

    def fault(self) -> str | None:
        return self._fault

    def stop(self) -> None:
        self._leave_seat()
        self._stopping.set()
        if self._thread:
            self._thread.join()
        self._thread = self._fault = None

    def _host(self, options: Options) -> Ticket:
        self.stop()
        sys.setswitchinterval(0.001)  # or a busy server thread costs the window frames
        ready: Future[Ticket] = Future()
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=self._serve, args=(options, ready, self._stopping), name="server"
        )
        self._thread.start()
        return ready.result()

    def _serve(self, options: Options, ready: Future[Ticket], stopping: threading.Event) -> None:
        try:
            import asyncio

            from game.host.hosting import host

            def on_ready(port: int, host_token: str, code: str) -> None:
                ready.set_result(Ticket(f"http://127.0.0.1:{port}", host_token, lambda token: None))

            asyncio.run(host(options, stopping, on_ready, any_port=True))
        except Exception as error:
            from game.host.hosting import EXPECTED

            if not isinstance(error, EXPECTED):
                log.exception("The world has stopped.")
            if ready.done():
                self._fault = f"The world has stopped: {error}"
            else:
                ready.set_exception(
                    saved.launch_error(error, lambda folder: self._host(replace(options, world=folder)))
                )


def _url(address: str) -> str:
    try:
        parts = urlsplit(f"//{address.strip().removeprefix('http://')}")
        name, port = parts.hostname, parts.port or DEFAULT_PORT
    except ValueError:
        name = None
    if not name or " " in name:
        raise LaunchError(
            f"{address!r} is not an address. Give HOST or HOST:PORT, such as localhost:{DEFAULT_PORT}."
        )
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"
