"""`sleep`: the Game Master learns from a world's tools, and an exam decides whether it wakes changed."""

import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from game.cli.arguments import options
from game.engine.save_file import InUse
from game.host import catalogue, models, paths
from game.host.errors import HostError
from game.host.options import Options
from game.host.realm import Realm, scratch_realm
from game.host.saves import backups
from game.host.sleep.night import Night, Size, doing
from game.master.proving import Setting
from game.master.toolbox import GAME_API
from game.protocol.sleep import WakingReport
from ttc_lib import CannotSleep, Progress, ToolManager, find_model

HOSTED = (
    "{} is being hosted. This sleep runs beside it, unseen by its players, and its host can choose the new "
    "model afterwards. To have them see it, use the Game Master's plate in the host's window."
)
INSTEAD = "For another trainer, write the lessons out: wishforge sleep --export lessons.jsonl"
LINES = 50  # of progress, in a whole sleep


def run(asked: Namespace) -> None:
    spec = models.chosen(asked.model)
    if asked.back:
        _go_back(spec, asked)
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    given = {name: number for name in ("lessons", "questions") if (number := getattr(asked, name))}
    with _library(options(asked)) as library, closing(Night(*library, spec, Size(**given))) as night:
        try:
            _export(night, asked) if asked.export else _sleep(night, asked)
        except CannotSleep as error:
            raise HostError(f"{error}\n{INSTEAD}") from None
        except KeyboardInterrupt:
            night.cancel.set()
            _say("The Game Master is woken. Nothing has changed.")
            raise


@contextmanager
def _library(chosen: Options) -> Iterator[tuple[ToolManager, Setting]]:
    """The world itself is let go at once, so that it can be played meanwhile."""
    chosen, folder = replace(chosen, model="none"), chosen.folder()
    with ExitStack() as held:
        if chosen.world is None and not folder.exists():
            realm = held.enter_context(scratch_realm(chosen))
            yield realm.tools, Setting.of(realm.world)
            return
        try:
            with Realm(replace(chosen, world=folder)) as realm:
                setting = Setting.of(realm.world)
        except InUse:
            _say(HOSTED.format(folder))
            setting = _setting_of_hosted(chosen)
        yield (
            held.enter_context(ToolManager(folder, api=GAME_API, index_dir=paths.search_index(folder))),
            setting,
        )


def _setting_of_hosted(chosen: Options) -> Setting:
    """From its latest backup. A world that has none yet is young enough to be like a new one."""
    if latest := backups.listed(chosen.folder())[:1]:
        return Setting.of(backups.world_in(latest[0].path))
    with scratch_realm(chosen) as realm:
        return Setting.of(realm.world)


def _export(night: Night, asked: Namespace) -> None:
    file, count = night.course.export(asked.export), len(night.course.lessons)
    told = {"file": str(file), "lessons": count}
    print(json.dumps(told) if asked.json else f"{count:,} lessons are in {file}.")


def _sleep(night: Night, asked: Namespace) -> None:
    night.check()
    _say("Gathering the lessons, and trying each.")
    plan = night.plan(asked.minutes)
    if asked.plan:
        print(json.dumps(msgspec.to_builtins(plan)) if asked.json else plan)
        return
    _say(f"{plan} Ctrl-C wakes it.")
    report = night.sleep(asked.minutes, _Commentary())
    print(json.dumps(_plain(report)) if asked.json else "\n".join(_lines(report)))
    if report.adopted:
        _say_how_to_use(report.model, asked)
        _say("The old model is kept. To go back to it: wishforge sleep --back")


def _go_back(spec: str, asked: Namespace) -> None:
    if not (before := catalogue.predecessor(spec)):
        raise HostError(f"{spec} did not come of a sleep, so there is no model to go back to.")
    models.succeed(spec, before)
    print(json.dumps({"model": before}) if asked.json else f"Before its sleep, it was {before}.")
    _say_how_to_use(before, asked)


def _say_how_to_use(spec: str, asked: Namespace) -> None:
    if models.saved() != spec:
        _say(f"Your saved choice is still {models.saved()}. To use this one, give --model '{spec}'.")
    elif find_model(spec) != spec:
        setting = next(name for name in models.OVERRIDES if os.environ.get(name))
        _say(f"It is now your saved choice, but {setting} overrides that. Unset it to use this one.")
    else:
        _say("It is now your saved choice." + " --model overrides that, so leave it out." * bool(asked.model))


class _Commentary:
    """Whole lines, which suit a log as well as a terminal."""

    def __init__(self) -> None:
        self._said = "", -1

    def __call__(self, progress: Progress) -> None:
        if (now := (progress.stage, int(progress.fraction * LINES))) != self._said:
            self._said = now
            loss = "" if progress.loss is None else f" (loss {progress.loss:.3f})"
            _say(f"{progress.fraction:4.0%}  {doing(progress)}{loss}")


def _plain(report: WakingReport) -> dict[str, Any]:
    """With names as Python spells them, like the other commands' and unlike the socket's."""
    return msgspec.structs.asdict(report) | {"exam": msgspec.to_builtins(report.exam)}


def _lines(report: WakingReport) -> Iterator[str]:
    yield "Lessons: " + "; ".join(f"{origin} ({count:,})" for origin, count in report.lessons.items())
    if report.tools:
        yield f"This world's tools: {', '.join(report.tools)}"
    if report.losses:
        yield f"Loss: from {report.losses[0]:.2f} to {report.losses[-1]:.2f} in {report.steps:,} steps"
    yield "old  new"
    for each in report.exam:
        yield f"{'pass' if each.old else '-':5}{'pass' if each.new else '-':5}{each.request}"
    yield f"Of {len(report.exam)}, the old model passed {report.old_score} and the new {report.new_score}."
    yield f"It wakes as {report.model}" if report.adopted else f"It is no better, so {report.model} stays."


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
