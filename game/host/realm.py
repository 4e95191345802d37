"""One open world, with its tools, minds and Game Master. It has no sockets and no clock of its own."""

import logging
import shutil
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from game.engine import save_file
from game.engine.engine import Engine
from game.engine.save_file import Damaged
from game.engine.saves import FILE, Save
from game.engine.world import World
from game.host import founding, models, paths
from game.host.options import Options
from game.host.saves import backups, rescue, reserve
from game.host.saves.keeper import Keeper
from game.master.master import Master
from game.master.toolbox import GAME_API, LibraryToolbox
from game.master.upgrades import Upgrades
from game.minds.minds import Minds
from ttc_lib import ToolManager

INDEX_AT_ONCE = 400  # tools that a wish waits for; more than a new world has

log = logging.getLogger(__name__)


class Realm:
    def __init__(self, options: Options, *, backs_up: bool = True) -> None:
        self.folder = options.folder()
        self.model = models.chosen(options.model)
        with ExitStack() as parts:
            found = set(self.folder.iterdir()) if self.folder.is_dir() else None
            unmake = parts.enter_context(ExitStack())
            self._save, saved = parts.enter_context(_opened(self.folder))
            self.marks = self._save.marks
            """Notes that are saved together with the world."""
            if saved is None:
                unmake.callback(_remove_new_files, self.folder, found)
            elif options.prompt or options.theme or options.seed is not None:
                log.warning(
                    "%s holds a world already, so --prompt, --theme and --seed are not used.", self.folder
                )
            index = paths.search_index(self.folder)
            self.tools = parts.enter_context(
                ToolManager(self.folder, api=GAME_API, index_dir=index, index_at_once=INDEX_AT_ONCE)
            )
            toolbox = parts.enter_context(closing(LibraryToolbox(self.tools)))
            self.world = saved or World.new(founding.seed(options))
            self.keeper = Keeper(self._save, self.world, self.tools, backs_up=backs_up)
            if saved:
                self.keeper.open()
            self.engine = Engine(self.world, toolbox)
            self.engine.players_may_fight = options.fights
            self.engine.on_commit.append(self._save.notice)
            upgrades = Upgrades(self.engine, self.tools, paths.ASSETS)
            bare = saved is None and options.theme is not None  # the Game Master brings in its tools
            if not bare:
                upgrades.stock()
            self.master = Master(self.engine, self.tools, paths.ASSETS, self.save)
            parts.callback(self.master.close)
            models.wake(self.master.waking, self.model)
            if saved is None:
                founding.lay(options, self.engine, self.tools)
            upgrades.catch_up(self.marks, new=saved is None, bare=bare)
            if saved is None:
                self._save.write(self.world, whole=True).result()
                unmake.pop_all()
            self.minds = Minds(self.engine)
            for soul in self.world.present():  # nobody is connected yet
                self.minds.leave(soul.id)
            self.engine.on_outcome.append(
                lambda use, outcome: self.tools.log_call(use.tool, not outcome.failed)
            )
            parts.callback(self.keeper.close)
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def save(self) -> Future[None]:
        """Done when the world as it is now is on disk. Regular saving is `keeper.step`."""
        return self._save.write(self.world)


@contextmanager
def scratch_realm(options: Options) -> Iterator[Realm]:
    """A new world that is thrown away afterwards."""
    with TemporaryDirectory() as folder, ExitStack() as parts:
        parts.callback(shutil.rmtree, paths.search_index(Path(folder)), ignore_errors=True)
        yield parts.enter_context(Realm(replace(options, world=Path(folder)), backs_up=False))


@contextmanager
def _opened(folder: Path) -> Iterator[tuple[Save, World | None]]:
    """The locked save, and its world if it has one. Nothing is written until both files have passed."""
    path, has_backups = folder / FILE, bool(backups.listed(folder))
    reserve.give_up_if_full(folder)
    with ExitStack() as held:
        try:
            if has_backups and not (path.is_file() and path.stat().st_size):
                raise Damaged(f"{FILE} is missing or empty.")
            save = held.enter_context(closing(Save(folder)))
            if world := save.load():
                _check_tools(folder, world)
            elif has_backups:
                raise Damaged(f"{FILE} holds no world.")
        except Damaged as damage:
            raise rescue.DamagedWorld(folder, str(damage)) from None
        yield save, world


def _check_tools(folder: Path, world: World) -> None:
    if not (folder / backups.TOOLS).is_file():
        raise Damaged(f"{backups.TOOLS} is missing.")
    with save_file.read_only(folder / backups.TOOLS) as database:
        named = backups.named_tools([*world.entities.values(), *world.timers.values()])
        backups.check_tools(database, named, folder)


def _remove_new_files(folder: Path, found: set[Path] | None) -> None:
    """Leave no half-made world."""
    for file in set(rescue.own_files(folder)) - (found or set()):
        file.unlink()
    if found is None:
        with suppress(OSError):
            folder.rmdir()
