"""One who has been let in, and how much of the server it may have."""

import asyncio
import time

from token_bucket import Limiter, MemoryStorage

from game.protocol import Gaze
from game.server import limits
from game.server.wire import Line


class Guest:
    def __init__(self, sid: str, key: str, soul: str, host: bool, line: Line) -> None:
        self.sid, self.soul, self.host, self.line = sid, soul, host, line
        self.key = key
        """What the world knows this player by."""
        self.gaze: Gaze | None = None  # of a host who is overseeing
        self.follows_friends = False
        self.send = line.send
        self.slow_commands, self.in_order = asyncio.Semaphore(limits.SLOW_COMMANDS), asyncio.Lock()
        self._messages = Limiter(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, MemoryStorage())
        self._refusals = Limiter(limits.MESSAGES_A_SECOND, limits.REFUSALS, MemoryStorage())
        self._busy_until = 0.0

    def may_send(self, messages: int = 1) -> bool:
        return self.host or self._messages.consume("own", messages)

    def may_be_refused(self) -> bool:
        return self._refusals.consume("own")

    def charge(self, seconds: float) -> None:
        """For the server's time that one of its messages took."""
        earliest = time.monotonic() - (seconds + limits.TIME_AT_ONCE) / limits.SHARE_OF_TIME
        self._busy_until = max(self._busy_until, earliest) + seconds / limits.SHARE_OF_TIME

    async def wait_its_turn(self) -> None:
        """A guest whose messages are costly is heard less often. Nobody else waits."""
        while not self.host and (left := self._busy_until - time.monotonic()) > 0:
            await asyncio.sleep(left)
