"""Model-written talk between villagers whom a player can see. Nobody stands waiting for it.

The talk is written first, while its speakers go about their day, and only then do they meet.
"""

import logging
import random
import threading
from collections import deque
from collections.abc import Callable
from itertools import permutations
from pathlib import Path
from queue import SimpleQueue

from game.engine.engine import Engine
from game.engine.memories import opinion
from game.engine.players import is_villager
from game.engine.records import Entity
from game.master.herald import Herald
from game.master.voices.recall import Recall
from game.master.voices.talks import Brief, Playwright, Talk
from ttc_lib import Model, ToolError

STAGES, FINDS_WORK = "converse", "find_work"  # the world's tools; a world without them has no such talk
IN_SIGHT = 12  # tiles from a player
CAST = 10  # of the nearest villagers
FIRST_PAUSE = 30.0  # seconds, as are the next three
PAUSE = 60.0  # at least, from one talk to the next
RETRY = 2.0
STALE = 90.0  # a talk whose speakers have not met by then is dropped
TOKENS_A_SECOND = 15  # a costly talk is followed by a longer pause
WORTH_TELLING = 0.25  # the least importance of a memory
BUILDS = 0.45  # the share of talks that are about building, when there is room to build
BUILDING_AIMS = "invent", "propose"

log = logging.getLogger(__name__)


class Voices:
    def __init__(self, engine: Engine, prompts: Path, herald: Herald) -> None:
        self.on_talk: list[Callable[[Talk, str], None]] = []  # with why it was dropped, if it was
        self._engine, self._world, self._herald = engine, engine.world, herald
        self._playwright = Playwright(prompts)
        self._recall: tuple[Model, Recall] | None = None
        self._worker: threading.Thread | None = None
        self._cancel = threading.Event()
        self._written: SimpleQueue[tuple[Talk, str]] = SimpleQueue()
        self._waiting: Talk | None = None
        self._due = engine.world.clock.time + FIRST_PAUSE
        self._try_at = self._stale_at = 0.0
        self._aired: deque[int] = deque(maxlen=100)
        self._speakers: deque[str] = deque(maxlen=4)

    @property
    def busy(self) -> bool:
        return self._worker is not None and self._worker.is_alive()

    def step(self, model: Model | None) -> None:
        """`model` is None while there is none, or a wish needs it: what it is writing is then cut short."""
        now, idle = self._world.clock.time, not self.busy
        if model is None:
            self._cancel.set()
        while not self._written.empty():
            self._take(*self._written.get())
        if self._waiting and now >= self._try_at:
            self._stage(self._waiting)
        if model and idle and not self._waiting and now >= self._due:
            self._due = now + 2 * RETRY
            if brief := self._brief():
                if self._recall is None or self._recall[0] is not model:
                    self._recall = model, Recall(model)
                self._cancel = threading.Event()
                self._worker = threading.Thread(
                    target=self._write, args=(Talk(brief), *self._recall, self._cancel), daemon=True
                )
                self._worker.start()

    def close(self) -> None:
        self._cancel.set()
        if self._worker:
            self._worker.join(timeout=1)

    def _brief(self) -> Brief | None:
        world, pairs = self._world, self._pairs()
        if not pairs:
            return None
        one, other = max(pairs, key=lambda pair: self._interest(*pair))
        aim, work = "review" if (shared := self._shared(one, other)) else "recall", shared
        if not (one.goal or other.goal) and random.random() < BUILDS:
            for kind in random.sample(BUILDING_AIMS, len(BUILDING_AIMS)):
                found = self._engine.execute(FINDS_WORK, {"soul": one.id, "spare": kind == "invent"})
                if found.success and found.message:
                    aim, work = kind, found.message
                    break
        kept = world.memories.get(one.id, ()) if aim == "recall" else ()  # a small model mixes two subjects
        fresh = tuple(m for m in kept if m.importance > WORTH_TELLING and m.number not in self._aired)
        starter = random.choice(self._playwright.starters)
        return Brief(one, other, fresh, world.places[one.place].icon, world.clock.time, starter, aim, work)

    def _pairs(self) -> list[tuple[Entity, Entity]]:
        world, watchers = self._world, [soul for soul in self._world.present() if soul.place]
        if not watchers:
            return []
        watcher = random.choice(watchers)
        cast = [e for e in world.around(watcher.place, watcher.x, watcher.y, IN_SIGHT) if is_villager(e)][
            :CAST
        ]
        return [(one, other) for one, other in permutations(cast, 2) if one.name != other.name]

    def _interest(self, one: Entity, other: Entity) -> float:
        """Shared work and strong feelings make a talk worth hearing, unless they have spoken lately."""
        lately = (one.id in self._speakers) + (other.id in self._speakers)
        return bool(self._shared(one, other)) + abs(opinion(one, other.id)) / 2 + random.random() - lately

    def _shared(self, one: Entity, other: Entity) -> str:
        """The name of the thing that both are working on."""
        aims = {soul.goal.target if soul.goal else "" for soul in (one, other)}
        work = self._world.entities.get(aims.pop()) if len(aims) == 1 else None
        return work.name if work and work.kind == "thing" else ""

    def _write(self, talk: Talk, model: Model, recall: Recall, cancel: threading.Event) -> None:
        try:
            self._playwright.write(talk, model, recall, cancel)
        except ToolError as error:
            self._written.put((talk, str(error)))
        except Exception:
            log.exception("A talk could not be written.")
            self._written.put((talk, "The talk broke down."))
        else:
            self._written.put((talk, ""))

    def _take(self, talk: Talk, problem: str) -> None:
        now = self._world.clock.time
        self._due = max(talk.brief.time + max(PAUSE, talk.tokens / TOKENS_A_SECOND), now + PAUSE / 4)
        self._herald.report("The Game Master is asked for a talk.", talk.question)
        if problem:
            self._end(talk, problem)
        else:
            self._waiting, self._stale_at = talk, now + STALE

    def _stage(self, talk: Talk) -> None:
        one, other, now = talk.brief.one, talk.brief.other, self._world.clock.time
        staged = self._engine.execute(
            STAGES,
            {
                "one": one.id,
                "other": other.id,
                "lines": talk.lines,
                "summary": f"{one.name} to {other.name}, as the Game Master wrote it: “{talk.lines[0]}”",
                "warmth": talk.warmth,
                "news": talk.memory.number if talk.memory else 0,
                "plan": talk.plan,
                "emoji": talk.emoji,
                "quits": talk.quits,
                "intent": talk.intent,
                "written": True,
            },
        )
        self._try_at = now + RETRY
        if staged.success:
            self._speakers.extend((one.id, other.id))
            self._aired.append(talk.memory.number if talk.memory else 0)
            self._end(talk, "")
        elif staged.failed or now > self._stale_at:
            self._end(talk, staged.message)

    def _end(self, talk: Talk, problem: str) -> None:
        self._waiting = None
        self._herald.report(f"talk dropped: {problem}" if problem else f"talk: {talk.ending}")
        for listener in self.on_talk:
            listener(talk, problem)
