"""One connection, and the packets that are queued for it."""

from dataclasses import dataclass
from typing import Any

import msgspec
from engineio import packet

from game.protocol import Gaze, ToClient

BACKLOG = 600  # packets: half a minute of updates


def encoded(event: ToClient, payload: Any) -> packet.Packet:
    """A Socket.IO event in the default namespace, encoded once however many are sent it."""
    return packet.Packet(packet.MESSAGE, "2" + msgspec.json.encode((event, payload)).decode())


@dataclass(eq=False)
class Guest:
    sid: str
    key: str  # what the world knows this player by
    soul: str
    host: bool
    socket: Any  # Engine.IO's
    gaze: Gaze | None = None  # of a host who is overseeing

    def send(self, message: packet.Packet) -> None:
        # Straight onto the queue: nothing is awaited, so one slow guest delays nobody.
        self.socket.queue.put_nowait(message)

    @property
    def hopelessly_behind(self) -> bool:
        return bool(self.socket.queue.qsize() > BACKLOG)
