"""Sleep in a hosted world: the host's commands, and the way from a plan to a waking report."""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from game.engine.errors import Refusal
from game.host import catalogue, models
from game.host.parts.overseeing import exports
from game.host.sleep import diary
from game.host.sleep.drowsiness import Drowsiness
from game.host.sleep.night import Night, Size, doing
from game.host.venue import Venue
from game.master.proving import Setting
from game.protocol.sleep import FEED, Bedtime, SleepPlan, Stage, WakingReport
from game.server.topics import Command
from ttc_lib import CannotSleep, Plan, Progress, ToolError

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def attach(venue: Venue) -> None:
    sleeping = Sleeping(venue)
    commands = {
        "planSleep": sleeping.plan,
        "sleep": sleeping.agree,
        "stayAwake": sleeping.stay_awake,
        "sleepByItself": sleeping.allow,
        "exportLessons": sleeping.export,
        "wakingReport": sleeping.report,
    }
    venue.commands.update({name: Command(run, host_only=True) for name, run in commands.items()})
    venue.each_tick.append(sleeping.step)
    venue.cleanup.callback(sleeping.close)


class Sleeping:
    """It lives on the world's thread, and one worker does whatever waits."""

    def __init__(self, venue: Venue) -> None:
        self._realm, self._server = venue.realm, venue.server
        self._waking, self._wishes = venue.realm.master.waking, venue.realm.master.wishes
        self._worker = ThreadPoolExecutor(1, "sleep")
        self._drowsiness = Drowsiness(venue.realm, self._worker)
        self._night: Night | None = None
        self._job: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._progress: Progress | None = None
        self._spec, self._resting, self._unasked = "", False, False
        self._told: Bedtime | None = None
        kept, written = models.preferences(), diary.read()
        self._state = Bedtime(minutes=kept.sleep_minutes, by_itself=kept.sleeps_by_itself)
        self._set(reported=written.report is not None, unread=written.unread)

    def step(self) -> None:
        if self._job and self._job[0].done():
            self._take_in(*self._job)
        self._follow_model()
        stage = self._state.stage
        if stage == "planned" and not self._watched:
            self._leave()
        elif stage == "sleeping" and (progress := self._progress):
            self._waking.dream(doing(progress), progress.fraction)
            self._set(part=progress.stage)
        elif stage == "drowsy" and self._unasked and (self._drowsiness.wanted or not self._state.by_itself):
            self._drowsiness.put_off()
            self._leave()
        elif stage == "drowsy" and not (self._job or self._wishes.forging):
            self._fall_asleep()
        elif stage in ("awake", "declined") and self._state.by_itself and self._drowsiness.due():
            self._nod_off()
        if self._state != self._told:
            self._told = self._state
            self._server.topics.tell_host(FEED, self._state)

    def plan(self, soul: str, args: dict[str, Any]) -> None:
        self._draw_up("planning", self._terms(args))

    def agree(self, soul: str, args: dict[str, Any]) -> None:
        """The wishes that are at the forge are finished first."""
        self._follow_model()
        if self._state.stage == "planned" and not args:
            self._set(stage="drowsy")
        else:
            self._draw_up("drowsy", self._terms(args))

    def stay_awake(self, soul: str, args: dict[str, Any]) -> None:
        self._leave()

    def allow(self, soul: str, args: dict[str, Any]) -> None:
        """The host agrees with a plan in view, and so to its length and its download, but to no more."""
        if not isinstance(on := args.get("on"), bool):
            raise Refusal("on must be true or false.")
        if on and self._state.plan is None:
            raise Refusal("See the plan of a sleep first.")
        download = self._state.plan.download if self._state.plan else 0
        agreed = {"sleeps_by_itself": on, "sleep_minutes": self._state.minutes, "sleep_download": download}
        try:
            models.prefer(replace(models.preferences(), **agreed))
        except OSError as error:
            raise Refusal(f"That cannot be saved in {error.filename}: {error.strerror}.") from None
        self._set(by_itself=on)

    def export(self, soul: str, args: dict[str, Any]) -> None:
        size, planned = self._terms(args), self._night
        night, was = self._night_of(size), self._state.stage
        world = re.findall(r"\w+", self._realm.folder.resolve().name[:24])
        file = exports() / f"{'-'.join([*world, 'lessons', time.strftime('%Y-%m-%d-%H%M%S')])}.jsonl"

        def written(path: Path) -> None:
            if was == "planned" and night is planned:
                self._set(stage=was, exported=str(path))
            else:  # or a later sleep would have these lessons, and miss newer ones
                why = self._state.why
                self._leave(stage="declined" if why else "awake", why=why, exported=str(path))

        self._set(stage="exporting", exported="")
        self._start(lambda: night.course.export(file), written)

    async def report(self, soul: str, args: dict[str, Any]) -> WakingReport | None:
        self._set(unread=False)
        return await asyncio.to_thread(diary.open_report)

    def close(self) -> None:
        self._end_night()
        self._worker.shutdown()

    def _follow_model(self) -> None:
        """The host may have woken, stopped or changed it since the last tick."""
        stage, waking = self._state.stage, self._waking
        resting = waking.state().state == "asleep"
        stopped, self._resting = resting and not self._resting, resting
        if waking.spec != self._spec:
            self._spec = waking.spec
            self._leave(before=catalogue.predecessor(waking.spec))
        elif (stage == "sleeping" and not waking.learning) or (stage == "drowsy" and stopped):
            self._leave()

    def _terms(self, args: dict[str, Any]) -> Size:
        self._follow_model()
        if self._state.stage in ("drowsy", "sleeping"):
            raise Refusal("The Game Master is asleep already.")
        size = msgspec.convert(args, Size)
        self._set(minutes=msgspec.convert(args.get("minutes", self._state.minutes), models.Minutes))
        return size

    def _night_of(self, size: Size) -> Night:
        """The lessons take a while to gather, so those of a plan serve the sleep that follows it."""
        if self._night and self._night.size != size:
            self._end_night()
        setting = Setting.of(self._realm.world)
        self._night = self._night or Night(self._realm.tools, setting, self._waking.spec, size)
        return self._night

    def _draw_up(self, stage: Stage, size: Size, most_download: float = float("inf")) -> None:
        night, minutes = self._night_of(size), self._state.minutes
        unfetched = self._waking.loading and not self._waking.soon
        unmade = self._realm.master.creator.unfinished

        def draw_up() -> SleepPlan:
            night.check()
            if unmade or unfetched:
                raise CannotSleep(f"It is still {'making the world' if unmade else 'being downloaded'}.")
            if (plan := night.plan(minutes)).download > most_download:
                raise CannotSleep("You have not agreed to this model's download. See the plan.")
            return _shown(plan, night)

        def drawn_up(plan: SleepPlan) -> None:
            self._set(stage="drowsy" if stage == "drowsy" else "planned", plan=plan)

        self._set(stage=stage, why="", exported="")
        self._start(draw_up, drawn_up)

    def _nod_off(self) -> None:
        agreed = models.preferences()
        self._drowsiness.start_afresh()
        self._unasked = True
        self._set(minutes=agreed.sleep_minutes)
        self._draw_up("drowsy", Size(), most_download=agreed.sleep_download)

    def _fall_asleep(self) -> None:
        assert self._night
        self._drowsiness.start_afresh()
        self._progress = None
        self._waking.rest("Nodding off", learning=True)
        self._set(stage="sleeping")
        log.info("The Game Master sleeps.")
        hear = partial(setattr, self, "_progress")
        self._start(partial(self._night.sleep, self._state.minutes, hear), self._wake_to)

    @property
    def _watched(self) -> bool:
        return any(guest.host for guest in self._server.guests.values())

    def _wake_to(self, report: WakingReport) -> None:
        log.info("The Game Master wakes as %s.", report.model)
        if self._waking.spec == report.old_model:
            models.wake(self._waking, report.model)
        self._leave(reported=True, unread=True)

    def _leave(self, **news: object) -> None:
        """Back to waking life, from any stage."""
        self._end_night()
        self._unasked = False
        if self._waking.learning:
            models.wake(self._waking, self._waking.spec)
        self._set(**{"stage": "awake", "plan": None, "part": "", "why": ""} | news)

    def _end_night(self) -> None:
        if night := self._night:
            night.cancel.set()
            self._worker.submit(night.close)
        self._night = self._job = None

    def _start(self, job: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self._job = self._worker.submit(job), then

    def _take_in(self, job: Future[Result], then: Callable[[Result], None]) -> None:
        self._job = None
        if (error := job.exception()) is None:
            then(job.result())
            return
        expected = isinstance(error, ToolError | OSError)
        if self._state.stage != "planning" or not expected:  # else the host is looking at it
            log.warning("There is no sleep. %s", error, exc_info=None if expected else error)
        why = str(error) if expected else "The sleep broke down. The log says why."
        self._leave(stage="declined", why=why)

    def _set(self, **changes: Any) -> None:
        self._state = replace(self._state, **changes)


def _shown(plan: Plan, night: Night) -> SleepPlan:
    where = f"{plan.threads} core{'s' * (plan.threads > 1)}" if plan.device == "cpu" else "the GPU"
    counts = plan.lessons, len(night.own_tools), plan.questions
    sizes = plan.download, plan.memory, plan.disk
    return SleepPlan(plan.weights, *counts, *sizes, plan.minutes, where, plan.passes, plan.exam_minutes)
