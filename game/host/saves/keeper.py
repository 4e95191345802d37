"""Keeping an open world safe: saving it, backing it up, and saying when neither can be done."""

import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from game.engine.save_file import SaveError
from game.engine.saves import Save
from game.engine.world import World
from game.host.saves import backups, reserve
from ttc_lib import ToolManager

T = TypeVar("T")
SAVE_EVERY = 0.5
BACK_UP_EVERY = 600.0
SLOW_SECONDS = 5.0  # a write that takes longer is a pause in saving

log = logging.getLogger(__name__)


class Keeper:
    """It is called on the world's thread. Only `open` and `close` wait for the disk."""

    def __init__(self, save: Save, world: World, tools: ToolManager, *, backs_up: bool = True) -> None:
        self.paused = ""
        """Why saving is paused, if it is. It names no path, so guests may be told."""
        self._save, self._world, self._tools, self._backs_up = save, world, tools, backs_up
        self._folder = save.path.parent
        self._archivist = ThreadPoolExecutor(1, "backup")
        self._writing: Future[None] | None = None
        self._written_at = self._backed_up_at = time.monotonic()

    def open(self) -> None:
        """Call it before the first write to a world that was loaded, or the older format is not kept."""
        older = self._save.format if self._save.outdated else None
        if older and self._backs_up and not any(each.lasting for each in backups.listed(self._folder)[:1]):
            self._back_up(self._save.image(), older)
        elif not any(0 <= time.time() - each.made < BACK_UP_EVERY for each in backups.listed(self._folder)):
            self._backed_up_at -= BACK_UP_EVERY

    def step(self) -> None:
        """Call it often. It starts a save or a backup when one is due."""
        now = time.monotonic()
        if self._writing and not self._writing.done():
            self._note("the disk is not answering" if now - self._written_at > SLOW_SECONDS else self.paused)
            return
        self._note(self._save.trouble or self._tools.trouble)
        if now - self._written_at >= SAVE_EVERY:
            self._writing, self._written_at = self._save.write(self._world), now
            if self._backs_up and not self.paused and now - self._backed_up_at >= BACK_UP_EVERY:
                self._backed_up_at = now
                self._archivist.submit(self._back_up, self._save.image())

    def export(self, path: Path) -> Future[None]:
        """Write the world as it is now to a zip file, which `rescue.restore` takes as it does a backup."""
        written, image = self._save.write(self._world), self._save.image()

        def pack() -> None:
            written.result()
            backups.export(self._folder, image.result(), path)

        return self._archivist.submit(pack)

    def in_turn(self, job: Callable[[], T]) -> Future[T]:
        """Run a job on the worker, after the backups and deletions that are under way."""
        return self._archivist.submit(job)

    def forget_tools(self, names: list[str]) -> Future[None]:
        """Delete tools that the world no longer names, once neither the disk nor a backup under way does."""
        for name in names:  # an artifact that was bound to one meanwhile would leave the world damaged
            self._tools.withdraw_tool(name)
        written = self._save.write(self._world)

        def delete() -> None:
            written.result()
            for name in names:
                self._tools.delete_tool(name)

        return self._archivist.submit(delete)

    def close(self) -> None:
        """Raises SaveError if the last of the play could not be saved."""
        self._archivist.shutdown()
        spare = backups.listed(self._folder)[1:]
        while error := self._save.write(self._world, insist=True).exception():
            full = "full" in self._save.trouble
            if full and reserve.give_up(self._folder):
                continue
            if not (full and spare):
                raise SaveError(f"{error}. The world is as it was when it was last saved.")
            spare.pop().path.unlink(missing_ok=True)  # the present is worth more than the oldest backup
        if self._backs_up:
            self._back_up(self._save.image())

    def _back_up(self, image: Future[bytes], of_format: int | None = None) -> None:
        try:
            backups.make(self._folder, backups.with_tools(self._folder, image.result()), of_format=of_format)
        except (SaveError, OSError, sqlite3.Error) as error:
            log.warning("No backup of %s was made. %s", self._folder, error)
        reserve.hold(self._folder)

    def _note(self, trouble: str) -> None:
        paused = "the disk is full" if "disk is full" in trouble else trouble
        if paused and not self.paused:
            log.warning("Saving to %s is paused: %s. Play goes on, and will be saved.", self._folder, paused)
        elif self.paused and not paused:
            log.warning("Saving has resumed, and nothing was lost.")
        self.paused = paused
