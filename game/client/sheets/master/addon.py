"""The Game Master's part of the playing screen: its tiles in the menu, and the offer of a model."""

from game.client.addon import Addon, MenuEntry
from game.client.hud.master import arrangements
from game.client.sheets.master.codex import Codex
from game.client.sheets.master.home import Home, offer

FIRST_LOOK = 2.0  # seconds in which the player sees the world before anything is asked


class MasterAddon(Addon):
    _played = 0.0
    _offered = False
    _refusal_told = ""

    def entries(self) -> list[MenuEntry]:
        shell, visit = self.shell, self.visit
        if shell.kiosk:
            return []
        return [
            MenuEntry("🔮", "The Game Master", lambda: shell.open(Home(shell, visit)), host=True),
            MenuEntry("📖", "The codex", lambda: shell.open(Codex(shell, visit))),
        ]

    def update(self, seconds: float) -> None:
        self._played += seconds * (self in getattr(self.shell.scene, "addons", ()))  # not while entering
        if self.shell.kiosk or self.shell.sheets or self.acting.aiming or self._played < FIRST_LOOK:
            return
        kept = arrangements(self.visit)
        if (kept.offer and not self._offered) or kept.refused not in ("", self._refusal_told):
            self._offered, self._refusal_told = True, kept.refused
            offer(self.shell, self.visit)
