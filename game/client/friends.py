"""The host's way to its friends, from the playing screen."""

from game.client.addon import Addon, Badge, MenuEntry
from game.client.sheets.friends import Friends, spaced
from game.protocol.friends import Invitation

REMINDER_SECONDS = 45


class Inviting(Addon):
    _played = 0.0

    def update(self, seconds: float) -> None:
        self._played += seconds

    def entries(self) -> list[MenuEntry]:
        invitation = self.visit.latest("invitation", Invitation)
        if invitation and invitation.open:
            return [MenuEntry("🤝", "Friends", self._show, host=True)]
        return [MenuEntry("🤝", "Open to friends", self._open, host=True)]

    def badges(self) -> list[Badge]:
        invitation = self.visit.latest("invitation", Invitation) if self.visit.host else None
        if invitation and invitation.open:
            return [Badge("friends", "🤝", f"Friends' code: {spaced(invitation.code)}", self._show)]
        if invitation and self._played < REMINDER_SECONDS and any(not v.address for v in invitation.visitors):
            return [Badge("friends", "🤝", "Friends have played here. Tap to let them in.", self._open)]
        return []

    def _open(self) -> None:
        sheet = Friends(self.shell, self.visit)
        self.shell.open_once(sheet)
        sheet.let_in()

    def _show(self) -> None:
        self.shell.open_once(Friends(self.shell, self.visit))
