"""What the user is left with when a command crashes."""

import os
import subprocess
import sys

import psutil
import pytest

from game.cli import crashes, messenger
from game.cli.streams import mend_streams
from tests.playing import ROOT

IN_PLACE_OF_A_COMMAND = """
import ctypes, logging, sys, threading, time, types
from game.cli import main
def run(asked):
    {}
sys.modules["game.cli.check"] = types.SimpleNamespace(run=run)
{}
sys.exit(main(["check", "world.txt"]))
"""


def start(body, before=""):
    command = [sys.executable, "-c", IN_PLACE_OF_A_COMMAND.format(body, before)]
    return psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def said(body, before=""):
    return start(body, before).communicate(timeout=60)[1]


def logged():
    return crashes.log_file().read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("crash", "in_the_log"),
    [
        ("import the_missing_part", "the_missing_part"),
        ("threading.Thread(target=lambda: 1 / 0).start(); time.sleep(0.5)", "ZeroDivisionError"),
        pytest.param(
            "threading.Thread(target=ctypes.string_at, args=[0]).start(); time.sleep(30)",
            "string_at",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="ctypes catches the fault there"),
        ),
    ],
)
def test_a_crash_leaves_its_traceback_in_the_log_and_a_message_that_names_the_log(crash, in_the_log):
    message = said(crash)
    assert "has crashed" in message and str(crashes.log_file()) in message and "Traceback" not in message
    assert in_the_log in logged() and 'File "' in logged()


def test_with_nowhere_to_keep_a_log_the_traceback_is_printed():
    crashes.log_file().mkdir(parents=True)
    assert "Traceback" in said("import the_missing_part")


def test_a_kill_is_no_crash_even_after_one_and_leaves_no_messenger():
    crashes.log_file().parent.mkdir(parents=True)
    crashes.log_file().write_text("Fatal Python error: Segmentation fault\n")
    game = start("print(flush=True); time.sleep(60)")
    game.stdout.readline()
    assert game.children()
    game.kill()
    assert game.communicate(timeout=60)[1] == ""  # the messenger holds this pipe for as long as it lives


def test_endless_warnings_do_not_fill_the_disk():
    flood = "for _ in range(500): logging.getLogger('game.any').warning('x' * 10_000)"
    for _ in range(2):
        said(flood)
    sizes = [file.stat().st_size for file in crashes.log_file().parent.iterdir()]
    assert len(sizes) == 2 and all(size == pytest.approx(crashes.LOG_BYTES, rel=0.01) for size in sizes)


def test_a_program_that_starts_with_no_streams_runs_its_command():
    body = "sys.stdout.write('hello'); sys.stderr.write(sys.stdin.read())"
    game = start(body, "sys.stdin = sys.stdout = sys.stderr = None")
    game.communicate(timeout=60)
    assert game.returncode == 0 and logged() == ""


@pytest.mark.skipif(
    sys.platform == "win32", reason="there is no pseudo-terminal to stand for its null device"
)
def test_with_no_streams_a_crash_gets_its_box_though_the_null_device_passes_for_a_terminal(monkeypatch):
    ends, started = os.openpty(), []

    def start_messenger(box):
        started.append(box)
        raise OSError

    with monkeypatch.context() as windows:
        windows.setattr(os, "devnull", os.ttyname(ends[1]))
        windows.setattr(messenger, "_start", start_messenger)
        for name in ("stdout", "stderr"):
            windows.setattr(sys, name, None)
        mend_streams()
        with sys.stderr:
            messenger.tell("It has crashed.", box=True)
    for end in ends:
        os.close(end)
    assert started == [True]


def test_a_broken_pipe_in_the_window_is_a_crash_like_any_other():
    program = IN_PLACE_OF_A_COMMAND.format("raise BrokenPipeError", "").replace("cli.check", "cli.play")
    command = [
        sys.executable,
        "-c",
        program.replace('"check", "world.txt"', '"play", "--screenshot", "x.png"'),
    ]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1 and "has crashed" in ended.stderr and "BrokenPipeError" in logged()


@pytest.mark.parametrize(("end", "status"), [("pass", 0), ("sys.exit()", 0), ("sys.exit(143)", 143)])
def test_a_worker_that_is_still_busy_at_the_end_cannot_turn_it_into_a_crash(end, status):
    """The object stands for a native library that faults when it is unloaded under a worker."""
    body = f"threading.Thread(target=time.sleep, args=[60], daemon=True).start(); print('done'); {end}"
    before = "class Native:\n    def __del__(self, fault=ctypes.string_at): fault(0)\nnative = Native()"
    program = IN_PLACE_OF_A_COMMAND.format(body, before).replace('main(["check", "world.txt"])', "main()")
    command = [sys.executable, "-c", program, "check", "world.txt"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (status, "done\n")
