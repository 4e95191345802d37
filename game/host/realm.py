"""One open world, with its tools, minds and Game Master. It has no sockets and no clock of its own."""

import logging
import random
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from game.engine.engine import Engine
from game.engine.saves import FILE, Save
from game.engine.world import World
from game.host import models, paths
from game.host.options import Options
from game.master.genesis import run_world_file
from game.master.master import Master
from game.master.toolbox import GAME_API, LibraryToolbox
from game.minds.minds import Minds
from ttc_lib import ToolManager

log = logging.getLogger(__name__)


class Realm:
    def __init__(self, options: Options) -> None:
        self.folder = options.folder()
        self.model = models.chosen(options.model)
        with ExitStack() as parts:
            found = set(self.folder.iterdir()) if self.folder.is_dir() else None
            unmake = parts.enter_context(ExitStack())
            self._save = Save(self.folder)
            parts.callback(self._save.close)
            if (saved := self._save.load()) is None:
                unmake.callback(_remove_new_files, self.folder, found)
            elif options.prompt or options.seed is not None:
                log.warning("%s holds a world already, so --prompt and --seed are not used.", self.folder)
            self.tools = parts.enter_context(
                ToolManager(self.folder, api=GAME_API, index_dir=paths.search_index(self.folder))
            )
            toolbox = LibraryToolbox(self.tools)
            parts.callback(toolbox.close)
            self.world = saved or World.new(random.getrandbits(31) if options.seed is None else options.seed)
            self.engine = Engine(self.world, toolbox)
            self.engine.players_may_fight = options.fights
            self.master = Master(self.engine, self.tools, paths.ASSETS, self.save)
            parts.callback(self.master.close)
            self.master.waking.wake(self.model)
            if saved is None:
                run_world_file(
                    options.prompt or paths.FIRST_WORLD, self.engine, self.tools, paths.ASSETS / "tools"
                )
                self._save.write(self.world, whole=True).result()
                unmake.pop_all()
            self.minds = Minds(self.engine)
            self.engine.on_commit.append(self._save.notice)
            for soul in self.world.present():  # nobody is connected yet
                self.minds.leave(soul.id)
            self.engine.on_outcome.append(
                lambda use, outcome: self.tools.log_call(use.tool, not outcome.failed)
            )
            parts.callback(lambda: self.save().result())
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def save(self) -> Future[None]:
        return self._save.write(self.world)


@contextmanager
def scratch_realm(options: Options) -> Iterator[Realm]:
    """A new world that is thrown away afterwards."""
    with TemporaryDirectory() as folder, Realm(replace(options, world=Path(folder))) as realm:
        yield realm


def _remove_new_files(folder: Path, found: set[Path] | None) -> None:
    """Leave no half-made world."""
    for file in {*folder.glob(f"{FILE}*"), *folder.glob("tools.sqlite*")} - (found or set()):
        file.unlink()
    if found is None:
        with suppress(OSError):
            folder.rmdir()
