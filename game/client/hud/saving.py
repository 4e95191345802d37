"""The warning that the world is not being saved."""

from game.client.addon import Addon, Badge
from game.client.sheets.menu import Menu, Option
from game.protocol.saving import FEED, Saving


class SavingWarning(Addon):
    _was_paused = False

    def badges(self) -> list[Badge]:
        text = f"Saving is paused: {self._paused}."
        return [Badge("saving", "💾", text, self._explain, warning=True)] if self._paused else []

    def update(self, seconds: float) -> None:
        paused = bool(self._paused)
        if paused and not self._was_paused:
            self.visit.notify("The world cannot be saved just now.", "refused")
        elif self._was_paused and not paused:
            self.visit.notify("The world is being saved again. Nothing was lost.", "done")
        self._was_paused = paused

    @property
    def _paused(self) -> str:
        saving = self.visit.latest(FEED, Saving)
        return saving.paused if saving else ""

    def _explain(self) -> None:
        who = "Make room on this computer's disk" if self.visit.host else "The host can make room on the disk"
        note = (
            f"All that was saved is safe, and you can play on. {who}, and the rest will be saved at once. "
            "Wishes wait until then. If the world is closed first, the play since this warning may be lost."
        )
        play_on = Option("Play on", lambda: None, bright=True)
        self.shell.open(Menu(self.shell.gui, "Saving is paused", [play_on], note))
