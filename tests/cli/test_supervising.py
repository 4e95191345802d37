import os
import signal
import time
from functools import partial

import pytest

from game.cli import supervising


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
