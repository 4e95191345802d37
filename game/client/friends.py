"""The host's way to its friends, from the playing screen."""

from collections.abc import Callable

from game.client.addon import Addon, Badge, MenuEntry
from game.client.sheets.friends import Friends, spaced
from game.client.shell import Shell
from game.client.visit import Visit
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
        reminding = self._played < REMINDER_SECONDS and not self.shell.kiosk  # its visitors are no friends
        if invitation and reminding and any(not each.address for each in invitation.visitors):
            return [Badge("friends", "🤝", "Friends have played here. Tap to let them in.", self._open)]
        return []

    def _open(self) -> None:
        sheet = Friends(self.shell, self.visit)
        self.shell.open_once(sheet)
        sheet.let_in()

    def _show(self) -> None:
        self.shell.open_once(Friends(self.shell, self.visit))


def warn_before_closing(shell: Shell, visit: Visit, then: Callable[[], None]) -> None:
    """`then` leaves the world. If this window hosts it, that ends the game for everyone."""
    invitation = visit.latest("invitation", Invitation) if visit.host else None
    names = [each.name for each in invitation.visitors if each.address] if invitation else []
    if not names or shell.launcher.joined():
        then()
        return
    title = f"{names[0]} is still playing" if len(names) == 1 else f"{len(names)} friends are still playing"
    note = "The world closes when you leave. Nothing is lost, and they can come back when you open it again."
    shell.confirm(title, note, stay="Play on", go="Close the world", then=then)
