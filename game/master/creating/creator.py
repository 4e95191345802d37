"""The making of a world, as the world's thread sees it. None of its methods waits for a model."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from msgspec.structs import replace

from game.engine.engine import Engine
from game.engine.world import slug
from game.master import genesis
from game.master.creating import stocking, village
from game.master.creating.author import Author
from game.master.creating.book import UNASKED, Book, Chapter, Step
from game.master.creating.borrowing import FIRST_WORLD, FirstWorld
from game.master.creating.job import Job
from game.master.creating.palette import Palette
from game.master.creating.site import Site
from game.master.herald import Herald
from game.master.lines import one_line
from game.master.proving import Setting
from game.master.world_file import Command, WorldFileError
from game.protocol.creating import FEED, LONGEST_THEME, Making
from ttc_lib import Cancelled, Model, ToolError, ToolManager

SECONDS_A_TICK = 0.004  # for running a chapter's lines, though one always runs
FIRST_PAUSE, LONGEST_PAUSE = 2.0, 60.0  # before a model that failed is asked again
SHELF_SECONDS = 0.8  # for which players see each shelf of tools before the next comes
USUAL_STEPS = 27  # what progress is measured by until there is an outline
DOINGS = {
    "stock": "Bringing ready-made tools",
    "outline": "Dreaming up the world",
    "land": "Shaping $",
    "village": "Building the village",
    "villager": "Calling $",
    "creature": "Waking $",
    "treasure": "Forging $",
    "story": "Writing the story",
}

log = logging.getLogger(__name__)


def begin(theme: str, engine: Engine, tools: ToolManager, assets: Path) -> None:
    """Lay the foundation in an empty world. Raises WorldFileError if the theme will not do."""
    theme = one_line(theme)
    if len(theme) > LONGEST_THEME or not any(map(str.isalnum, theme)):
        raise WorldFileError(f"A theme is a few words, of {LONGEST_THEME} characters at most.")
    site = Site(Book.of(engine.world), Palette(assets), FirstWorld(assets))
    stocking.foundation(site, theme)
    genesis.run_commands(Path(FIRST_WORLD), site.commands, engine, tools, site.first.tools)
    chapter = site.chapter(("foundation", 0), {"theme": theme})
    with engine.upkeep():
        site.book.keep(engine.world, replace(chapter, done=len(chapter.commands), told=True))


class Creator:
    """In any other world, and in one that is finished, it does nothing."""

    def __init__(self, engine: Engine, tools: ToolManager, assets: Path, herald: Herald) -> None:
        self._engine, self._world, self._herald = engine, engine.world, herald
        self._open_author = partial(Author, tools, assets)
        self._author: Author | None = None
        self._book: Book | None = None  # read at first need, since a new world is laid after this is built
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()  # what the worker wants done here
        self._worker: threading.Thread | None = None
        self._cancel = threading.Event()
        self._hurried = False
        self._pause, self._again_at = FIRST_PAUSE, 0.0
        self._text = self._note = ""
        self._settled = False  # the last news has been told
        self.trouble = ""
        """Why the making is held up, if the model has failed."""

    @property
    def book(self) -> Book:
        if self._book is None or not (self._book.chapters or self._settled):
            try:
                self._book = Book.of(self._world)
            except WorldFileError as error:  # the world itself is whole, and can be played
                log.warning("%s", error)
                self._book, self._settled = Book(0, ()), True
        return self._book

    @property
    def unfinished(self) -> bool:
        return not self.book.finished

    @property
    def busy(self) -> bool:
        return self._worker is not None and self._worker.is_alive()

    def step(self, model: Model | None) -> None:
        """Take in what the worker has done, run a little of the last chapter, or start on the next."""
        if self._settled or not self.book.chapters:
            return
        idle = not self.busy  # asked first, so that its last word is in the inbox
        while not self._inbox.empty():
            self._inbox.get()()
        if not (chapter := self.book.chapters[-1]).told:
            self._carry_out(chapter)
        elif idle and self.unfinished and time.monotonic() >= self._again_at:
            if not self._needs_model:
                self._start(None)
            elif model:
                self._start(model)
        self._herald.tell(FEED, self.news(model is not None))
        self._settled = not self.unfinished and self._herald.audience is not None
        if self._settled:
            self.close()

    def hurry(self) -> None:
        """Finish with ready-made parts, and no model."""
        self._hurried, self._again_at, self.trouble = True, 0.0, ""
        self._cancel.set()

    def news(self, has_model: bool = True) -> Making:
        book = self.book
        told = [chapter for chapter in book.chapters if chapter.told]
        made = tuple(each for chapter in told for each in chapter.made)
        if book.finished:
            return Making(book.theme, "finished", "The world is made", 1, made)
        steps = book.steps()
        progress = len(told) / (len(steps) if book.designs("outline") else USUAL_STEPS)
        doing = DOINGS[steps[len(told)][0]].replace("$", book.subject(steps[len(told)]))
        if (has_model or not self._needs_model) and not self.trouble:
            return Making(book.theme, "working", doing, progress, made, self._text, self._note)
        return Making(book.theme, "waiting", doing, progress, made, note=self.trouble)

    def close(self) -> None:
        """A step that is cut short is taken again when the world next opens."""
        self._cancel.set()
        if self._worker:
            self._worker.join(timeout=3)
        if self._author:
            self._author.close()
        self._author = None

    @property
    def _needs_model(self) -> bool:
        """Not for the lines of a chapter that is written already."""
        return self.book.chapters[-1].told and not self._hurried and self._next_step()[0] not in UNASKED

    def _next_step(self) -> Step:
        return self.book.steps()[len(self.book.chapters)]

    def _start(self, model: Model | None) -> None:
        world, self._cancel, self._text, self._note = self._world, threading.Event(), "", ""
        self._author = self._author or self._open_author()
        to_come = [*stocking.LATER, *village.FIXTURES, *self.book.names()]
        taken = frozenset(map(slug, [*world.places, *to_come, *(e.name for e in world.entities.values())]))
        job = Job(model, Setting.of(world), taken, self._cancel, partial(self._later, self._hear))
        work = partial(self._write, self._author, self.book, self._next_step(), job)
        self._worker = threading.Thread(target=work, name="creator", daemon=True)
        self._worker.start()

    def _later(self, act: Callable[..., None], *args: object) -> None:
        self._inbox.put(partial(act, *args))

    def _write(self, author: Author, book: Book, step: Step, job: Job) -> None:
        """On the worker."""
        try:
            with suppress(Cancelled):
                self._later(self._keep, author.write(book, step, job))
        except Exception as error:
            if not isinstance(error, ToolError) and not job.cancel.is_set():
                log.exception("The making of the world broke down.")
            self._later(self._hold_up, str(error))

    def _hear(self, kind: str, text: str) -> None:
        if kind == "attempt":
            self._text = ""
        elif kind == "text":
            self._text, self.trouble = (self._text + text).replace("```python\n", "").replace("\n```", ""), ""
        elif kind == "rejected":
            self._note = text

    def _hold_up(self, trouble: str) -> None:
        self.trouble = trouble
        self._again_at, self._pause = time.monotonic() + self._pause, min(2 * self._pause, LONGEST_PAUSE)

    def _keep(self, chapter: Chapter) -> None:
        self.trouble, self._pause = "", FIRST_PAUSE
        with self._engine.upkeep():
            self._book = self.book.keep(self._world, chapter)

    def _carry_out(self, chapter: Chapter) -> None:
        """Its progress is kept in the same tick as its changes, so no save holds one without the other."""
        commands, done, until = list(chapter.commands), chapter.done, time.perf_counter() + SECONDS_A_TICK
        while done < len(commands) and time.perf_counter() < until:
            if self._ran(commands[done]):
                done += 1
            else:
                del commands[done]  # a player may have built on its spot
        if told := done == len(commands):
            for soul in self._world.players.values():
                for command in chapter.for_players:
                    self._ran(command, soul=soul)
            if chapter.kind == "stock" and self._herald.audience:
                self._again_at = time.monotonic() + SHELF_SECONDS
        self._keep(replace(chapter, commands=tuple(commands), done=done, told=told))

    def _ran(self, command: Command, **more: str) -> bool:
        if command.command == "CREATE":  # the worker has stored the tool
            return True
        outcome = self._engine.execute(command.name, (command.args or {}) | more)
        if not outcome.success:
            log.warning("The new world does without one %s: %s", command.name, outcome.message)
        return outcome.success
