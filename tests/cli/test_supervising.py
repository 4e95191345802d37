import os
import signal
import time
from functools import partial

import pytest

from game.cli import play, supervising
from game.cli.arguments import parse
from game.client.launcher import LaunchError
from game.host import paths


def unlucky_window(diary, pulse):
    """It crashes at its first start, hangs at its second, and is quit at its third."""
    starts = len(diary.read_text())
    diary.write_text("." * (starts + 1))
    pulse()
    if starts == 0:
        os._exit(11)
    if starts == 1:
        time.sleep(600)


@pytest.mark.slow
def test_a_window_that_dies_or_hangs_is_started_again_until_it_is_quit(tmp_path, monkeypatch):
    (diary := tmp_path / "diary").write_text("")
    monkeypatch.setattr(supervising, "PAUSES", (0,))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    supervising.supervise(partial(unlucky_window, diary), silence=6)
    assert diary.read_text() == "..."


def window_on_a_full_disk(diary, pulse):
    """It crashes at its first start, and is quit at its second. Its last save fails both times."""
    diary.write_text(starts := diary.read_text() + ".")
    try:
        pulse()
        assert starts != "."
    finally:
        raise LaunchError("The disk is full.")


@pytest.mark.slow
def test_a_crash_on_a_full_disk_is_no_way_out_of_the_kiosk(tmp_path, monkeypatch):
    (diary := tmp_path / "diary").write_text("")
    monkeypatch.setattr(supervising, "PAUSES", (0,))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(SystemExit):
        supervising.supervise(partial(window_on_a_full_disk, diary))
    assert diary.read_text() == ".."


def test_a_kiosk_that_began_a_new_world_is_started_again_in_that_one(monkeypatch):
    folders = []

    def start_twice(window):
        for _ in range(2):
            window(lambda: None)

    def open_window(asked, kiosk, pulse):
        folders.append(folder := play.options(asked).folder())
        folder.mkdir(parents=True, exist_ok=True)

    monkeypatch.setattr(supervising, "supervise", start_twice)
    monkeypatch.setattr(play, "_open_window", open_window)
    play.run(parse(["--kiosk", "--theme", "pirates"]))
    assert folders == [paths.worlds() / "World 1"] * 2
