"""The reminder that a kiosk is being played with the host's powers, which look no different."""

from game.client.addon import Addon, Badge


class HostWarning(Addon):
    def badges(self) -> list[Badge]:
        if not (self.shell.kiosk and self.visit.host):
            return []
        text = "You are in as the host. Tap here to lock the kiosk."
        return [Badge("host", "👑", text, self.shell.kiosk.end_visit, warning=True)]
