"""When the Game Master is ready to sleep unasked: there is enough new to learn, and nobody wants it."""

import time
from concurrent.futures import Executor, Future

from game.host.realm import Realm
from game.host.sleep import diary
from game.master.schooling.course import news

ENOUGH = 10  # new tools
QUIET = 600.0  # seconds without a wish
LOOK_EVERY = 60.0


class Drowsiness:
    def __init__(self, realm: Realm, worker: Executor) -> None:
        self._realm, self._worker = realm, worker
        self._since = self._earlier = 0.0
        self._look_at = 0.0
        self._counting: Future[int] | None = None

    @property
    def wanted(self) -> bool:
        master = self._realm.master
        return time.monotonic() - master.wishes.wanted_at < QUIET or master.creator.unfinished

    def due(self) -> bool:
        """Ask in each tick. The library is read on the worker."""
        now = time.monotonic()
        if self.wanted or self._realm.master.waking.model is None:
            self._counting = None
        elif self._counting and self._counting.done():
            counted, self._counting = self._counting, None
            return not counted.exception() and counted.result() >= ENOUGH
        elif not self._counting and now >= self._look_at:
            self._counting, self._look_at = self._worker.submit(self._count), now + LOOK_EVERY
        return False

    def start_afresh(self) -> None:
        """However a sleep ends, the same tools do not bring on another."""
        self._earlier, self._since, self._counting = self._since, time.time(), None

    def put_off(self) -> None:
        """The sleep that was due did not begin, so its tools are still new."""
        self._since = self._earlier

    def _count(self) -> int:
        return news(self._realm.tools, max(self._since, diary.last_tried(self._realm.folder)))
