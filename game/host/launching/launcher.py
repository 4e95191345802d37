"""The window's launcher. It hosts or joins one world at a time."""

import logging
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from game.client.launcher import DamagedSave, LaunchError, SavedWorld, Ticket
from game.host import paths
from game.host.launching import saved
from game.host.launching.kiosk import KioskFiles
from game.host.launching.running import RunningWorld
from game.host.options import Options, unused_folder
from game.host.saves import rescue
from game.protocol.friends import Nearby

if TYPE_CHECKING:
    from game.host.launching.joining import Seats

log = logging.getLogger(__name__)


class LocalLauncher:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._running: RunningWorld | None = None
        self._folder: Path | None = None  # of the world last hosted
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
        if self._running and not self._running.fault:
            hosts = self._running.ticket.result()
        else:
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
            self._folder = None
            self._options = replace(self._options, world=None, prompt=None, seed=None, theme=None)

    def fault(self) -> str | None:
        return running.fault if (running := self._running) else None

    def stop(self) -> None:
        if self._joined:
            self._seats.leave()
        running, self._running, self._joined = self._running, None, ""
        if running and (unsaved := running.stop()):
            raise LaunchError(unsaved)

    def _last_world(self) -> Path:
        return self._folder if self._folder and rescue.last_played(self._folder) else self._options.folder()

    def _kiosk_files(self) -> KioskFiles:
        folder = self._last_world()
        return self._kiosks.setdefault(folder, KioskFiles(folder))

    def _host(self, options: Options) -> Ticket:
        self.stop()
        self._folder = options.folder().absolute()
        self._running = RunningWorld(replace(options, world=self._folder))
        try:
            return self._running.ticket.result()
        except Exception as error:
            self.stop()
            raise saved.launch_error(
                error, lambda folder: self._host(replace(options, world=folder))
            ) from None
