"""What every scene that shows a world does first in a frame."""

from game.client.connection import Connection
from game.client.launcher import Launcher
from game.client.visit import Visit


def follow_world(visit: Visit, connection: Connection, launcher: Launcher, seconds: float) -> str | None:
    """Take in what the server has sent, and move the view on. If the visit is over, it says why."""
    while not connection.inbox.empty():
        visit.hear(connection.inbox.get())
    visit.view.advance(seconds)
    return launcher.fault() or visit.ended
