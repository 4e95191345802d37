"""What the launcher keeps for a kiosk that hosts: its token as a guest, and the world's clean copy."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.client.launcher import Ticket
from game.engine import save_file, saves
from game.host import paths
from game.host.launching.saved import for_the_window
from game.host.saves import backups, rescue

CLEAN = "clean"


class KioskFiles:
    def __init__(self, folder: Path) -> None:
        self.folder, self._clean = folder, backups.kept(folder, CLEAN)
        self._token, self._token_file = "", paths.state("kiosks") / paths.search_index(folder).name
        with suppress(OSError):
            self._token = self._token_file.read_text(encoding="utf-8", errors="replace")

    def as_guest(self, hosts: Ticket) -> Ticket:
        """A kiosk joins even its own world as a guest, so no slip in the window can lend the host's power."""
        return replace(hosts, token=self._token, remember=self._remember)

    def clean_since(self) -> float | None:
        return self._clean.stat().st_mtime if self._clean.exists() else None

    def keep_clean(self) -> None:
        with for_the_window():
            with save_file.read_only(self.folder / saves.FILE) as database:
                world = database.serialize()
            backups.export(self.folder, world, self._clean)

    def restore_clean(self) -> None:
        with for_the_window():
            rescue.restore(self.folder, self._clean)

    def _remember(self, token: str) -> None:
        if token != self._token:
            self._token = token
            with suppress(OSError):  # on a full disk, it is still the same kiosk until it is restarted
                paths.write_private(self._token_file, token)
