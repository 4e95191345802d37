"""A world that is hosted on a second thread, which is the first to import anything heavy."""

import logging
import threading
from concurrent.futures import Future

from game.client.launcher import Ticket
from game.host.options import Options

log = logging.getLogger(__name__)


class RunningWorld:
    def __init__(self, options: Options) -> None:
        self.ticket: Future[Ticket] = Future()
        """The host's own, once the world is open, or else the error that kept it from opening."""
        self.fault: str | None = None
        """Why it has stopped by itself, if it has."""
        self._unsaved: str | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, args=(options,), name="server")
        self._thread.start()

    def stop(self) -> str | None:
        """Save and close it. If that last save fails, it says why."""
        self._stopping.set()
        self._thread.join()
        return self._unsaved

    def _serve(self, options: Options) -> None:
        def on_ready(port: int, host_token: str, code: str) -> None:
            self.ticket.set_result(Ticket(f"http://127.0.0.1:{port}", host_token, lambda token: None))

        try:
            import asyncio

            from game.host.hosting import host

            asyncio.run(host(options, self._stopping, on_ready, any_port=True))
        except Exception as error:
            if not self.ticket.done():
                self.ticket.set_exception(error)
            elif self._stopping.is_set():
                self._unsaved = str(error)
            else:
                self.fault = f"The world has stopped: {error}"
            from game.host.errors import EXPECTED

            if not isinstance(error, EXPECTED):
                log.exception("The world has stopped.")
