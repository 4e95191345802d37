"""The window's launcher. It hosts on a second thread, and imports nothing heavy until then."""

import logging
import threading
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from game.client.launcher import DamagedSave, LaunchError, SavedWorld, Ticket
from game.host import paths
from game.host.launching import saved
from game.host.launching.kiosk import KioskFiles
from game.host.options import Options, unused_folder
from game.host.saves import rescue
from game.protocol.friends import Nearby

if TYPE_CHECKING:
    from game.host.launching.joining import Seats

log = logging.getLogger(__name__)


class LocalLauncher:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._fault: str | None = None
        self._unsaved: str | None = None
        self._folder: Path | None = None  # of the world last hosted
        self._hosts: Ticket | None = None
        self._kiosks: dict[Path, KioskFiles] = {}
        self._joined = ""

    @cached_property
    def _seats(self) -> "Seats":
        from game.host.launching.joining import Seats

        return Seats()

    def worlds(self) -> list[SavedWorld]:
        return saved.listed(self._folder)

    def discover(self) -> list[Nearby]:
        return self._seats.nearby()

    def host(self, name: str | None) -> Ticket:
        return self._host(replace(self._options, world=paths.worlds() / name if name else self._last_world()))

    def create(self, theme: str | None = None) -> Ticket:
        prompt = None if theme else self._options.prompt
        return self._host(replace(self._options, world=unused_folder(), prompt=prompt, theme=theme))

    def join(self, address: str, kiosk: bool = False) -> Ticket:
        self.stop()
        self._joined = address
        return self._seats.join(address, kiosk=kiosk)

    def joined(self) -> str:
        return self._joined

    def kiosk(self, address: str, as_host: bool = False) -> Ticket:
        if address:
            return self.join(address, kiosk=True)
        hosts = self._hosts
        if hosts is None or self._fault:
            try:
                hosts = self.host(None)
            except DamagedSave as damage:
                log.warning("The kiosk goes back to a backup. %s", damage)
                hosts = damage.restore()
        return hosts if as_host else self._kiosk_files().as_guest(hosts)

    def clean_since(self) -> float | None:
        return self._kiosk_files().clean_since()

    def restore_clean(self) -> None:
        self.stop()
        self._kiosk_files().restore_clean()

    def keep_clean(self) -> None:
        self.stop()
        self._kiosk_files().keep_clean()

    def delete(self, name: str) -> None:
        self.stop()
        saved.delete(name)
        if self._folder == paths.worlds() / name:
            self._folder, self._options = (
                None,
                replace(self._options, world=None, prompt=None, seed=None, theme=None),
            )

    def fault(self) -> str | None:
        return self._fault

    def stop(self) -> None:
        if self._joined:
            self._seats.leave()
        self._stopping.set()
        if self._thread:
            self._thread.join()
        unsaved, self._joined = self._unsaved, ""
        self._thread = self._fault = self._hosts = self._unsaved = None
        if unsaved:
            raise LaunchError(unsaved)

    def _last_world(self) -> Path:
        return self._folder if self._folder and rescue.last_played(self._folder) else self._options.folder()

    def _kiosk_files(self) -> KioskFiles:
        folder = self._last_world()
        return self._kiosks.setdefault(folder, KioskFiles(folder))

    def _host(self, options: Options) -> Ticket:
        self.stop()
        ready: Future[Ticket] = Future()
        self._stopping, self._folder = threading.Event(), options.folder().absolute()
        self._thread = threading.Thread(
            target=self._serve,
            args=(replace(options, world=self._folder), ready, self._stopping),
            name="server",
        )
        self._thread.start()
        self._hosts = ready.result()
        return self._hosts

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
            if not ready.done():
                ready.set_exception(
                    saved.launch_error(error, lambda folder: self._host(replace(options, world=folder)))
                )
            elif stopping.is_set():
                self._unsaved = str(error)
            else:
                self._fault = f"The world has stopped: {error}"
