"""A stand-in for the library's training, which ends when a test says so. It proves states, never learning."""

import threading
import time

import ttc_lib
from game.host.sleep import night
from ttc_lib import Answer, Cancelled, Course, Lesson, Plan, Progress, SleepReport

WISER = "openai:wiser"


class ScriptedSleep:
    def __init__(self, monkeypatch, better=True):
        self.better, self.error, self.download = better, None, 0
        self.may_end = threading.Event()
        self.begun, self.running, self.reports = [], 0, []
        for name in ("check_sleep", "plan_sleep", "sleep", "sleep_reports"):
            monkeypatch.setattr(ttc_lib, name, getattr(self, name))
        monkeypatch.setattr(night, "Syllabus", _Syllabus)

    def check_sleep(self, model=None):
        pass

    def plan_sleep(self, model, course, minutes, cancel):
        return Plan(
            model.name,
            "some/weights",
            10**8,
            len(course.lessons),
            2,
            self.download,
            10**9,
            10**9,
            minutes,
            "cpu",
            2,
            1.0,
        )

    def sleep_reports(self):
        return self.reports

    def sleep(self, model, course, minutes, on_progress, cancel):
        self.begun.append(minutes)
        self.running += 1
        try:
            model.chat([{"role": "user", "content": "an exam"}])
            on_progress(Progress("training", 1, 2, 0.5, 120))
            while not self.may_end.wait(0.01):
                if cancel.is_set():
                    raise Cancelled("It was woken.")
        finally:
            self.running -= 1
        if self.error:
            raise self.error
        answers = Answer("a wand", False, self.better), Answer("a drum", True, True)
        spec, losses = WISER if self.better else model.name, tuple(1 / step for step in range(1, 1001))
        report = SleepReport(
            self.better, spec, model.name, "some/weights", course.origins, losses, answers, 9, 7, time.time()
        )
        self.reports.insert(0, report)
        return report


class _Syllabus:
    taught = ()

    def __init__(self, *_):
        pass

    def course(self, *_):
        return Course("Write a tool.", [Lesson("a potion", "def potion(): ...", "kept")])

    def close(self):
        pass
